find_package(prometheus-cpp REQUIRED)
# Its pkg-config file has the defines that the library was built with, and those change its structs.
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

seeker_library(seeker_ops
    PUBLIC seeker_host
    PRIVATE nlohmann_json::nlohmann_json Threads::Threads spdlog::spdlog
        PkgConfig::httplib PkgConfig::sodium prometheus-cpp::core)
