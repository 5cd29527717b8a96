seeker_tests(net_tests seeker_net seeker_test_support PkgConfig::ENET)
