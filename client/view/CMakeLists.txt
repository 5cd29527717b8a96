find_package(SFML 2.5 REQUIRED COMPONENTS graphics audio)
find_package(Threads REQUIRED)
include(embed_font.cmake)

seeker_library(seeker_view PUBLIC seeker_sim sfml-graphics PRIVATE seeker_font PkgConfig::stb sfml-audio Threads::Threads ${CMAKE_DL_LIBS})
