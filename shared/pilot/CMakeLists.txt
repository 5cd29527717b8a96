seeker_library(seeker_pilot PUBLIC seeker_sim)
