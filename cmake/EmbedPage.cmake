# Writes the page's files as C arrays: cmake -DFOLDER=... -DFILES=a,b -DOUTPUT=... -P EmbedPage.cmake
set(type.html "text/html; charset=utf-8")
set(type.css "text/css; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.svg "image/svg+xml")

string(REPLACE "," ";" names "${FILES}")
foreach(name ${names})
  file(READ "${FOLDER}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  execute_process(COMMAND gzip -9nc "${FOLDER}/${name}" OUTPUT_FILE "${OUTPUT}.gz")
  file(READ "${OUTPUT}.gz" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," packed "${hex}")
  file(MD5 "${FOLDER}/${name}" tag)
  string(MAKE_C_IDENTIFIER "${name}" array)
  get_filename_component(extension "${name}" LAST_EXT)
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}};\n"
                       "static const unsigned char ${array}_gz[] = {${packed}};\n")
  string(APPEND rows "    {\"${name}\", \"${type${extension}}\", \"W/\\\"${tag}\\\"\", "
                     "{${array}, ${array}_gz}, {sizeof ${array}, sizeof ${array}_gz}},\n")
endforeach()
list(LENGTH names count)

file(WRITE "${OUTPUT}" "#include \"server/http/page.h\"\n${arrays}"
     "const PageFile page_files[] = {\n${rows}};\nconst size_t page_file_count = ${count};\n")
