seeker_tests(lan_tests seeker_host seeker_session seeker_link seeker_test_support nlohmann_json::nlohmann_json)
add_dependencies(lan_tests seeker-server seeker-lab)
