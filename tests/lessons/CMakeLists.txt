# The lessons open windows.
if(NOT SEEKER_CLIENT)
    return()
endif()

# seeker-lab as a reader has it after the last lesson: with that page's header, and its two lines in the table.
set(lesson ${PROJECT_SOURCE_DIR}/docs/lessons/8-your-own-scheme.md)
set(table ${PROJECT_SOURCE_DIR}/shared/schemes/scheme_table.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lesson} ${table})
file(READ ${lesson} page)
file(READ ${table} rows)
string(REGEX MATCH "#pragma once[^`]*" header "${page}")
string(REGEX MATCH "#include \"shared/schemes/sparse[^`\n]*" include "${page}")
string(REGEX MATCH "rowFor<Sparse[^`\n]*" row "${page}")
string(REGEX REPLACE "(rowFor<[A-Za-z]+>\\(\\),)\n}" "\\1 ${row}\n}" rows "${rows}")
file(CONFIGURE OUTPUT shared/schemes/sparse.hpp CONTENT "${header}" @ONLY)
file(CONFIGURE OUTPUT readers_table.cpp CONTENT "${include}\n${rows}" @ONLY)
# The linker takes this table first, and so never the library's.
add_executable(readers_lab ${PROJECT_SOURCE_DIR}/client/lab/main.cpp ${CMAKE_CURRENT_BINARY_DIR}/readers_table.cpp)
target_include_directories(readers_lab PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(readers_lab PRIVATE seeker_lab)
seeker_compile_options(readers_lab)
set_target_properties(readers_lab PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

seeker_tests(lesson_tests seeker_test_support fmt::fmt)
target_compile_definitions(lesson_tests PRIVATE SEEKER_DOCS="${PROJECT_SOURCE_DIR}/docs"
    SEEKER_READERS_LAB="$<TARGET_FILE:readers_lab>")
add_dependencies(lesson_tests seeker seeker-lab readers_lab)
