pkg_check_modules(ENET REQUIRED IMPORTED_TARGET GLOBAL libenet)
seeker_library(seeker_net PUBLIC seeker_platform PRIVATE seeker_content PkgConfig::ENET fmt::fmt)
