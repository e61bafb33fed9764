# cmake -DMODEL=file.wasm -DRTL=a.sv;b.sv -DOUTPUT=file.html -P page.cmake
# Puts the style, the scripts, the RTL and the model into the page.
set(folder ${CMAKE_CURRENT_LIST_DIR}/page)
file(READ ${folder}/style.css style)
foreach(name model paint link address glossary gallery words operands variation verdict unit rtl
    datapath pipeline steps main)
  file(READ ${folder}/${name}.js text)
  string(APPEND script "${text}\n")
endforeach()
foreach(path IN LISTS RTL)
  get_filename_component(module ${path} NAME_WE)
  file(READ ${path} text)
  string(APPEND rtl "<script id=\"${module}\" type=\"text/plain\">${text}</script>\n")
endforeach()
execute_process(COMMAND base64 -w0 ${MODEL} OUTPUT_VARIABLE model COMMAND_ERROR_IS_FATAL ANY)
file(READ ${folder}/page.html page)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE ${OUTPUT} "${page}")
