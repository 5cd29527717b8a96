if(SEEKER_CLIENT)
    seeker_tests(ui_tests seeker_ui)
endif()
