seeker_tests(lab_tests seeker_test_support)
add_dependencies(lab_tests seeker-lab)
