# Writes the C file that builds the standard library into the program, with an index of the names
# that each source exposes. src/compile/typed/embedded.h declares what it defines.
#
#   cmake -DFOLDER=stdlib -DOUTPUT=embedded.c -P embed.cmake

file(GLOB_RECURSE sources "${FOLDER}/*.crexx")
set(text_length 0)
set(source_offset 0)

# Adds a string to the text, and its offset to the current row.
macro(add_text string)
  string(APPEND rows "${text_length}, ")
  string(APPEND text "    \"${string}\\0\"\n")
  string(LENGTH "${string}" length)
  math(EXPR text_length "${text_length} + ${length} + 1")
endmacro()

foreach(source IN LISTS sources)
  file(READ "${source}" contents)
  string(REGEX REPLACE ",[ \t]*\r?\n" " " contents "${contents}")
  if(NOT contents MATCHES "\nnamespace +([A-Za-z0-9_]+) +expose +([A-Za-z0-9_ ]+)")
    message(FATAL_ERROR "${source} has no line \"namespace NAME expose NAME...\"")
  endif()
  string(TOLOWER "${CMAKE_MATCH_1}" space)
  string(TOLOWER " ${CMAKE_MATCH_2} " exposed)
  get_filename_component(name "${source}" NAME_WE)
  file(SIZE "${source}" size)
  file(MD5 "${source}" digest)

  string(APPEND rows "    {")
  add_text("${space}")
  add_text("${name}")
  add_text("${exposed}")
  string(APPEND rows "${source_offset}, ${size}},\n")
  # The digest shows a compiler cache that the file has changed.
  string(APPEND inclusions "        \".incbin \\\"${source}\\\" /* ${digest} */\\n\"\n")
  math(EXPR source_offset "${source_offset} + ${size}")
endforeach()

list(LENGTH sources count)
file(WRITE "${OUTPUT}" "#include \"compile/typed/embedded.h\"

const EmbeddedFile embedded_files[] = {
${rows}};
const uint32_t embedded_file_count = ${count};
const char embedded_text[] =
${text};
__asm__(\".pushsection .rodata\\n.globl embedded_sources\\n.hidden embedded_sources\\n\"
        \"embedded_sources:\\n\"
${inclusions}        \".popsection\");
")
