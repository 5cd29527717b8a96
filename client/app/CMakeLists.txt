find_package(X11 REQUIRED)
find_package(tomlplusplus REQUIRED)

seeker_library(seeker_app
    PUBLIC seeker_ui seeker_session seeker_pilot seeker_net seeker_host
    PRIVATE seeker_program tomlplusplus::tomlplusplus X11::X11 spdlog::spdlog fmt::fmt
        nlohmann_json::nlohmann_json)
seeker_program(seeker client seeker_app seeker_host seeker_program seeker_content)
