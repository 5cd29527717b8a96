# What a program for Windows carries beside its code: an icon, its version, and a manifest.

find_program(SEEKER_SVG_RENDERER rsvg-convert REQUIRED)
find_program(SEEKER_ICON_TOOL icotool REQUIRED)
enable_language(RC)

function(seeker_windows_program name)
    set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    set(drawing ${PROJECT_SOURCE_DIR}/server/deploy/seeker.svg)
    foreach(size 16 24 32 48 64 256)
        list(APPEND renderings COMMAND ${SEEKER_SVG_RENDERER} -w ${size} -h ${size} -o icon-${size}.png ${drawing})
        list(APPEND pictures icon-${size}.png)
    endforeach()
    add_custom_command(OUTPUT program.ico DEPENDS ${drawing} ${renderings}
        COMMAND ${SEEKER_ICON_TOOL} --create --output program.ico ${pictures})
    configure_file(${here}/program.rc.in program.rc)
    set_source_files_properties(program.rc PROPERTIES
        OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/program.ico;${here}/program.manifest")
    target_sources(${name} PRIVATE program.rc)
    target_link_directories(${name} PRIVATE ${SEEKER_WINDOWS_PREFIX}/lib)
    # As much stack as on Linux.
    target_link_options(${name} PRIVATE LINKER:--stack,8388608)
endfunction()
