pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

seeker_library(seeker_host
    PUBLIC seeker_modes seeker_replication seeker_net seeker_content seeker_program seeker_recording
    PRIVATE spdlog::spdlog Threads::Threads PkgConfig::sodium)
