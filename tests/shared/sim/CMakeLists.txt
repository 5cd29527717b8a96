seeker_tests(sim_tests seeker_sim)
