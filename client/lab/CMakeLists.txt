seeker_library(seeker_lab PUBLIC seeker_host seeker_session seeker_link PRIVATE nlohmann_json::nlohmann_json)

seeker_program(seeker-lab lab seeker_lab)
