pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)

seeker_library(seeker_ui PUBLIC seeker_view PkgConfig::imgui)
