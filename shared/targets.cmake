# How every target of the project is compiled.

function(seeker_compile_options target)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    # Clients replay flights bit for bit, so a multiply and an add must never be fused.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
endfunction()

function(seeker_warnings target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
        -Wnon-virtual-dtor -Woverloaded-virtual -Wformat=2 -Wimplicit-fallthrough
        -Wno-missing-field-initializers $<$<BOOL:${SEEKER_STRICT}>:-Werror>)
endfunction()

# seeker_library(NAME [PUBLIC libraries...] [PRIVATE libraries...]): the folder's sources, less main.cpp.
function(seeker_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    seeker_compile_options(${name})
    seeker_warnings(${name})
endfunction()

# seeker_program(NAME COMPONENT libraries...): the folder's main.cpp, installed with that component.
function(seeker_program name component)
    add_executable(${name} main.cpp)
    target_link_libraries(${name} PRIVATE ${ARGN})
    seeker_compile_options(${name})
    seeker_warnings(${name})
    install(TARGETS ${name} RUNTIME COMPONENT ${component})
endfunction()
