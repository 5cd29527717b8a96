find_package(tomlplusplus REQUIRED)

seeker_library(seeker_settings PUBLIC seeker_sim sfml-window PRIVATE seeker_host tomlplusplus::tomlplusplus)
