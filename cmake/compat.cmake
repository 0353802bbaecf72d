# The SAA interface: the relay that lets packages reach it, and compat/libregina.so.3.

set(REGULUS_PACKAGE_FOLDER /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/regina-rexx/3.6 CACHE PATH
    "Where RxFuncAdd looks last for a function package")

set(regina_symbols ${PROJECT_SOURCE_DIR}/src/saa/compat/libregina.map)
set(as_regina LINKER:-soname,libregina.so.3 LINKER:--version-script=${regina_symbols})

# See src/saa/bridge.h.
add_library(relay MODULE src/saa/compat/relay.c)
target_include_directories(relay PRIVATE src include)
target_compile_options(relay PRIVATE -fno-sanitize=all)
target_link_options(relay PRIVATE ${as_regina} -fno-sanitize=all -nostdlib -s)
set_target_properties(relay PROPERTIES LINK_DEPENDS ${regina_symbols})

set(relay_file ${PROJECT_BINARY_DIR}/librelay.so)
add_dependencies(saa_objects relay)
set_property(SOURCE src/saa/bridge.c PROPERTY OBJECT_DEPENDS ${relay_file})
target_compile_definitions(saa_objects PRIVATE REGULUS_RELAY_FILE="${relay_file}"
                           REGULUS_PACKAGE_FOLDER="${REGULUS_PACKAGE_FOLDER}")

# Regina's own `regina` command is only a call into its library, so this one has our command in it.
add_library(regina SHARED src/saa/compat/command.c $<TARGET_OBJECTS:saa_objects>
            $<TARGET_OBJECTS:cli_objects>)
target_link_libraries(regina PRIVATE regulus_core)
# Threads call into it as they end, so it cannot be unloaded.
target_link_options(regina PRIVATE ${as_regina} LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
set_target_properties(regina PROPERTIES SOVERSION 3 LINK_DEPENDS ${regina_symbols}
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/compat)

# Both have folders of their own, so that they replace Regina's only for those who ask.
install(TARGETS regina LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/regulus/compat)
install(FILES include/rexxsaa.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/regulus)
