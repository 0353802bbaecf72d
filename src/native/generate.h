/* From LLVM's IR to an object file for this processor. */
#pragma once

#include "base/attributes.h"

#include <llvm-c/Error.h>
#include <llvm-c/TargetMachine.h>

/* Null if LLVM does not know the processor. */
LLVMTargetMachineRef generate_machine(void);

/* An empty module that suits the machine. */
LLVMModuleRef generate_module(LLVMTargetMachineRef machine, LLVMContextRef context);

size_t generate_count_instructions(LLVMModuleRef module);

LLVMErrorRef generate_optimise(LLVMTargetMachineRef machine, LLVMModuleRef module, bool is_typed);

/* The module is of no use afterwards. `output` is handed over. */
LLVMErrorRef generate_file(LLVMTargetMachineRef machine, LLVMModuleRef module,
                           LLVMCodeGenFileType type, LLVMMemoryBufferRef *output);
