# `cmake --install` takes the components "common" and "local"; the package takes "common" and "debian".
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME common)
set(data ${CMAKE_INSTALL_DATADIR})

install(TARGETS ttt-server ttt-client ttt-admin ttt-match ttt-check-proof COMPONENT common)
install(FILES ../CHANGELOG.md ../protocol.md ../LICENSE TYPE DOC)
install(FILES ../docs/class.md ../docs/friends.md ../docs/proofs.md ../docs/running.md ../docs/storage.md ../docs/students.md ../docs/study.md
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs)
install(PROGRAMS ../examples/bot.py ../examples/player.py DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)
install(FILES ../examples/player.c DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)

find_program(SCDOC scdoc)
foreach(name ttt-server ttt-client ttt-admin ttt-match)
  foreach(shell bash fish zsh)
    add_custom_command(OUTPUT ${name}.${shell} DEPENDS ${name} completions.awk VERBATIM
      COMMAND ${name} --help | awk -v shell=${shell} -v program=${name}
              -f ${CMAKE_CURRENT_SOURCE_DIR}/completions.awk > ${name}.${shell})
  endforeach()
  add_custom_target(${name}-completions ALL DEPENDS ${name}.bash ${name}.fish ${name}.zsh)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.bash DESTINATION ${data}/bash-completion/completions RENAME ${name})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.fish DESTINATION ${data}/fish/vendor_completions.d)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.zsh DESTINATION ${data}/zsh/site-functions RENAME _${name}
          COMPONENT local)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.zsh DESTINATION ${data}/zsh/vendor-completions RENAME _${name}
          COMPONENT debian EXCLUDE_FROM_ALL)
endforeach()
foreach(name ttt-server ttt-client ttt-admin ttt-match ttt-check-proof)
  if(SCDOC)
    add_custom_command(OUTPUT ${name}.6.gz DEPENDS man/${name}.6.scd
      COMMAND ${SCDOC} < ${CMAKE_CURRENT_SOURCE_DIR}/man/${name}.6.scd > ${name}.6
      COMMAND gzip -9nf ${name}.6)
    add_custom_target(${name}-manual ALL DEPENDS ${name}.6.gz)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.6.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
  endif()
endforeach()
if(NOT SCDOC)
  install(CODE [[message(WARNING "No man pages. For them, install scdoc and configure again.")]])
endif()

install(FILES debian/ttt-server.service DESTINATION lib/systemd/system COMPONENT debian EXCLUDE_FROM_ALL)
install(PROGRAMS debian/copy-tls-files DESTINATION libexec/ttt COMPONENT debian EXCLUDE_FROM_ALL)
install(FILES ../LICENSE TYPE DOC RENAME copyright COMPONENT debian EXCLUDE_FROM_ALL)

# lintian objects that the maintainer has no mail address and the package no Debian changelog, as the
# project has neither; and that the scripts call systemctl, as its wrappers would be a further dependency.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The ttt authors")
set(CPACK_PACKAGE_DESCRIPTION "A server, a terminal client and a web page for games on boards from 3x3 to 9x9.")
set(CPACK_COMPONENTS_ALL common debian)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/postinst
    ${CMAKE_CURRENT_SOURCE_DIR}/debian/prerm)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
