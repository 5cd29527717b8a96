if(SEEKER_CLIENT)
    seeker_tests(view_tests seeker_view seeker_maps)
endif()
