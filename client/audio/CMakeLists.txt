seeker_library(seeker_audio PUBLIC seeker_replica PRIVATE seeker_view seeker_desktop Threads::Threads)
