seeker_tests(net_tests seeker_link seeker_test_support PkgConfig::ENET)
