# A folder may include from itself, from the folders that it links, and from those that they link PUBLIC. It may
# link only folders that came before it, so there is no cycle. check_includes.cmake holds it to that as it builds.

function(seeker_check_includes target public private files)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    if(folder MATCHES "^tests/")
        return()
    endif()

    set(allowed ${folder})
    set(offered ${folder})
    foreach(library IN LISTS public private)
        if(NOT library MATCHES "^(seeker_|sfml-)")
            continue()
        elseif(NOT TARGET ${library})
            message(FATAL_ERROR "${folder} links ${library}, which comes after it in the top CMakeLists.txt")
        endif()
        get_property(theirs TARGET ${library} PROPERTY SEEKER_OFFERS)
        if(library MATCHES "^sfml-")
            set(theirs SFML)
        endif()
        list(APPEND allowed ${theirs})
        if(library IN_LIST public)
            list(APPEND offered ${theirs})
        endif()
    endforeach()
    list(REMOVE_DUPLICATES allowed)
    list(REMOVE_DUPLICATES offered)
    set_property(TARGET ${target} PROPERTY SEEKER_OFFERS ${offered})

    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
    add_custom_command(OUTPUT includes.checked DEPENDS ${files} ${script} VERBATIM
        COMMENT "Checking the includes of ${folder}"
        COMMAND ${CMAKE_COMMAND} "-DALLOWED=${allowed}" "-DFILES=${files}" -DROOT=${PROJECT_SOURCE_DIR} -P ${script}
        COMMAND ${CMAKE_COMMAND} -E touch includes.checked)
    target_sources(${target} PRIVATE includes.checked)
endfunction()
