# libregulus, shared and static, and what `cmake --install` puts in place.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Until 1.0 a minor release may change the interface.
set(interface_version ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set(exports ${PROJECT_SOURCE_DIR}/cmake/regulus.map)

set(objects $<TARGET_OBJECTS:regulus_objects> $<TARGET_OBJECTS:saa_objects>)

add_library(regulus_shared SHARED ${objects})
target_link_libraries(regulus_shared PRIVATE ${system_libraries})
target_link_options(regulus_shared PRIVATE LINKER:--version-script=${exports} LINKER:-z,nodelete)
set_target_properties(regulus_shared PROPERTIES EXPORT_NAME regulus VERSION ${PROJECT_VERSION}
                      SOVERSION ${interface_version} LINK_DEPENDS ${exports})

# An archive ignores visibility, so the objects are first joined into one whose other names are
# local. A host is then free to have a table_find() of its own.
add_custom_command(OUTPUT regulus.o DEPENDS regulus_objects saa_objects ${objects}
                   COMMAND ${CMAKE_LINKER} -r -o regulus.o ${objects}
                   COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=rgl_* regulus.o
                   COMMAND_EXPAND_LISTS VERBATIM)
add_library(regulus_static STATIC ${PROJECT_BINARY_DIR}/regulus.o)
target_link_libraries(regulus_static INTERFACE ${system_libraries})
set_target_properties(regulus_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C)

foreach(library regulus_shared regulus_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME regulus)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()

# Both kinds of package file find the rest from their own place, so the prefix can be moved.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Regulus)
file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR}
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/regulus.pc.in regulus.pc @ONLY)
write_basic_package_version_file(RegulusConfigVersion.cmake COMPATIBILITY SameMinorVersion)

install(TARGETS regulus)
install(TARGETS regulus_shared regulus_static EXPORT RegulusTargets)
install(FILES include/regulus.h TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/regulus.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(EXPORT RegulusTargets NAMESPACE Regulus:: DESTINATION ${package_folder})
install(FILES cmake/RegulusConfig.cmake ${PROJECT_BINARY_DIR}/RegulusConfigVersion.cmake
        DESTINATION ${package_folder})
