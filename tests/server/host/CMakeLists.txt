seeker_tests(host_tests seeker_host)
