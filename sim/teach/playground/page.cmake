# cmake -DMODEL=file.wasm -DOUTPUT=file.html -P page.cmake
# Puts the style, the scripts and the model into the page.
set(folder ${CMAKE_CURRENT_LIST_DIR}/page)
file(READ ${folder}/style.css style)
foreach(name model paint link gallery operands variation pipeline unit main)
  file(READ ${folder}/${name}.js text)
  string(APPEND script "${text}\n")
endforeach()
execute_process(COMMAND base64 -w0 ${MODEL} OUTPUT_VARIABLE model COMMAND_ERROR_IS_FATAL ANY)
file(READ ${folder}/page.html page)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE ${OUTPUT} "${page}")
