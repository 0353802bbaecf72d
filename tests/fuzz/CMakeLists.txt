# Every build compiles these, for the compilers and the linter to check. Only the one that
# scripts/fuzz makes has libFuzzer to link them with.
add_library(fuzz_objects OBJECT assembly.c classic.c envelope.c levelb.c module.c seeds.c thaw.c
            trial.c wording.c)
target_link_libraries(fuzz_objects PRIVATE regulus_core)
if(NOT CMAKE_C_FLAGS MATCHES -fsanitize=fuzzer)
  return()
endif()

# No fuzzer uses the engines that have hooks, which would take a third of the build's time.
file(GLOB unused ${PROJECT_SOURCE_DIR}/src/observe/*.c)
set_source_files_properties(${unused} DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES HEADER_FILE_ONLY ON)

function(add_fuzzer name mutator)
  add_executable(fuzz_${name} ${name}.c ${mutator}.c trial.c)
  target_link_libraries(fuzz_${name} PRIVATE regulus_core -fsanitize=fuzzer)
endfunction()
add_fuzzer(classic wording)
add_fuzzer(levelb wording)
add_fuzzer(assembly wording)
add_fuzzer(module envelope)
add_fuzzer(thaw envelope)

add_executable(fuzz_seeds seeds.c)
target_link_libraries(fuzz_seeds PRIVATE regulus_core)

add_custom_target(fuzzers DEPENDS fuzz_assembly fuzz_classic fuzz_levelb fuzz_module fuzz_seeds
                  fuzz_thaw)
