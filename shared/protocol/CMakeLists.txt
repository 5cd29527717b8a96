find_package(cereal REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

seeker_library(seeker_protocol PUBLIC seeker_sim PRIVATE cereal::cereal PkgConfig::zstd PkgConfig::sodium)
