find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)

seeker_library(seeker_content PUBLIC seeker_sim seeker_platform PRIVATE tomlplusplus::tomlplusplus PkgConfig::stb ZLIB::ZLIB fmt::fmt)
