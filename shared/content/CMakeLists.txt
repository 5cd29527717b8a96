find_package(tomlplusplus REQUIRED)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET GLOBAL spng)

seeker_library(seeker_content PUBLIC seeker_sim seeker_platform PRIVATE tomlplusplus::tomlplusplus PkgConfig::spng fmt::fmt)
