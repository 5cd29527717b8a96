find_package(SFML 2.5 QUIET COMPONENTS graphics audio)
if(NOT SFML_FOUND)
    # SFML 3 renamed its components and targets.
    find_package(SFML 3 REQUIRED COMPONENTS Graphics Audio)
    add_library(sfml-graphics ALIAS SFML::Graphics)
    add_library(sfml-audio ALIAS SFML::Audio)
endif()

seeker_library(seeker_media PUBLIC sfml-graphics sfml-audio)
