seeker_library(seeker_session
    PUBLIC seeker_feed seeker_client_recording seeker_net seeker_program
    PRIVATE seeker_content spdlog::spdlog nlohmann_json::nlohmann_json)
