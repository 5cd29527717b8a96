# How every target of the project is compiled.

include(${CMAKE_CURRENT_LIST_DIR}/layers.cmake)
if(WIN32)
    include(${PROJECT_SOURCE_DIR}/shared/packaging/windows_program.cmake)
endif()

option(SEEKER_SANITIZE "Stop at any memory error or undefined behaviour, and build the fuzzers; needs clang" OFF)
option(SEEKER_PRECOMPILE "Precompile library headers: quicker from cold, but clang-tidy cannot use the build" OFF)

# The subfolder of shared/platform to build.
if(WIN32)
    set(SEEKER_SYSTEM windows)
else()
    set(SEEKER_SYSTEM posix)
endif()

set(SEEKER_COMMON_HEADERS
    <algorithm> <array> <chrono> <cmath> <deque> <filesystem> <functional> <map> <memory> <optional> <span>
    <string> <variant> <vector>)

function(seeker_compile_options target)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    # Clients replay flights bit for bit, so a multiply and an add must never be fused.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
    if(SEEKER_SANITIZE)
        set(sanitizers -fsanitize=address,undefined,float-cast-overflow)
        target_compile_options(${target} PRIVATE ${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
        target_link_options(${target} PRIVATE ${sanitizers})
    endif()
endfunction()

# Lets a fuzzer see which branches of a library an input reaches.
function(seeker_instrument target)
    if(NOT SEEKER_SANITIZE)
        return()
    endif()
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
    # No long test or search spends its time in these, and optimising them is a third of their build.
    if(target MATCHES "^seeker_(program|ops|server_app|lab)$")
        target_compile_options(${target} PRIVATE -O0)
    endif()
    # Tracing comparisons finds the magic values of a parser, but only slows arithmetic down.
    if(target MATCHES "^seeker_(sim|pilot|match|replication|lab)$")
        target_compile_options(${target} PRIVATE -fno-sanitize-coverage=trace-cmp)
    endif()
endfunction()

function(seeker_warnings target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
        -Wnon-virtual-dtor -Woverloaded-virtual -Wformat=2 -Wimplicit-fallthrough
        -Wno-missing-field-initializers $<$<BOOL:${SEEKER_STRICT}>:-Werror>)
endfunction()

# seeker_library(NAME [SUBFOLDERS folders...] [PUBLIC libraries...] [PRIVATE libraries...]): the sources of the
# folder and those subfolders, less main.cpp.
function(seeker_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SUBFOLDERS;PUBLIC;PRIVATE")
    list(TRANSFORM arg_SUBFOLDERS APPEND /*.?pp)
    file(GLOB files CONFIGURE_DEPENDS *.?pp ${arg_SUBFOLDERS})
    set(sources ${files})
    list(FILTER sources EXCLUDE REGEX "(/main\\.cpp|\\.hpp)$")
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    seeker_compile_options(${name})
    seeker_warnings(${name})
    seeker_instrument(${name})
    seeker_check_includes(${name} "${arg_PUBLIC}" "${arg_PRIVATE}" "${files}")
    list(LENGTH sources count)
    # One file of seeker_program has flags of its own, which a precompiled header must share.
    if(SEEKER_PRECOMPILE AND NOT CMAKE_UNITY_BUILD AND count GREATER 4 AND NOT name STREQUAL seeker_program)
        target_precompile_headers(${name} PRIVATE ${SEEKER_COMMON_HEADERS})
        # Unoptimised, fmt switches g++'s optimiser on for itself, and a precompiled header leaves it half on.
        if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR NOT CMAKE_BUILD_TYPE STREQUAL Debug)
            target_precompile_headers(${name} PRIVATE <fmt/format.h>)
        endif()
    endif()
endfunction()

# seeker_program(NAME COMPONENT libraries...): the folder's main.cpp, installed with that component.
function(seeker_program name component)
    add_executable(${name} main.cpp)
    target_link_libraries(${name} PRIVATE ${ARGN})
    seeker_compile_options(${name})
    seeker_warnings(${name})
    if(WIN32)
        seeker_windows_program(${name})
    endif()
    install(TARGETS ${name} RUNTIME COMPONENT ${component})
endfunction()
