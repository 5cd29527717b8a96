seeker_library(seeker_platform SUBFOLDERS ${SEEKER_SYSTEM} PUBLIC seeker_sim Threads::Threads)
if(WIN32)
    target_link_libraries(seeker_platform PUBLIC ws2_32 mswsock iphlpapi winmm)
    # See windows/utf8_paths.cpp.
    target_link_options(seeker_platform PUBLIC LINKER:--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
    # Windows 10, and no macros with common names where a library's header brings in <windows.h>.
    target_compile_definitions(seeker_platform PUBLIC _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOGDI)
endif()
