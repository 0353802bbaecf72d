# Sets `regulus` to a file that runs the command here, whatever machine that was built for. Tests
# know a cross build by its script `emulate`, which runs any of its programs.

if(CMAKE_CROSSCOMPILING_EMULATOR)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/emulate
       CONTENT "#!/bin/sh\nexec '${emulator}' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(regulus ${PROJECT_BINARY_DIR}/regulus-emulated)
  set(launcher ${CMAKE_CURRENT_LIST_DIR}/launcher.c)
  add_custom_command(OUTPUT ${regulus} DEPENDS ${launcher}
                     COMMAND cc -D_GNU_SOURCE -o ${regulus} ${launcher} VERBATIM)
  add_custom_target(launcher ALL DEPENDS ${regulus})
else()
  set(regulus $<TARGET_FILE:regulus>)
  add_executable(launcher EXCLUDE_FROM_ALL cross/launcher.c) # For clang-tidy.
endif()

add_executable(traveller cross/traveller.c)
target_link_libraries(traveller PRIVATE regulus_core)

# `scripts/cross exchange` runs this with three machines and every script.
add_test(NAME cross/exchange
         COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/exchange.py ${PROJECT_BINARY_DIR}
                 ${PROJECT_BINARY_DIR} --folders stems typed_collections typed_reflection)
