seeker_tests(fuzz_tests seeker_fuzz_targets)
target_compile_definitions(fuzz_tests PRIVATE SEEKER_REGRESSIONS="${CMAKE_CURRENT_SOURCE_DIR}/regressions")
