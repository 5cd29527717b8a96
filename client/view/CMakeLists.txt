find_package(SFML 2.5 REQUIRED COMPONENTS graphics audio)
find_package(Threads REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
include(embed_font.cmake)

seeker_library(seeker_view PUBLIC seeker_sim sfml-graphics PRIVATE seeker_font PkgConfig::stb sfml-audio Threads::Threads ${CMAKE_DL_LIBS})
