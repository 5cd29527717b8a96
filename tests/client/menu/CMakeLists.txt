if(SEEKER_CLIENT)
    seeker_tests(menu_tests seeker_menu)
endif()
