if(CMAKE_CROSSCOMPILING)
    # Debian's package googletest.
    add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)
else()
    find_package(GTest REQUIRED)
endif()
include(GoogleTest)

function(seeker_test_options target)
    target_link_libraries(${target} PRIVATE GTest::gmock GTest::gtest_main)
    seeker_compile_options(${target})
    # Tests spend their time in the libraries; optimising their own code only slows the build.
    target_compile_options(${target} PRIVATE -O0 -pthread)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    if(TARGET seeker_test_headers AND NOT target STREQUAL seeker_test_headers)
        target_precompile_headers(${target} REUSE_FROM seeker_test_headers)
    endif()
endfunction()

if(SEEKER_PRECOMPILE AND NOT CMAKE_CROSSCOMPILING)
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    add_library(seeker_test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
    seeker_test_options(seeker_test_headers)
    target_precompile_headers(seeker_test_headers PRIVATE ${SEEKER_COMMON_HEADERS} <gmock/gmock.h>)
endif()

# seeker_tests(NAME libraries...): one test program from the folder's sources.
function(seeker_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE ${ARGN})
    seeker_test_options(${name})
    if(SEEKER_PRECOMPILE)
        set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    endif()
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endfunction()

# The pinned hashes alone, for builds that check nothing else.
add_executable(pinned_tests EXCLUDE_FROM_ALL
    shared/sim/projectile_pool_test.cpp server/match/pinned_match_test.cpp shared/recording/kept_recordings_test.cpp)
target_link_libraries(pinned_tests PRIVATE seeker_modes seeker_maps seeker_recording)
target_compile_definitions(pinned_tests PRIVATE SEEKER_KEPT_RECORDINGS="${CMAKE_CURRENT_SOURCE_DIR}/shared/recording/kept")
seeker_test_options(pinned_tests)
set_target_properties(pinned_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
if(CMAKE_CROSSCOMPILING)
    return()
endif()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
endforeach()

if(SEEKER_SANITIZE)
    # Its timings would mean nothing.
    set_target_properties(seeker-bench PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
