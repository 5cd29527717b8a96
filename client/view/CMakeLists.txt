include(embed_font.cmake)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
# As SFML does, so that the game needs no library that SFML does not.
set(OpenGL_GL_PREFERENCE LEGACY)
find_package(OpenGL REQUIRED)

seeker_library(seeker_view SUBFOLDERS top chase PUBLIC seeker_replica seeker_media PRIVATE seeker_font seeker_desktop spdlog::spdlog Threads::Threads PkgConfig::stb OpenGL::GL)
