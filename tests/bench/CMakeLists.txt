find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT SEEKER_CLIENT)
    list(FILTER sources EXCLUDE REGEX "/frame_bench\\.cpp$")
endif()
add_executable(seeker-bench ${sources})
target_link_libraries(seeker-bench PRIVATE seeker_lab seeker_test_support benchmark::benchmark
    $<TARGET_NAME_IF_EXISTS:seeker_app>)
seeker_compile_options(seeker-bench)
seeker_warnings(seeker-bench)
