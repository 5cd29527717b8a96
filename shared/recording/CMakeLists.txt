find_package(Boost CONFIG REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# Boost.CRC is headers alone.
seeker_library(seeker_recording
    PUBLIC seeker_protocol seeker_program
    PRIVATE seeker_platform nlohmann_json::nlohmann_json Boost::headers PkgConfig::zstd)
