seeker_library(seeker_fuzz_targets PUBLIC seeker_ops seeker_session seeker_link seeker_test_support)
target_compile_options(seeker_fuzz_targets PRIVATE -O0)

if(SEEKER_SANITIZE)
    # The harness's own branches would only distract the search.
    target_compile_options(seeker_fuzz_targets PRIVATE -fno-sanitize=fuzzer-no-link)
    add_executable(seeker-fuzz main.cpp)
    target_link_options(seeker-fuzz PRIVATE -fsanitize=fuzzer)
else()
    # Compiled all the same, so that the warnings and clang-tidy see it.
    add_library(seeker-fuzz OBJECT main.cpp)
endif()
target_link_libraries(seeker-fuzz PRIVATE seeker_fuzz_targets)
seeker_compile_options(seeker-fuzz)
seeker_warnings(seeker-fuzz)
