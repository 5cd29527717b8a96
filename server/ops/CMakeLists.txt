seeker_library(seeker_ops
    PUBLIC seeker_host
    PRIVATE nlohmann_json::nlohmann_json Threads::Threads)
