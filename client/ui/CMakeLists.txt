seeker_library(seeker_ui PUBLIC seeker_view)
