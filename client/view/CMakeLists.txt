include(embed_font.cmake)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

seeker_library(seeker_view SUBFOLDERS top PUBLIC seeker_replica seeker_media PRIVATE seeker_font seeker_desktop spdlog::spdlog Threads::Threads PkgConfig::stb)
