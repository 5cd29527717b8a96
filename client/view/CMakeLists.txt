include(embed_font.cmake)

seeker_library(seeker_view SUBFOLDERS top PUBLIC seeker_replica sfml-graphics PRIVATE seeker_font PkgConfig::stb)
