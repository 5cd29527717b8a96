seeker_tests(build_rules_tests seeker_test_support)
target_compile_definitions(build_rules_tests PRIVATE
    SEEKER_CMAKE="${CMAKE_COMMAND}" SEEKER_INCLUDE_CHECK="${PROJECT_SOURCE_DIR}/shared/cmake/check_includes.cmake")
