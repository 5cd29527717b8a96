seeker_library(seeker_platform SUBFOLDERS posix PUBLIC seeker_sim Threads::Threads)
