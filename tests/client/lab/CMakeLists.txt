seeker_tests(lab_tests seeker_lab seeker_test_support nlohmann_json::nlohmann_json)
add_dependencies(lab_tests seeker-lab)
target_compile_definitions(lab_tests PRIVATE SEEKER_DOCS="${PROJECT_SOURCE_DIR}/docs")
