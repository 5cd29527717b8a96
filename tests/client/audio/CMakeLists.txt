if(SEEKER_CLIENT)
    seeker_tests(audio_tests seeker_audio)
endif()
