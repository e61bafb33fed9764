# The man page and the bash completion. Making them runs the program.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_custom_command(OUTPUT mfmasim.1 completion.bash
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:mfmasim_cli>
          -P ${CMAKE_CURRENT_SOURCE_DIR}/generate.cmake
  DEPENDS mfmasim_cli generate.cmake mfmasim.1.in completion.bash.in VERBATIM)
add_custom_target(mfmasim_manual ALL DEPENDS mfmasim.1 completion.bash)

install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mfmasim.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/completion.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME mfmasim)
