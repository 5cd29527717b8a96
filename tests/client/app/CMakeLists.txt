if(SEEKER_CLIENT)
    seeker_tests(window_tests seeker_app seeker_host seeker_test_support nlohmann_json::nlohmann_json)
    add_dependencies(window_tests seeker)
endif()
