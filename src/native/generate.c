/* The passes, and the settings of the code generator. */
#include "native/generate.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Config/llvm-config.h>
#include <pthread.h>
#include <string.h>

#if LLVM_VERSION_MAJOR >= 18
#define COMBINE "instcombine<no-verify-fixpoint>"
#else
#define COMBINE "instcombine"
#endif

/* The IR is in SSA form already, and inner loops have been peeled. What is left is to remove loads
 * and guards that repeat. In Classic code the translator has found most of those, and time is
 * dearer. */
static const char classic_passes[] = "function(early-cse<memssa>,simplifycfg,adce)";
static const char typed_passes[] =
    "function(early-cse<memssa>," COMBINE ",simplifycfg,gvn,"
    "correlated-propagation," COMBINE ",simplifycfg,loop-mssa(licm),adce)";

/* Each turns off a pass that takes time and finds next to nothing in guarded scalar code. They
 * reach only the module's own copy of LLVM, which passes over any that it does not know. */
static const char *const settings[] = {
    "regulus",
    "-disable-lsr",
    "-disable-machine-licm",
    "-disable-postra-machine-licm",
    "-disable-postra-machine-sink",
    "-disable-constant-hoisting",
    "-disable-mergeicmps",
    "-disable-post-ra",
    "-enable-misched=0",
    "-enable-tail-merge=0",
    "-combiner-store-merging=0",
#ifdef __x86_64__
    "-disable-early-ifcvt",
    "-disable-x86-domain-reassignment",
    "-disable-x86-lea-opt",
    "-x86-machine-combiner=0",
#endif
};

static void start_llvm(void) {
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
    LLVMParseCommandLineOptions(COUNT_OF(settings), settings, "");
}

LLVMTargetMachineRef generate_machine(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_llvm);
    LLVMTargetRef target;
    if (LLVMGetTargetFromTriple(LLVM_HOST_TRIPLE, &target, NULL)) {
        return NULL;
    }
    char *processor = LLVMGetHostCPUName();
    char *features = LLVMGetHostCPUFeatures();
    LLVMTargetMachineRef machine =
        LLVMCreateTargetMachine(target, LLVM_HOST_TRIPLE, processor, features, LLVMCodeGenLevelLess,
                                LLVMRelocPIC, LLVMCodeModelSmall);
    LLVMDisposeMessage(processor);
    LLVMDisposeMessage(features);
    return machine;
}

LLVMModuleRef generate_module(LLVMTargetMachineRef machine, LLVMContextRef context) {
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("job", context);
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
    LLVMSetModuleDataLayout(module, layout);
    LLVMDisposeTargetData(layout);
    LLVMSetTarget(module, LLVM_HOST_TRIPLE);
    return module;
}

size_t generate_count_instructions(LLVMModuleRef module) {
    size_t count = 0;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function != NULL;
         function = LLVMGetNextFunction(function)) {
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block != NULL;
             block = LLVMGetNextBasicBlock(block)) {
            for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); instruction != NULL;
                 instruction = LLVMGetNextInstruction(instruction)) {
                count++;
            }
        }
    }
    return count;
}

static LLVMErrorRef take_message(bool has_failed, char *message) {
    LLVMErrorRef error = has_failed ? LLVMCreateStringError(message) : NULL;
    LLVMDisposeMessage(message);
    return error;
}

/* Errors leave by longjmp, so there need be no tables to unwind with. Hidden functions call each
 * other directly. */
static void mark_functions(LLVMModuleRef module) {
    unsigned kind = LLVMGetEnumAttributeKindForName("nounwind", strlen("nounwind"));
    LLVMAttributeRef attribute = LLVMCreateEnumAttribute(LLVMGetModuleContext(module), kind, 0);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function != NULL;
         function = LLVMGetNextFunction(function)) {
        if (!LLVMIsDeclaration(function)) {
            LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute);
            if (LLVMGetLinkage(function) == LLVMExternalLinkage) {
                LLVMSetVisibility(function, LLVMHiddenVisibility);
            }
        }
    }
}

LLVMErrorRef generate_optimise(LLVMTargetMachineRef machine, LLVMModuleRef module, bool is_typed) {
#ifndef NDEBUG
    char *message = NULL;
    bool is_wrong = LLVMVerifyModule(module, LLVMReturnStatusAction, &message);
    LLVMErrorRef wrong = take_message(is_wrong, message);
    if (wrong != NULL) {
        return wrong;
    }
#endif
    mark_functions(module);
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error =
        LLVMRunPasses(module, is_typed ? typed_passes : classic_passes, machine, options);
    LLVMDisposePassBuilderOptions(options);
    return error;
}

LLVMErrorRef generate_file(LLVMTargetMachineRef machine, LLVMModuleRef module,
                           LLVMCodeGenFileType type, LLVMMemoryBufferRef *output) {
    char *message = NULL;
    bool has_failed = LLVMTargetMachineEmitToMemoryBuffer(machine, module, type, &message, output);
    if (has_failed) {
        LLVMDisposeMemoryBuffer(*output);
    }
    return take_message(has_failed, message);
}
