# CPack runs this on the staged packages, to give their documents the form that Debian asks for.

function(compress file)
  execute_process(COMMAND gzip -9 --no-name ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# The arguments after `package` are the Debian packages whose code is compiled into it.
function(document component package)
  set(folder ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share/doc/${package})
  file(COPY ${CMAKE_CURRENT_LIST_DIR}/../../CHANGELOG.md DESTINATION ${folder}
       NO_SOURCE_PERMISSIONS)
  file(RENAME ${folder}/CHANGELOG.md ${folder}/changelog)
  compress(${folder}/changelog)
  file(WRITE ${folder}/copyright "Regulus is by ${CPACK_PACKAGE_CONTACT}.\n")
  foreach(other IN LISTS ARGN)
    file(READ /usr/share/doc/${other}/copyright notice)
    file(APPEND ${folder}/copyright "\nIt holds code from ${other}, whose terms follow.\n\n"
         "${notice}")
  endforeach()
endfunction()

compress(${CPACK_TEMPORARY_DIRECTORY}/Unspecified/usr/share/man/man1/regulus.1)
document(Unspecified regulus libxxhash-dev)
if(CPACK_REGULUS_LLVM)
  document(native regulus-native llvm-${CPACK_REGULUS_LLVM}-dev libstdc++6)
endif()
