find_package(rapidcheck REQUIRED)

seeker_tests(soak_tests seeker_lab rapidcheck)
