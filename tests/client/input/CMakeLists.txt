if(SEEKER_CLIENT)
    seeker_tests(input_tests seeker_input)
endif()
