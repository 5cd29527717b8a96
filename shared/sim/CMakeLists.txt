find_package(hwy REQUIRED)

seeker_library(seeker_sim PUBLIC tsl::robin_map fmt::fmt PRIVATE hwy::hwy)
# The kernels keep vectors in structs, which ARM's and RISC-V's sizeless ones do not allow.
target_compile_definitions(seeker_sim PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# Highway includes this file again for each instruction set.
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
