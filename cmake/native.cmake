# The native module: src/native and a private copy of the parts of LLVM that it uses.
#
# Static archives load several times faster than libLLVM.so, cannot clash with a host's own LLVM,
# and let src/native/shelter.c stand between LLVM and the process.

# Elsewhere it has run only under an emulator, which hides faults of caches and memory order.
string(COMPARE EQUAL "${CMAKE_SYSTEM_PROCESSOR}" x86_64 is_proven)
option(REGULUS_NATIVE "Build the native tier, if LLVM 14 or later is found" ${is_proven})

set(module_name regulus-native${CMAKE_SHARED_MODULE_SUFFIX})
set(module_folder ${CMAKE_INSTALL_LIBDIR}/regulus)
file(RELATIVE_PATH module_from_command ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_LIBDIR}/regulus)
set_property(SOURCE src/host/companion.c PROPERTY COMPILE_DEFINITIONS
             REGULUS_FOLDER="${CMAKE_INSTALL_FULL_LIBDIR}/regulus"
             REGULUS_FOLDER_FROM_COMMAND="${module_from_command}")

# Machine code knows the layout of the whole machine, so both sides carry a digest of it.
file(GLOB_RECURSE stamped CONFIGURE_DEPENDS src/*.h src/vm/tier/*.c src/native/*.c)
list(FILTER stamped EXCLUDE REGEX "/src/(api|cli|compile|lint|observe|saa)/")
string(MD5 variant "${PROJECT_VERSION} ${CMAKE_BUILD_TYPE} ${CMAKE_C_FLAGS} ${REGULUS_SANITIZE}")
add_custom_command(OUTPUT stamp.c DEPENDS cmake/stamp.cmake ${stamped}
                   COMMAND ${CMAKE_COMMAND} -DVARIANT=${variant} "-DFILES=${stamped}"
                           -P ${PROJECT_SOURCE_DIR}/cmake/stamp.cmake VERBATIM)
target_sources(regulus_objects PRIVATE ${PROJECT_BINARY_DIR}/stamp.c)
set_property(SOURCE src/vm/tier/worker.c PROPERTY COMPILE_DEFINITIONS
             REGULUS_MODULE="${module_name}")

if(NOT REGULUS_NATIVE)
  file(REMOVE ${PROJECT_BINARY_DIR}/${module_name})
  return()
endif()

# LLVM's own CMake package would need a C++ compiler, and every library that any part of it uses.
foreach(version RANGE 14 30)
  list(PREPEND versioned llvm-config-${version})
endforeach()
if(NOT CMAKE_CROSSCOMPILING) # This machine's LLVM is of no use to another.
  find_program(LLVM_CONFIG NAMES llvm-config ${versioned}
               DOC "The llvm-config of the LLVM to build with")
endif()
function(ask_llvm variable)
  execute_process(COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${LLVM_CONFIG} --link-static ${ARGN}
                  OUTPUT_VARIABLE answer ERROR_QUIET)
  separate_arguments(answer UNIX_COMMAND "${answer}")
  set(${variable} ${answer} PARENT_SCOPE)
endfunction()
ask_llvm(llvm_version --version)
ask_llvm(llvm_headers --includedir)
ask_llvm(llvm_folder --libdir)
ask_llvm(llvm_archives --libfiles orcjit passes native)
ask_llvm(llvm_needs --system-libs)
if(NOT llvm_archives OR llvm_version VERSION_LESS 14 OR NOT EXISTS ${llvm_headers}/llvm-c/LLJIT.h)
  message(WARNING "There is no LLVM 14 or later with static libraries, so programs will only be "
                  "interpreted. Set LLVM_CONFIG, or REGULUS_NATIVE=OFF to silence this.")
  return()
endif()
list(FILTER llvm_needs EXCLUDE REGEX "xml2|z3")

file(GLOB native_sources CONFIGURE_DEPENDS src/native/*.c)
add_library(native MODULE ${native_sources} ${PROJECT_BINARY_DIR}/stamp.c)
add_dependencies(native regulus_objects)
foreach(user regulus regulus_shared regina)
  add_dependencies(${user} native)
endforeach()
target_include_directories(native PRIVATE src include)
target_include_directories(native SYSTEM PRIVATE ${llvm_headers} ${GMP_INCLUDE_DIR}
                           ${XXHASH_INCLUDE_DIR})
# An unoptimised build keeps the machine's unused inline functions, until the linker drops them.
target_compile_options(native PRIVATE -ffunction-sections)
target_link_directories(native PRIVATE ${llvm_folder})
target_link_libraries(native PRIVATE ${llvm_archives} -l:libstdc++.a ${llvm_needs} Threads::Threads)
set_target_properties(native PROPERTIES PREFIX "" OUTPUT_NAME regulus-native
                      C_VISIBILITY_PRESET hidden SKIP_BUILD_RPATH ON)

target_link_options(native PRIVATE -static-libgcc LINKER:--as-needed,--gc-sections
                    LINKER:--exclude-libs,ALL,-z,nodelete)
if(NOT REGULUS_SANITIZE AND NOT REGULUS_SANITIZE_THREADS)
  target_link_options(native PRIVATE LINKER:--no-undefined)
endif()
foreach(name __cxa_atexit abort malloc calloc realloc free aligned_alloc mmap mmap64 munmap)
  target_link_options(native PRIVATE LINKER:--wrap=${name})
endforeach()

install(TARGETS native LIBRARY DESTINATION ${module_folder} COMPONENT native)
