seeker_library(seeker_settings PUBLIC seeker_program sfml-window)
