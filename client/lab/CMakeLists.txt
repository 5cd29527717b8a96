seeker_library(seeker_lab PUBLIC seeker_program PRIVATE nlohmann_json::nlohmann_json)
foreach(library seeker_net seeker_session seeker_host)
    if(TARGET ${library})
        target_link_libraries(seeker_lab PUBLIC ${library})
    endif()
endforeach()

seeker_program(seeker-lab lab seeker_lab)
