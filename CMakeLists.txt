cmake_minimum_required(VERSION 3.18)
project(Regulus VERSION 0.1.0 LANGUAGES C)
set(release_date "4 Jan 2027")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(REGULUS_WERROR "Treat warnings as errors" OFF)
option(REGULUS_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(REGULUS_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)

find_package(Threads REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_path(GMP_INCLUDE_DIR gmp.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(PCRE2_INCLUDE_DIR pcre2.h REQUIRED) # The library itself is loaded on first use.

add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64 REGULUS_VERSION="${PROJECT_VERSION}"
                        REGULUS_PARSE_VERSION="REXX-Regulus_${PROJECT_VERSION} 5.00 ${release_date}")
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
                    -Wno-unused-parameter -Wno-missing-field-initializers)
# Copying two fields with one vector load stalls when they have just been stored one by one.
add_compile_options(-fno-tree-slp-vectorize)
# Every machine must give the same results, and a fused multiply-add would round only once.
add_compile_options(-ffp-contract=off -fsigned-char)
# The tables of handlers have thousands of addresses, and reading their relocations slows each start.
include(CheckLinkerFlag)
check_linker_flag(C LINKER:--fatal-warnings,-z,pack-relative-relocs CAN_PACK_RELOCATIONS)
if(CAN_PACK_RELOCATIONS)
  add_link_options(LINKER:-z,pack-relative-relocs)
endif()
if(REGULUS_WERROR)
  add_compile_options(-Werror)
endif()
if(REGULUS_SANITIZE)
  add_compile_definitions(REGULUS_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(REGULUS_SANITIZE_THREADS)
  add_compile_definitions(REGULUS_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER core_sources EXCLUDE REGEX "/src/(cli|native|saa|saa/compat)/[^/]*$")
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS stdlib/*.crexx)
add_custom_command(OUTPUT embedded.c DEPENDS stdlib/embed.cmake ${library_sources}
                   COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/stdlib
                           -DOUTPUT=embedded.c -P ${PROJECT_SOURCE_DIR}/stdlib/embed.cmake VERBATIM)

# Everything is compiled once, for the libraries and the command alike. Hidden names are bound at
# link time, so being position-independent costs the command nothing.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(system_libraries ${GMP_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS})
add_library(regulus_objects OBJECT ${core_sources} ${PROJECT_BINARY_DIR}/embedded.c)
target_include_directories(regulus_objects PUBLIC src include)
target_include_directories(regulus_objects SYSTEM PUBLIC ${GMP_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR}
                           ${PCRE2_INCLUDE_DIR})
target_link_libraries(regulus_objects PUBLIC ${system_libraries})
# A square root that need not set errno is one instruction, so libm does not have to be linked.
target_compile_options(regulus_objects PUBLIC -fno-math-errno PRIVATE -fno-semantic-interposition)

file(GLOB saa_sources CONFIGURE_DEPENDS src/saa/*.c)
add_library(saa_objects OBJECT ${saa_sources})
target_include_directories(saa_objects PRIVATE src include)

# The whole of it, with its inner names, for the command and the tests.
add_library(regulus_core STATIC $<TARGET_OBJECTS:saa_objects>)
target_link_libraries(regulus_core PUBLIC regulus_objects)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_library(cli_objects OBJECT ${cli_sources})
target_link_libraries(cli_objects PRIVATE regulus_objects)
set_target_properties(regulus_objects saa_objects cli_objects PROPERTIES C_VISIBILITY_PRESET hidden)
add_executable(regulus $<TARGET_OBJECTS:cli_objects>)
set_property(SOURCE src/cli/profile_page.c PROPERTY OBJECT_DEPENDS
             ${PROJECT_SOURCE_DIR}/src/cli/profile_page.html
             ${PROJECT_SOURCE_DIR}/src/cli/profile_page.js)
target_link_libraries(regulus PRIVATE regulus_core)

include(cmake/library.cmake)
include(cmake/compat.cmake)
include(cmake/native.cmake)
if(CMAKE_BUILD_TYPE STREQUAL Coverage)
  include(tests/coverage/build.cmake)
endif()
include(cmake/packages.cmake)

# bench/costs runs this.
add_executable(method_search bench/method_search.c)
target_link_libraries(method_search PRIVATE regulus_core)

foreach(name crossings embedding host)
  add_executable(${name} bench/${name}.c)
  target_link_libraries(${name} PRIVATE regulus_shared Threads::Threads ${CMAKE_DL_LIBS})
endforeach()

enable_testing()
add_subdirectory(tests)
