/* From a job's executable code to LLVM's IR. */
#pragma once

#include "vm/tier/job.h"

#include <llvm-c/Core.h>

/* Adds the job's function of that index to `module`, with external linkage, under `symbol`. It
 * refers to no other symbol but LLVM's intrinsics and private variables. Null if it cannot be made.
 */
LLVMValueRef translate_function(LLVMModuleRef module, const Job *job, size_t index,
                                const char *symbol);
