# Writes the man page and the bash completion from what PROGRAM says about itself.
function(ask variable)
  execute_process(COMMAND ${PROGRAM} ${ARGN} OUTPUT_VARIABLE answer COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${answer}" PARENT_SCOPE)
endfunction()

ask(version --version)
string(STRIP "${version}" version)

ask(overview --help)
string(REGEX MATCHALL "\n  [a-z]+  " commands "${overview}")
list(TRANSFORM commands STRIP)
foreach(command IN LISTS commands)
  foreach(part man completion)
    ask(text ${command} --internal-${part})
    string(APPEND ${part} "${text}")
  endforeach()
endforeach()
list(JOIN commands " " commands)

ask(table units)
string(REGEX MATCHALL "\n[a-z0-9]+\\.[^ ]+" units "${table}")
list(TRANSFORM units STRIP)
list(JOIN units " " units)

foreach(name mfmasim.1 completion.bash)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/${name}.in ${name} @ONLY)
  file(TOUCH ${name}) # newer than the program, even if unchanged
endforeach()
