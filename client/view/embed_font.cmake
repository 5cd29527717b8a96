# seeker_font: the system's DejaVu Sans Bold and its notice, compiled in so that the game needs no file.

find_file(SEEKER_FONT DejaVuSans-Bold.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
    PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)
find_file(SEEKER_FONT_NOTICE NAMES copyright LICENSE REQUIRED NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
    PATHS /usr/share/doc/fonts-dejavu-core /usr/share/licenses/dejavu-sans-fonts /usr/share/licenses/ttf-dejavu)

# A string literal compiles in a fraction of the time that a list of numbers takes.
function(seeker_embed function file)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    file(SHA256 ${file} hash)
    if(NOT EXISTS ${source} OR NOT hash STREQUAL "${SEEKER_EMBEDDED_${function}}")
        file(READ ${file} hex HEX)
        file(SIZE ${file} size)
        string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
        file(WRITE ${source} "#include <string_view>\nnamespace seeker {\n"
            "std::string_view ${function}() { return {\"${escaped}\", ${size}}; }\n}\n")
        set(SEEKER_EMBEDDED_${function} ${hash} CACHE INTERNAL "")
    endif()
    target_sources(seeker_font PRIVATE ${source})
endfunction()

add_library(seeker_font STATIC)
set_target_properties(seeker_font PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
seeker_embed(fontBytes ${SEEKER_FONT})
seeker_embed(fontNotice ${SEEKER_FONT_NOTICE})
