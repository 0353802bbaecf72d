# Tests are found by their place, so adding one needs no change here.
#
#   unit/NAME.c             a program linked with the core library
#   unit/embed_NAME.c       one that has only regulus.h and the shared library
#   scripts/FEATURE/*.rexx  scripts with their expectations in comments, as are *.crexx; see
#                           run_scripts.py
#   command/test_NAME.py    tests of the command that need pipes, signals or odd bytes

set(engines switch threaded)

# These are slow, and about nothing that the choice of engine changes.
set(run_once test_install test_profile test_round_trip)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
foreach(source IN LISTS unit_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(unit_${name} ${source})
  if(name MATCHES ^embed_)
    target_link_libraries(unit_${name} PRIVATE regulus_shared Threads::Threads)
  else()
    target_link_libraries(unit_${name} PRIVATE regulus_core)
  endif()
  add_test(NAME unit/${name} COMMAND unit_${name})
endforeach()

# Building the product needs no Python. Without it, the tests below fail rather than vanish.
set(python python3 -B)

file(GLOB script_folders CONFIGURE_DEPENDS scripts/*)
file(GLOB command_tests CONFIGURE_DEPENDS command/test_*.py)
foreach(engine IN LISTS engines)
  foreach(folder IN LISTS script_folders)
    get_filename_component(name ${folder} NAME)
    add_test(NAME scripts/${name}/${engine}
             COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/run_scripts.py --engine=${engine}
                     $<TARGET_FILE:regulus> ${folder})
  endforeach()
  foreach(file IN LISTS command_tests)
    get_filename_component(name ${file} NAME_WE)
    if(name IN_LIST run_once AND NOT engine STREQUAL threaded)
      continue()
    endif()
    add_test(NAME command/${name}/${engine}
             COMMAND ${CMAKE_COMMAND} -E env REGULUS=$<TARGET_FILE:regulus>
                     REGULUS_TEST_ENGINE=${engine} ${python} -m unittest ${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/command)
  endforeach()
endforeach()
