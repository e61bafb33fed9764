# cmake -DTABLE=name -DBASE=folder -DFILES=a;b -DOUTPUT=file.c -P embed.cmake
# Writes the files, named relative to BASE, as a table of struct embedded_file.
set(arrays "#include \"base/embedded.h\"\n")
set(rows "")
set(index 0)
foreach(name IN LISTS FILES)
  file(READ ${BASE}/${name} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char file${index}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"${name}\", (const char *)file${index}, sizeof file${index} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "${arrays}const struct embedded_file ${TABLE}[] = {\n${rows}    {0},\n};\n")
