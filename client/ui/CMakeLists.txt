find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)

seeker_library(seeker_ui PUBLIC seeker_view seeker_protocol PkgConfig::imgui PRIVATE seeker_net)
