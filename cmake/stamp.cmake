# Writes stamp.c, with a digest of VARIANT and the contents of FILES.
set(digest ${VARIANT})
foreach(path IN LISTS FILES)
  file(MD5 ${path} part)
  string(MD5 digest ${digest}${part})
endforeach()
file(WRITE stamp.c "const char backend_stamp[] = \"${digest}\";\n")
