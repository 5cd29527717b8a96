find_package(prometheus-cpp REQUIRED)
# Beast and Asio are headers alone.
find_package(Boost CONFIG REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

seeker_library(seeker_ops
    PUBLIC seeker_host
    PRIVATE nlohmann_json::nlohmann_json Boost::headers PkgConfig::sodium prometheus-cpp::core)
# Boost 1.74's Asio forgets to include <utility> for its coroutines, which we do not use.
target_compile_definitions(seeker_ops PRIVATE BOOST_ASIO_DISABLE_CO_AWAIT)
