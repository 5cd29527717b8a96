seeker_tests(content_tests seeker_content seeker_test_support PkgConfig::stb)
