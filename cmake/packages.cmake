# The manual, the shells' completions, and the two Debian packages that scripts/package makes.

set(data ${CMAKE_INSTALL_DATAROOTDIR})
if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
  set(zsh_folder ${data}/zsh/vendor-completions)
else()
  set(zsh_folder ${data}/zsh/site-functions)
endif()

install(FILES packaging/regulus.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/regulus.bash DESTINATION ${data}/bash-completion/completions RENAME regulus)
install(FILES packaging/regulus.zsh DESTINATION ${zsh_folder} RENAME _regulus)
install(FILES packaging/regulus.fish DESTINATION ${data}/fish/vendor_completions.d)
install(FILES README.md CHANGELOG.md DESTINATION ${data}/doc/regulus)
install(DIRECTORY docs examples DESTINATION ${data}/doc/regulus)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME regulus)
set(CPACK_PACKAGE_CONTACT "Regulus maintainers <maintainers@regulus.invalid>" CACHE STRING
    "The maintainer of the Debian packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/debian/documents.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION interpreters)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Rexx compiler and virtual machine")
set(same_version "(= ${PROJECT_VERSION})")

set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_NAME regulus)
set(CPACK_DEBIAN_UNSPECIFIED_DESCRIPTION
    "Regulus runs Classic Rexx and cREXX's typed Level B. This package has the
command, the library for embedding with its headers, and the manual.")
# These are loaded on demand, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_DEPENDS "libpcre2-8-0, libedit2")
if(CAN_PACK_RELOCATIONS) # Nor does it see what reads those.
  string(APPEND CPACK_DEBIAN_UNSPECIFIED_PACKAGE_DEPENDS ", libc6 (>= 2.36)")
endif()
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_SUGGESTS "libgmp-dev, pkg-config")
if(TARGET native)
  set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_RECOMMENDS "regulus-native ${same_version}")
  string(REGEX MATCH "^[0-9]+" CPACK_REGULUS_LLVM ${llvm_version})
endif()
# CPack's own list would also offer our libregina.so.3 to every package that needs Regina's.
file(WRITE ${PROJECT_BINARY_DIR}/shlibs
     "libregulus ${interface_version} regulus (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/shlibs
    ${PROJECT_SOURCE_DIR}/packaging/debian/triggers)

set(CPACK_DEBIAN_NATIVE_PACKAGE_NAME regulus-native)
set(CPACK_DEBIAN_NATIVE_DESCRIPTION
    "With this module, Regulus compiles the hot parts of a running program to
machine code. Without it, programs give the same results more slowly.")
set(CPACK_DEBIAN_NATIVE_PACKAGE_DEPENDS "regulus ${same_version}")

include(CPack)
