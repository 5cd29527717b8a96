# What is installed beside the programs, and the two Debian packages that `cpack` makes of it all.

set(deploy ${CMAKE_CURRENT_LIST_DIR})
set(docs ${CMAKE_INSTALL_DATAROOTDIR}/doc)

# seeker_install_packed(COMPONENT FILE COMMAND...): what the command prints, compressed as Debian wants it.
function(seeker_install_packed component file)
    list(JOIN ARGN "\" \"" command)
    get_filename_component(name ${file} NAME)
    get_filename_component(folder ${file} DIRECTORY)
    set(packed ${PROJECT_BINARY_DIR}/${component}-${name})
    install(CODE "execute_process(COMMAND \"${command}\" COMMAND gzip -9n OUTPUT_FILE \"${packed}\"
        COMMAND_ERROR_IS_FATAL ANY)" COMPONENT ${component})
    install(FILES ${packed} DESTINATION ${folder} RENAME ${name} COMPONENT ${component})
endfunction()

function(seeker_install_manual program component)
    seeker_install_packed(${component} ${CMAKE_INSTALL_MANDIR}/man6/${program}.6.gz $<TARGET_FILE:${program}> --manual)
endfunction()

function(seeker_install_changelog package component)
    configure_file(${deploy}/debian/changelog.in ${package}.changelog @ONLY)
    seeker_install_packed(${component} ${docs}/${package}/changelog.gz cat ${PROJECT_BINARY_DIR}/${package}.changelog)
endfunction()

# Debian insists on an address, and the project has none. Whoever publishes the packages gives their own.
if(NOT SEEKER_MAINTAINER MATCHES @)
    set(SEEKER_MAINTAINER "Seeker maintainers <maintainers@seeker.invalid>")
endif()

seeker_install_manual(seeker-server server)
seeker_install_manual(seeker-lab lab)
seeker_install_changelog(seeker-server server)
install(DIRECTORY docs/ DESTINATION ${docs}/seeker-server COMPONENT server)
install(DIRECTORY ${deploy}/agones DESTINATION ${docs}/seeker-server COMPONENT server)
install(FILES ${deploy}/prometheus/seeker-alerts.yml DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/seeker-server
    COMPONENT server)
if(SEEKER_CLIENT)
    seeker_install_manual(seeker client)
    seeker_install_changelog(seeker client)
    install(DIRECTORY docs/ DESTINATION ${docs}/seeker COMPONENT client)
    install(FILES ${SEEKER_FONT_NOTICE} DESTINATION ${docs}/seeker RENAME font-notice.txt COMPONENT client)
    install(FILES ${deploy}/seeker.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications COMPONENT client)
    install(FILES ${deploy}/seeker.svg DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps
        COMPONENT client)
endif()

# These belong at fixed paths, so only the package has them: an install to a prefix stays inside it.
install(FILES ${deploy}/seeker-server.service DESTINATION /lib/systemd/system COMPONENT service EXCLUDE_FROM_ALL)
install(CODE [[
    file(MAKE_DIRECTORY "$ENV{DESTDIR}/etc/seeker")
    execute_process(
        COMMAND "${CMAKE_COMMAND}" -E env --unset=SEEKER_PASSWORD --unset=SEEKER_ADMIN_TOKEN
            "$<TARGET_FILE:seeker-server>" --print-config
        OUTPUT_VARIABLE settings COMMAND_ERROR_IS_FATAL ANY)
    # Whoever edits the mode should get that mode's limit.
    string(REPLACE "\nscore_limit" "\n# score_limit" settings "${settings}")
    if(NOT EXISTS "$ENV{DESTDIR}/etc/seeker/server.toml")
        file(WRITE "$ENV{DESTDIR}/etc/seeker/server.toml" "${settings}")
    endif()
    ]] COMPONENT service EXCLUDE_FROM_ALL)

# Debian looks for games in /usr/games, which is not on root's PATH. So that gets links.
function(seeker_link_game program component)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/games)
    file(CREATE_LINK ../bin/${program} ${PROJECT_BINARY_DIR}/games/${program} SYMBOLIC)
    install(FILES ${PROJECT_BINARY_DIR}/games/${program} DESTINATION games COMPONENT ${component} EXCLUDE_FROM_ALL)
endfunction()
seeker_link_game(seeker-server service)
seeker_link_game(seeker launcher)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT ${SEEKER_MAINTAINER})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Networked arcade game of homing missiles")

set(CPACK_DEBIAN_HOSTING_PACKAGE_NAME seeker-server)
set(CPACK_DEBIAN_HOSTING_DESCRIPTION
    "The dedicated server, which needs no display. Its systemd unit stays off\nuntil it is enabled.")
foreach(file conffiles postinst prerm postrm)
    list(APPEND CPACK_DEBIAN_HOSTING_PACKAGE_CONTROL_EXTRA ${deploy}/debian/${file})
endforeach()

set(CPACK_DEBIAN_PLAYING_PACKAGE_NAME seeker)
set(CPACK_DEBIAN_PLAYING_DESCRIPTION "The game, and a lab for experiments in netcode.")
set(CPACK_DEBIAN_PLAYING_PACKAGE_RECOMMENDS gnuplot-nox)

# A group is a package.
set(CPACK_COMPONENTS_ALL server service)
set(CPACK_COMPONENT_SERVER_GROUP hosting)
set(CPACK_COMPONENT_SERVICE_GROUP hosting)
if(SEEKER_CLIENT)
    list(APPEND CPACK_COMPONENTS_ALL client lab launcher)
    set(CPACK_COMPONENT_CLIENT_GROUP playing)
    set(CPACK_COMPONENT_LAB_GROUP playing)
    set(CPACK_COMPONENT_LAUNCHER_GROUP playing)
endif()
include(CPack)
