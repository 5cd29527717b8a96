find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
include(embed_font.cmake)

seeker_library(seeker_view PUBLIC seeker_sim sfml-graphics PRIVATE seeker_font)
