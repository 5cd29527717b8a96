# An HTTP library other than the server's own. Its pkg-config file has defines that change its structs.
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

seeker_tests(end_to_end_tests seeker_host seeker_session seeker_link seeker_test_support nlohmann_json::nlohmann_json PkgConfig::ENET)
add_dependencies(end_to_end_tests seeker-server seeker-lab)
target_link_libraries(end_to_end_tests PRIVATE seeker_ops PkgConfig::httplib)
