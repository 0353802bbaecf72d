/* The module's entry: an ORC session that takes each job from IR to callable code. Everything that
 * calls LLVM runs in a shelter. */
#include "native/generate.h"
#include "native/perf_map.h"
#include "native/shelter.h"
#include "native/translate.h"
#include "vm/tier/backend.h"

#include <llvm-c/LLJIT.h>
#include <llvm-c/Object.h>
#include <llvm-c/OrcEE.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    LOG_SUMMARY = 1,
    LOG_IR,
    LOG_ASSEMBLY,
    ARENA_LIMIT = 1 << 27, /* What a call can reach on AArch64. */
};

typedef struct {
    JobFunction described;
    char symbol[24];
    size_t size; /* Zero if it has not been made. */
} Function;

struct Session {
    const Tuning *tuning;
    Arena arena;
    LLVMTargetMachineRef machine;
    LLVMOrcLLJITRef jit;
    size_t symbol_count;
    bool is_spent;

    /* The latest job. */
    const Job *job;
    LLVMContextRef context;
    LLVMModuleRef module;
    Function *functions;
    size_t function_count;
    size_t instruction_count;
    double lap_start;
    double translating; /* In milliseconds. */
    bool is_typed;
    bool has_failed;
};

static bool logs(const Session *session, uint32_t level) {
    return session->tuning->log >= level && session->tuning->report != NULL;
}

__attribute__((format(printf, 2, 3))) static void report(const Session *session, const char *format,
                                                         ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    if (logs(session, LOG_SUMMARY) && vasprintf(&text, format, arguments) >= 0) {
        session->tuning->report(text);
        free(text);
    }
    va_end(arguments);
}

/* The milliseconds of processor time since this was last called. */
static double lap(Session *session) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    double before = session->lap_start;
    session->lap_start = (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
    return session->lap_start - before;
}

static void take_error(void *context, LLVMErrorRef error) {
    Session *session = context;
    char *message = LLVMGetErrorMessage(error);
    report(session, "LLVM error: %s", message);
    LLVMDisposeErrorMessage(message);
    session->has_failed = true;
}

static bool succeeds(Session *session, LLVMErrorRef error) {
    if (error != NULL) {
        take_error(session, error);
    }
    return !session->has_failed;
}

/* Without this, LLVM prints its diagnostics and exits after an error. */
static void take_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *context) {
    if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError) {
        char *message = LLVMGetDiagInfoDescription(diagnostic);
        take_error(context, LLVMCreateStringError(message));
        LLVMDisposeMessage(message);
    }
}

static bool run_sheltered(Session *session, void (*work)(void *context)) {
    const char *problem = shelter_run(&session->arena, work, session);
    if (problem != NULL) {
        report(session, "LLVM error: %s", problem);
        session->has_failed = session->is_spent = true;
    }
    return problem == NULL;
}

/* Opening and closing */

/* It writes a job's pages and only then makes them executable. */
static LLVMOrcObjectLayerRef make_linker(void *context, LLVMOrcExecutionSessionRef execution,
                                         const char *triple) {
    return LLVMOrcCreateRTDyldObjectLinkingLayerWithSectionMemoryManager(execution);
}

static void start(void *context) {
    Session *session = context;
    session->machine = generate_machine();
    if (session->machine == NULL) {
        session->has_failed = true;
        return;
    }
    LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
    LLVMOrcLLJITBuilderSetObjectLinkingLayerCreator(builder, make_linker, NULL);
    if (!succeeds(session, LLVMOrcCreateLLJIT(&session->jit, builder))) {
        return;
    }
    LLVMOrcExecutionSessionSetErrorReporter(LLVMOrcLLJITGetExecutionSession(session->jit),
                                            take_error, session);
    /* An intrinsic may become a call of the C library. */
    LLVMOrcDefinitionGeneratorRef library;
    if (succeeds(session,
                 LLVMOrcCreateDynamicLibrarySearchGeneratorForProcess(&library, 0, NULL, NULL))) {
        LLVMOrcJITDylibAddGenerator(LLVMOrcLLJITGetMainJITDylib(session->jit), library);
    }
}

static void stop(void *context) {
    Session *session = context;
    if (session->jit != NULL) {
        succeeds(session, LLVMOrcDisposeLLJIT(session->jit));
    }
    if (session->machine != NULL) {
        LLVMDisposeTargetMachine(session->machine);
    }
}

static void session_close(Session *session) {
    run_sheltered(session, stop);
    shelter_release(&session->arena);
    free(session->functions);
    free(session);
}

static Session *session_open(const Tuning *tuning) {
    Session *session = calloc(1, sizeof *session);
    size_t size = size_max(size_min(tuning->memory, ARENA_LIMIT / 1024), 1) * 1024;
    if (session == NULL || !shelter_reserve(&session->arena, size)) {
        free(session);
        return NULL;
    }
    session->tuning = tuning;
    lap(session);
    run_sheltered(session, start);
    if (session->has_failed) {
        session_close(session);
        return NULL;
    }
    report(session, "started LLVM in %.1f ms", lap(session));
    return session;
}

/* Reading a job */

static void translate(void *context) {
    Session *session = context;
    const Job *job = session->job;
    session->functions = calloc(job->function_count + 1, sizeof *session->functions);
    session->function_count = job->function_count;
    session->context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(session->context, take_diagnostic, session);
    LLVMContextSetDiscardValueNames(session->context, !logs(session, LOG_IR));
    session->module = generate_module(session->machine, session->context);
    for (size_t index = 0; index < job->function_count; index++) {
        Function *function = &session->functions[index];
        memcpy(function->described.name, job->functions[index].name, JOB_NAME_LIMIT);
        (void)snprintf(function->symbol, sizeof function->symbol, "f%zu", session->symbol_count++);
        if (translate_function(session->module, job, index, function->symbol) == NULL) {
            report(session, "cannot translate %s", function->described.name);
            function->symbol[0] = '\0';
        }
    }
    session->instruction_count = generate_count_instructions(session->module);
}

static size_t session_read(Session *session, const Job *job) {
    free(session->functions);
    session->functions = NULL;
    session->function_count = session->instruction_count = 0;
    session->has_failed = false;
    session->job = job;
    session->is_typed = job->is_typed;
    lap(session);
    run_sheltered(session, translate);
    session->translating = lap(session);
    session->job = NULL;
    return session->instruction_count;
}

/* Compiling it */

static void show_module(Session *session) {
    if (logs(session, LOG_IR)) {
        char *text = LLVMPrintModuleToString(session->module);
        report(session, "%s", text);
        LLVMDisposeMessage(text);
    }
    if (logs(session, LOG_ASSEMBLY) && !session->has_failed) {
        LLVMModuleRef copy = LLVMCloneModule(session->module);
        LLVMMemoryBufferRef text;
        if (succeeds(session, generate_file(session->machine, copy, LLVMAssemblyFile, &text))) {
            report(session, "%.*s", (int)LLVMGetBufferSize(text), LLVMGetBufferStart(text));
            LLVMDisposeMemoryBuffer(text);
        }
        LLVMDisposeModule(copy);
    }
    lap(session);
}

static void find_sizes(Session *session, LLVMMemoryBufferRef object) {
    char *message = NULL;
    LLVMBinaryRef binary = LLVMCreateBinary(object, session->context, &message);
    LLVMDisposeMessage(message);
    if (binary == NULL) {
        return;
    }
    LLVMSymbolIteratorRef symbol = LLVMObjectFileCopySymbolIterator(binary);
    for (; !LLVMObjectFileIsSymbolIteratorAtEnd(binary, symbol); LLVMMoveToNextSymbol(symbol)) {
        const char *name = LLVMGetSymbolName(symbol);
        for (size_t index = 0; name[0] != '\0' && index < session->function_count; index++) {
            if (strcmp(name, session->functions[index].symbol) == 0) {
                session->functions[index].size = LLVMGetSymbolSize(symbol);
            }
        }
    }
    LLVMDisposeSymbolIterator(symbol);
    LLVMDisposeBinary(binary);
}

/* The linker cannot recover from finding no room. It rounds up code, constants and variables to
 * pages each, and adds stubs. */
static bool has_room(const Session *session, LLVMMemoryBufferRef object) {
    size_t most = 2 * LLVMGetBufferSize(object) + 4 * (size_t)sysconf(_SC_PAGESIZE);
    return most <= session->arena.size - session->arena.used;
}

static void link_object(Session *session, LLVMMemoryBufferRef object) {
    if (!has_room(session, object)) {
        report(session, "code memory is full, at %zu KiB", session->arena.used / 1024);
        LLVMDisposeMemoryBuffer(object);
        session->has_failed = session->is_spent = true;
        return;
    }
    find_sizes(session, object);
    LLVMOrcJITDylibRef library = LLVMOrcLLJITGetMainJITDylib(session->jit);
    succeeds(session, LLVMOrcLLJITAddObjectFile(session->jit, library, object));
    for (size_t index = 0; index < session->function_count && !session->has_failed; index++) {
        Function *function = &session->functions[index];
        LLVMOrcExecutorAddress address;
        if (function->size > 0 &&
            succeeds(session, LLVMOrcLLJITLookup(session->jit, &address, function->symbol))) {
            function->described.address = (void *)(uintptr_t)address;
        }
    }
}

static void announce(const Session *session, const Function *function) {
    const JobFunction *described = &function->described;
    report(session, "compiled %s: %s, %zu bytes", described->name, function->symbol,
           function->size);
    if (session->tuning->perf != 0 &&
        !perf_map_add(described->address, function->size, described->name)) {
        report(session, "cannot write the map for perf");
    }
}

static void compile(void *context) {
    Session *session = context;
    lap(session);
    succeeds(session, generate_optimise(session->machine, session->module, session->is_typed));
    double optimising = lap(session);
    show_module(session);
    LLVMMemoryBufferRef object;
    if (!session->has_failed) {
        LLVMErrorRef error =
            generate_file(session->machine, session->module, LLVMObjectFile, &object);
        if (succeeds(session, error)) {
            link_object(session, object);
        } else if (error == NULL) {
            LLVMDisposeMemoryBuffer(object);
        }
    }
    LLVMContextDispose(session->context);
    if (session->has_failed) {
        return;
    }
    double generating = lap(session);
    for (size_t index = 0; index < session->function_count; index++) {
        if (session->functions[index].size > 0) {
            announce(session, &session->functions[index]);
        }
    }
    report(session,
           "%zu instructions took %.1f ms to translate, %.1f to optimise and %.1f to generate",
           session->instruction_count, session->translating, optimising, generating);
}

static bool session_compile(Session *session) {
    return !session->is_spent && run_sheltered(session, compile) && !session->is_spent;
}

static void session_deliver(const Session *session, Job *job) {
    for (size_t index = 0; index < job->function_count; index++) {
        job->functions[index].address =
            session->has_failed ? NULL : session->functions[index].described.address;
    }
}

__attribute__((visibility("default"))) const Backend regulus_backend = {
    backend_stamp, session_open, session_read, session_compile, session_deliver, session_close,
};
