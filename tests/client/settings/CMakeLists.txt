if(SEEKER_CLIENT)
    seeker_tests(settings_tests seeker_settings seeker_test_support)
endif()
