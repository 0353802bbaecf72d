/* System exits. */
#include "host.h"

static char journal[4000];
static LONG outcome = RXEXIT_HANDLED;

static void note(const char *what, RXSTRING text) {
    size_t length = strlen(journal);
    (void)snprintf(journal + length, sizeof journal - length, "%s<%.*s>", what, (int)text.strlength,
                   text.strptr);
}

static bool noted(const char *expected) {
    bool matches = was((RXSTRING){strlen(journal), strdup(journal)}, expected);
    journal[0] = '\0';
    return matches;
}

static void set(const char *name, const char *value) {
    SHVBLOCK request = {NULL, STRING(name), STRING(value), .shvcode = RXSHV_SYSET};
    CHECK(RexxVariablePool(&request) <= RXSHV_NEWV);
}

static void serve_terminal(LONG subfunction, PRXSTRING string) {
    static int pauses;
    if (subfunction == RXSIOSAY) {
        note("say", *string);
        for (int index = 0; index < 2000; index++) {
            char name[16];
            (void)sprintf(name, "said%d", index);
            set(name, "yes");
        }
    } else if (subfunction == RXSIOTRC) {
        note("trace", *string);
    } else {
        put(string, subfunction == RXSIOTRD ? "typed" : (pauses++ == 0 ? "a = 7; trace off" : ""));
    }
}

static LONG serve_function(RXFNCCAL_PARM *call) {
    const char *name = (const char *)call->rxfnc_name;
    call->rxfnc_flags.rxfferr = strcmp(name, "WRONG") == 0;
    call->rxfnc_flags.rxffnfnd = strcmp(name, "ABSENT") == 0;
    note(call->rxfnc_flags.rxffsub ? "call" : "function",
         (RXSTRING){call->rxfnc_namel, (char *)name});
    put(&call->rxfnc_retc, call->rxfnc_argc > 0 ? call->rxfnc_argv[0].strptr : "none");
    return outcome;
}

static LONG serve_command(RXCMDHST_PARM *command) {
    note((const char *)command->rxcmd_address, command->rxcmd_command);
    command->rxcmd_flags.rxfcerr = is(command->rxcmd_command, "bad");
    put(&command->rxcmd_retc, "12");
    return outcome;
}

static void serve_environment(LONG subfunction, PRXSTRING strings) {
    if (subfunction == RXENVGET) {
        put(&strings[1], is(strings[0], "NAME") ? "value" : "");
    } else if (subfunction == RXCWDGET) {
        put(&strings[0], "/elsewhere");
    } else {
        note(subfunction == RXENVSET ? strings[0].strptr : "folder",
             strings[subfunction == RXENVSET]);
    }
}

static LONG serve(LONG function, LONG subfunction, PEXIT parameters) {
    if (function == RXFNC || function == RXCMD) {
        return function == RXFNC ? serve_function((void *)parameters)
                                 : serve_command((void *)parameters);
    }
    if (function == RXSIO) {
        serve_terminal(subfunction, (void *)parameters);
    } else if (function == RXENV) {
        serve_environment(subfunction, (void *)parameters);
    } else if (function == RXINI) {
        set("given", "early");
    } else {
        SHVBLOCK request = {NULL, STRING("LEFT"), .shvcode = RXSHV_FETCH};
        RexxVariablePool(&request);
        note("end", request.shvvalue);
        RexxFreeMemory(request.shvvalue.strptr);
    }
    return outcome;
}

#define EXIT(function) ((RXSYSEXIT[]){{"exit", function}, {NULL, RXENDLST}})

static void test_terminal(void) {
    CHECK(
        gives_with(EXIT(RXSIO), "a = 1; say 'x' || '0a'x || 'y'; say; return a said1999", "1 yes"));
    CHECK(noted("say<x\ny>say<>"));
    CHECK(
        gives_with(EXIT(RXSIO), "queue 'first'; parse pull a; pull b; return a b", "first TYPED"));
    CHECK(gives_with(EXIT(RXSIO), "trace a\nreturn 1", "1"));
    CHECK(strstr(journal, "trace<") == journal && strstr(journal, "2 *-* return 1>") != NULL);
    CHECK(gives_with(EXIT(RXSIO), "trace ?a\na = 1\nreturn a", "7"));
    CHECK(start("say 1 / 0", EXIT(RXSIO), NULL) == -42);
    CHECK(strstr(journal, "trace<Error 42 running") != NULL && strchr(journal, '\n') == NULL);
    if (is_regulus()) {
        CHECK(start("say 'a", EXIT(RXSIO), NULL) == -6 && strstr(journal, "<Error 6 ") != NULL);
    }
    journal[0] = '\0';
}

static void test_start_and_end(void) {
    CHECK(gives_with(EXIT(RXINI), "return given", "early"));
    CHECK(gives_with(EXIT(RXTER), "left = 'over'; return 1", "1") && noted("end<over>"));
}

static APIRET registered(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue,
                         PRXSTRING result) {
    return put(result, "registered");
}

static void test_functions(void) {
    RexxRegisterFunctionExe("known", registered);
    CHECK(gives_with(EXIT(RXFNC), "call any; return result known(1) length('')", "none 1 0"));
    CHECK(noted("call<ANY>function<KNOWN>"));
    CHECK(gives_with(EXIT(RXFNC), "return rxfuncquery('other')", "1") && noted(""));
    CHECK(start("call wrong", EXIT(RXFNC), NULL) == -40);
    CHECK(start("call absent", EXIT(RXFNC), NULL) == -43);
    outcome = RXEXIT_NOT_HANDLED;
    CHECK(gives_with(EXIT(RXFNC), "return known()", "registered"));
    outcome = RXEXIT_RAISE_ERROR;
    CHECK(start("call known", EXIT(RXFNC), NULL) == -48);
    outcome = RXEXIT_HANDLED;
    journal[0] = '\0';
}

static void test_commands(void) {
    CHECK(gives_with(EXIT(RXCMD), "'good'; return rc", "12") && noted("HOST<good>"));
    CHECK(
        gives_with(EXIT(RXCMD), "trace off; signal on error; 'bad'; exit; error: return rc", "12"));
    journal[0] = '\0';
}

static void test_environment(void) {
    CHECK(gives_with(EXIT(RXENV), "return value('NAME', 'new', 'ENVIRONMENT')", "value"));
    CHECK(noted("NAME<new>") && getenv("NAME") == NULL);
    if (is_regulus()) {
        CHECK(gives_with(EXIT(RXENV), "return directory('there') getenv('NAME')",
                         "/elsewhere value"));
        CHECK(noted("folder<there>"));
        CHECK(start("call putenv 'NAME'", EXIT(RXENV), NULL) == 0 && noted("NAME<>"));
        outcome = RXEXIT_RAISE_ERROR;
        CHECK(start("call putenv 'NAME=1'", EXIT(RXENV), NULL) == -48);
        CHECK(start("nop", EXIT(RXINI), NULL) == -48 && start("say", EXIT(RXSIO), NULL) == -48);
    }
}

int main(void) {
    USHORT flag = 0;
    CHECK(RexxRegisterExitExe("Exit", serve, NULL) == RXEXIT_OK);
    CHECK(RexxQueryExit("EXIT", NULL, &flag, NULL) == RXEXIT_OK && flag == RXEXIT_ISREG);
    test_terminal();
    test_start_and_end();
    test_functions();
    test_commands();
    test_environment();
    CHECK(start("nop", EXIT(RXMSQ), NULL) == RX_START_BADP);
    CHECK(start("nop", EXIT(RXHLT), NULL) == RX_START_BADP);
    CHECK(start("nop", EXIT(RXTRC), NULL) == RX_START_BADP);
    CHECK(start("nop", EXIT(-1), NULL) == RX_START_BADP);
    CHECK(RexxDeregisterExit("exit", NULL) == RXEXIT_OK);
    CHECK(gives_with(EXIT(RXINI), "return given", "GIVEN"));
}
