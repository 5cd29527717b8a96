# Boost.Math is headers alone.
find_package(Boost CONFIG REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

seeker_library(seeker_lab SUBFOLDERS measure experiment report study
    PUBLIC seeker_host seeker_session seeker_link
    PRIVATE nlohmann_json::nlohmann_json Boost::headers PkgConfig::sodium)

seeker_program(seeker-lab lab seeker_lab)
