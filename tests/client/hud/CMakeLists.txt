if(SEEKER_CLIENT)
    seeker_tests(hud_tests seeker_hud)
endif()
