# Tests are found by their place, so adding one needs no change here.
#
#   unit/NAME.c             a program linked with the core library
#   unit/embed_NAME.c       one that has only regulus.h and the shared library
#   saa/NAME.c              a host of the SAA interface, run with our libregina.so.3 and Regina's
#   scripts/FEATURE/*.rexx  scripts with their expectations in comments, as are *.crexx; see
#                           run_scripts.py
#   command/test_NAME.py    tests of the command that need pipes, signals or odd bytes
#
# differential/ compares the engines on random programs, and cross/ compares machines.

include(cross/emulation.cmake)

set(engines switch threaded)
if(TARGET native)
  list(APPEND engines native)
endif()

# These are slow, and about nothing that the choice of engine changes.
set(run_once test_assembly test_benchmarks test_check test_install test_levelb_tools test_limits
    test_manual test_modules test_native_command test_native_holds test_native_sizes test_profile
    test_random_programs test_round_trip test_saa test_source_forms test_streams test_syntax_errors)

# These are about something that native code must keep true. The rest would only pay to load it.
set(run_natively test_checkpoint test_closures test_debug test_examples test_external_routines
    test_fuel test_halt test_levelb_calls test_levelb_debug test_packages test_prompt test_sandbox
    test_trace test_typed_errors)

# A test is called KIND/NAME, but the float stack's are NAME/KIND, so that one prefix selects them.
function(name_test kind name)
  if(name MATCHES ^float_stack)
    set(test ${name}/${kind} PARENT_SCOPE)
  else()
    set(test ${kind}/${name} PARENT_SCOPE)
  endif()
endfunction()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
foreach(source IN LISTS unit_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(unit_${name} ${source})
  if(name MATCHES ^embed_)
    target_link_libraries(unit_${name} PRIVATE regulus_shared Threads::Threads)
  else()
    target_link_libraries(unit_${name} PRIVATE regulus_core)
  endif()
  name_test(unit ${name})
  add_test(NAME ${test} COMMAND unit_${name})
endforeach()

# This one calls the command's main() from its own.
target_sources(unit_fault_command PRIVATE $<TARGET_OBJECTS:cli_objects>)
target_link_options(unit_fault_command PRIVATE LINKER:--wrap=main)

if(TARGET native)
  foreach(name embed_native fault_command float_stack_random float_stack_regions freezing_scripts fuel)
    target_compile_definitions(unit_${name} PRIVATE HAS_NATIVE_MODULE)
  endforeach()
  # A program that is linked with the core looks for the module beside itself.
  file(CREATE_LINK ../${module_name} ${CMAKE_CURRENT_BINARY_DIR}/${module_name} SYMBOLIC)
endif()

# Only scripts/coverage runs these, but the compilers and the linter should always see them.
add_library(coverage_sources OBJECT coverage/census.c coverage/census_record.c coverage/ending.c)
target_link_libraries(coverage_sources PRIVATE regulus_objects)
target_compile_definitions(coverage_sources PRIVATE REGULUS_CENSUS="census")

add_library(sample MODULE saa/package/sample.c)
target_include_directories(sample PRIVATE ${PROJECT_SOURCE_DIR}/include)

# LD_LIBRARY_PATH comes before a program's own path, and so chooses the library.
set(regina_lacks macros threads)
set(system_folder /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
file(GLOB saa_sources CONFIGURE_DEPENDS saa/*.c)
foreach(source IN LISTS saa_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(saa_${name} ${source})
  target_include_directories(saa_${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(saa_${name} PRIVATE regina Threads::Threads)
  target_link_options(saa_${name} PRIVATE LINKER:--enable-new-dtags)
  add_test(NAME saa/${name} COMMAND saa_${name})
  set_tests_properties(saa/${name} PROPERTIES ENVIRONMENT LD_LIBRARY_PATH=.)
  if(NOT name IN_LIST regina_lacks AND NOT REGULUS_SANITIZE AND NOT REGULUS_SANITIZE_THREADS)
    add_test(NAME saa/${name}/regina COMMAND saa_${name} regina)
    set_tests_properties(saa/${name}/regina PROPERTIES ENVIRONMENT LD_LIBRARY_PATH=${system_folder}:.)
  endif()
endforeach()

# Building the product needs no Python. Without it, the tests below fail rather than vanish.
set(python python3 -B)

file(GLOB script_folders CONFIGURE_DEPENDS scripts/*)
file(GLOB command_tests CONFIGURE_DEPENDS command/test_*.py)
foreach(engine IN LISTS engines)
  foreach(folder IN LISTS script_folders)
    get_filename_component(name ${folder} NAME)
    name_test(scripts ${name})
    add_test(NAME ${test}/${engine}
             COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/run_scripts.py --engine=${engine}
                     ${regulus} ${folder})
  endforeach()
  foreach(file IN LISTS command_tests)
    get_filename_component(name ${file} NAME_WE)
    if((name IN_LIST run_once AND NOT engine STREQUAL threaded) OR
       (engine STREQUAL native AND NOT name IN_LIST run_natively))
      continue()
    endif()
    add_test(NAME command/${name}/${engine}
             COMMAND ${CMAKE_COMMAND} -E env REGULUS=${regulus}
                     REGULUS_TEST_ENGINE=${engine} ${python} -m unittest ${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/command)
  endforeach()
endforeach()

# These scripts have every instruction, so they are enough for the engines that differ only in what
# they count.
set(counting_engines metered profiler events)
if(TARGET native)
  list(APPEND counting_engines metered_native)
endif()
foreach(engine IN LISTS counting_engines)
  add_test(NAME scripts/instructions/${engine}
           COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/run_scripts.py --engine=${engine}
                   ${regulus} ${CMAKE_CURRENT_SOURCE_DIR}/scripts/instructions)
endforeach()

# Each compilation to native code takes longer than a whole interpreted run, so it has fewer seeds.
set(differential ${CMAKE_CURRENT_SOURCE_DIR}/differential)
set(compare ${python} ${differential}/compare_engines.py ${regulus} --jobs=1 --tries=200)
add_test(NAME differential/interpreters COMMAND ${compare} --engines=switch,threaded --seeds=0:40)
if(native IN_LIST engines)
  add_test(NAME differential/native COMMAND ${compare} --engines=switch,native --seeds=0:3)
endif()
add_test(NAME differential/driver
         COMMAND ${CMAKE_COMMAND} -E env REGULUS=${regulus} ${python} -m unittest
                 test_driver
         WORKING_DIRECTORY ${differential})

add_subdirectory(fuzz)
