/* Every fault through the SAA interface. A call succeeds, or gives a code for the fault and
 * succeeds when it is made again. */
#include "fault_sweep.h"

#define INCL_REXXSAA
#include "rexxsaa.h"

#include <sys/mman.h>

#define STRING(text) ((RXSTRING){strlen(text), (char *)(text)})

static const char long_text[] = "a string that is too long to be held in one word";

static char told[SWEEP_TEXT_LIMIT]; /* Through the exit for errors. */

/* Makes the call, and again if it gives `for_memory` or `for_file` when that is what failed. */
#define CALL(call, for_memory, for_file)                                                           \
    do {                                                                                           \
        LONG code = (LONG)(call);                                                                  \
        if (code == (sweeps.kind == INJECT_ALLOCATION ? (for_memory) : (for_file)) && code != 0) { \
            sweep_blame(strerror(injection_kinds[sweeps.kind].problem));                           \
            code = (LONG)(call);                                                                   \
        }                                                                                          \
        EXPECT(code == 0, #call);                                                                  \
    } while (false)

static void expect_text(RXSTRING string, const char *text) {
    EXPECT(string.strptr != NULL && strcmp(string.strptr, text) == 0,
           string.strptr != NULL ? string.strptr : "(no value)");
    RexxFreeMemory(string.strptr);
}

static LONG take_report(LONG function, LONG subfunction, PEXIT parameters) {
    if (subfunction != RXSIOTRC) {
        return RXEXIT_NOT_HANDLED;
    }
    RXSTRING line = ((RXSIOTRC_PARM *)parameters)->rxsio_string;
    size_t length = strlen(told);
    snprintf(told + length, sizeof told - length, "%.*s\n", (int)line.strlength, line.strptr);
    return RXEXIT_HANDLED;
}

static void ask_pool(UCHAR action, const char *name, const char *text) {
    bool sets = action == RXSHV_SYSET;
    SHVBLOCK request = {.shvname = STRING(name), .shvcode = action};
    request.shvvalue = sets ? STRING(text) : (RXSTRING){0};
    CALL(RexxVariablePool(&request) & ~RXSHV_NEWV, RXSHV_MEMFL, 0);
    if (!sets) {
        expect_text(request.shvvalue, text);
    }
}

static APIRET visit(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    EXPECT(queue != NULL && strcmp(queue, "SESSION") == 0, "the queue has no name");
    ask_pool(RXSHV_PRIV, "PARM.1", long_text);
    ask_pool(RXSHV_SYSET, "given.1", long_text);
    ask_pool(RXSHV_SYFET, "given.1", long_text);
    RXSTRING answer = {0};
    CALL(RexxCallBack("twice", 1, arguments, NULL, &answer), -5, 0);
    *result = answer;
    return 0;
}

/* A report that there is no memory to collect goes to the standard error stream instead. */
static LONG start_once(const char *name, const char *source, PRXSTRING result) {
    RXSYSEXIT exits[] = {{"REPORTS", RXSIO}, {NULL, RXENDLST}};
    RXSTRING instore[2] = {source != NULL ? STRING(source) : (RXSTRING){0}};
    int saved = dup(STDERR_FILENO);
    int capture = memfd_create("errors", 0);
    CHECK(dup2(capture, STDERR_FILENO) >= 0);
    told[0] = '\0';
    LONG code = (LONG)RexxStart(1, &STRING(long_text), name, source != NULL ? instore : NULL, NULL,
                                RXFUNCTION, exits, NULL, result);
    CHECK(dup2(saved, STDERR_FILENO) >= 0);
    char *end = strchr(told, '\0');
    ssize_t count = NEXT_LARGE(pread)(capture, end, sizeof told - 1 - (size_t)(end - told), 0);
    end[count > 0 ? count : 0] = '\0';
    NEXT(close)(capture);
    NEXT(close)(saved);
    RexxFreeMemory(instore[1].strptr);
    return code;
}

/* With no source, the name is a file's. */
static void start(const char *name, const char *source, const char *expected) {
    RXSTRING result = {0};
    LONG code = start_once(name, source, &result);
    if (code != 0) {
        sweep_blame(code == RX_DIDNT_START ? "not enough memory" : told);
        start_once(name, source, &result);
    }
    expect_text(result, expected);
}

static void register_exit(void) {
    CALL(RexxRegisterExitExe("REPORTS", take_report, NULL), RXEXIT_NOEMEM, 0);
}

static void run_with_handlers(void *context) {
    register_exit();
    CALL(RexxRegisterFunctionExe("VISIT", visit), RXFUNC_NOMEM, 0);
    start("test", "return visit(left(arg(1), 8)) length(given.1); twice: return arg(1) arg(1)",
          "a string a string 48");
    ReginaCleanup();
}

static void use_queues(void *context) {
    char name[32];
    RXSTRING line = {0};
    CALL(RexxCreateQueue(name, sizeof name, "another_queue", NULL), RXQUEUE_MEMFAIL, 0);
    CALL(RexxAddQueue(name, &STRING(long_text), RXQUEUE_FIFO), RXQUEUE_MEMFAIL, 0);
    /* A line that cannot be handed over is put back, which takes memory too. */
    bool may_lose_line = injection->persists;
    ULONG code = RexxPullQueue(name, &line, NULL, RXQUEUE_NOWAIT);
    if (code == RXQUEUE_MEMFAIL) {
        sweep_blame_memory();
        code = RexxPullQueue(name, &line, NULL, RXQUEUE_NOWAIT);
    }
    if (code != RXQUEUE_EMPTY || !may_lose_line) {
        expect_text(line, long_text);
    }
    ReginaCleanup();
}

static void use_macros(void *context) {
    static const char old[] = "the macros that were saved before";
    char now[SWEEP_TEXT_LIMIT];
    sweep_put_file("last.rexx", "return word(arg(1), words(arg(1)))");
    sweep_put_file("macros", old);
    register_exit();
    start("./last.rexx", NULL, "word");
    CALL(RexxAddMacro("FINAL", "./last.rexx", RXMACRO_SEARCH_BEFORE), RXMACRO_NO_STORAGE,
         RXMACRO_SOURCE_NOT_FOUND);
    if (RexxSaveMacroSpace(0, NULL, "macros") != RXMACRO_OK) {
        sweep_blame(strerror(injection_kinds[sweeps.kind].problem));
        sweep_get_file("macros", now);
        EXPECT(strcmp(now, old) == 0, "the old file was damaged");
        CHECK(RexxSaveMacroSpace(0, NULL, "macros") == RXMACRO_OK);
    }
    CALL(RexxClearMacroSpace(), RXMACRO_NO_STORAGE, 0);
    CALL(RexxLoadMacroSpace(0, NULL, "macros"), RXMACRO_NO_STORAGE, RXMACRO_FILE_ERROR);
    start("test", "return final(arg(1))", "word");
    ReginaCleanup();
}

int main(int count, char **words) {
    sweep_begin(words);
    sweep("use", "handlers", run_with_handlers, NULL);
    sweep("use", "queues", use_queues, NULL);
    sweep("use", "macros", use_macros, NULL);
    return sweep_end();
}
