seeker_tests(net_tests seeker_net PkgConfig::ENET)
