# The build type Coverage, which scripts/coverage uses. It needs GCC.

set(CMAKE_C_FLAGS_COVERAGE "-O1 -DNDEBUG")
foreach(kind EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_COVERAGE --coverage)
endforeach()

# Counters go in before anything is inlined, so each line has one set of them. Handlers stay out of
# line, or an engine would take many minutes to compile.
set(census_file -DREGULUS_CENSUS="${PROJECT_BINARY_DIR}/census")
set(counting --coverage -fno-early-inlining -fno-inline-functions-called-once -Dalways_inline=unused
    ${census_file} -I${CMAKE_CURRENT_LIST_DIR})
foreach(target regulus_objects saa_objects cli_objects regina native)
  if(TARGET ${target})
    target_compile_options(${target} PRIVATE ${counting})
  endif()
endforeach()
set_property(SOURCE src/cli/heat.c PROPERTY COMPILE_DEFINITIONS _exit=ending_exit)

set(recorder ${CMAKE_CURRENT_LIST_DIR}/census_record.c)
set(ending ${CMAKE_CURRENT_LIST_DIR}/ending.c)
set_property(SOURCE ${recorder} ${ending} PROPERTY COMPILE_OPTIONS -fprofile-exclude-files=.)
target_sources(regulus_objects PRIVATE ${recorder} ${ending})
if(TARGET native)
  target_sources(native PRIVATE ${recorder} src/module/opcodes.c)
endif()

add_executable(take_census ${CMAKE_CURRENT_LIST_DIR}/census.c src/module/opcodes.c)
target_include_directories(take_census PRIVATE src include)
target_compile_options(take_census PRIVATE ${census_file})
