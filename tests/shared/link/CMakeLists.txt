seeker_tests(link_tests seeker_link seeker_test_support PkgConfig::ENET)
