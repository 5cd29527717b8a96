seeker_library(seeker_app
    PUBLIC seeker_audio seeker_hud seeker_menu seeker_link seeker_host seeker_lab seeker_desktop
    PRIVATE nlohmann_json::nlohmann_json)
seeker_program(seeker client seeker_app)
# On Windows, a double click then opens no console.
set_target_properties(seeker PROPERTIES WIN32_EXECUTABLE ON)
