# Apart, so that the server needs no desktop's libraries.
seeker_library(seeker_desktop SUBFOLDERS ${SEEKER_SYSTEM} PRIVATE seeker_platform ${CMAKE_DL_LIBS})
if(WIN32)
    # It is shipped beside the game.
    find_library(SEEKER_OPENAL OpenAL32 REQUIRED)
    target_link_libraries(seeker_desktop PRIVATE ${SEEKER_OPENAL})
    target_include_directories(seeker_desktop SYSTEM PRIVATE ${SEEKER_WINDOWS_PREFIX}/include)
else()
    find_package(X11 REQUIRED)
    target_link_libraries(seeker_desktop PRIVATE X11::X11 fmt::fmt)
endif()
