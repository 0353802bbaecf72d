# What makes every machine give the same results.

# Both are already so on x86-64. A fused multiply-add would round once where that rounds twice.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_compile_options(-ffp-contract=off -fsigned-char)
endif()
