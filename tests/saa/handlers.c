/* Functions, subcommand handlers, RexxCallBack and nested programs. */
#include "host.h"

/* It changes its arguments, as real handlers do. */
static APIRET describe(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    char text[2000];
    int length = sprintf(text, "%s %s", name, queue);
    for (ULONG index = 0; index < count; index++) {
        char *argument = arguments[index].strptr;
        length += sprintf(text + length, " <%s>", argument != NULL ? argument : "omitted");
        if (argument != NULL) {
            memset(argument, '?', arguments[index].strlength);
        }
    }
    return put(result, text);
}

static APIRET nothing(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    result->strptr = NULL;
    RexxDeregisterFunction("once");
    return count;
}

static void test_functions(void) {
    CHECK(RexxQueryFunction("Describe") == RXFUNC_NOTREG);
    CHECK(RexxRegisterFunctionExe("Describe", describe) == RXFUNC_OK);
    CHECK(RexxRegisterFunctionExe("DESCRIBE", nothing) == RXFUNC_DEFINED);
    CHECK(RexxRegisterFunctionExe(NULL, nothing) == RXFUNC_BADTYPE);
    CHECK(RexxQueryFunction("describe") == RXFUNC_OK);
    CHECK(gives("return 'describe'(1, , '', )", "DESCRIBE SESSION <1> <omitted> <>"));
    CHECK(gives("a = copies('ab', 500); return length(describe(a)) left(a, 2)", "1019 ab"));
    CHECK(gives("return describe(); describe: return 'label'", "label"));
    CHECK(gives("r = ''; do n = 1 to 4; r = r || rxfuncquery(word('a b describe c', n)); end;"
                "return r",
                "1101"));
    CHECK(gives("return rxfuncquery('describe') rxfuncdrop('describe')", "0 0"));
    CHECK(RexxDeregisterFunction("describe") == RXFUNC_NOTREG);

    RexxRegisterFunctionExe("nothing", nothing);
    CHECK(gives("result = 1; call nothing; return symbol('result')", "LIT"));
    CHECK(start("say nothing()", NULL, NULL) == -44);
    CHECK(gives("signal on syntax; call nothing 1; syntax: return rc", "40"));
    RexxRegisterFunctionExe("once", nothing);
    CHECK(gives("call once; return rxfuncquery('once')", "1"));
    RexxRegisterFunctionExe("SysSleep", describe);
    CHECK(gives("return SysSleep(0)", "SYSSLEEP SESSION <0>"));
}

/* A command is its flags, as a digit, and then its RC. */
static APIRET obey(PRXSTRING command, PUSHORT flags, PRXSTRING result) {
    *flags = (USHORT)(command->strptr[0] - '0');
    return put(result, command->strptr + 1);
}

static void test_commands(void) {
    UCHAR area[8] = "1234567";
    UCHAR copy[8] = {0};
    USHORT flag = 0;
    CHECK(RexxRegisterSubcomExe("Host", obey, area) == RXSUBCOM_OK);
    CHECK(RexxRegisterSubcomExe("HOST", obey, NULL) == RXSUBCOM_NOTREG);
    CHECK(RexxQuerySubcom("host", NULL, &flag, copy) == RXSUBCOM_OK && flag == RXSUBCOM_ISREG);
    CHECK(memcmp(area, copy, sizeof area) == 0);
    CHECK(gives("'0done'; return rc", "done"));
    CHECK(gives("'0'; return rc", "0"));
    CHECK(gives("0 || copies('x', 999); return length(rc)", "999"));
    CHECK(gives("trace off; signal on error; '17'; exit; error: return rc condition('D')", "7 17"));
    CHECK(gives("address system; address host '05'; return rc address()", "5 SYSTEM"));
    if (is_regulus()) {
        CHECK(gives("trace off; signal on failure; '2-1'; exit; failure: return rc", "-1"));
    }
    CHECK(RexxDeregisterSubcom("host", NULL) == RXSUBCOM_OK);
    CHECK(RexxQuerySubcom("host", NULL, &flag, NULL) == RXSUBCOM_NOTREG && flag == 0);
    CHECK(RexxDeregisterSubcom("host", NULL) == RXSUBCOM_NOTREG);
}

static APIRET back(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    LONG code =
        (LONG)RexxCallBack(arguments[0].strptr, (LONG)count - 1, arguments + 1, NULL, result);
    if (code != RX_CB_OK) {
        char text[32];
        (void)sprintf(text, "code %ld", code);
        *result = (RXSTRING){0};
        put(result, text);
    }
    return 0;
}

static void test_call_back(void) {
    RexxRegisterFunctionExe("back", back);
    CHECK(gives("n = 1; return back('add', 2, 3) n; add: n = 9; return arg(1) + arg(2)", "5 9"));
    CHECK(gives("return back('down', 5); down: procedure; if arg(1) = 0 then return 0;"
                "return arg(1) + back('down', arg(1) - 1)",
                "15"));
    CHECK(gives("return back('absent')", "code 8"));
    if (is_regulus()) {
        CHECK(gives("return back('bad'); bad: return 1 / 0", "code -42"));
        CHECK(gives("return back('bad'); bad: return absent()", "code -43"));
        CHECK(RexxCallBack("add", 0, NULL, NULL, NULL) == RX_CB_NOTSTARTED);
    }
}

static APIRET nest(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    return start(arguments[0].strptr, NULL, result) != 0;
}

static APIRET sink(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    static LONG innermost;
    LONG error = start("return sink()", NULL, NULL);
    innermost = innermost != 0 ? innermost : error;
    return put(result, innermost == -11 ? "too deep" : "");
}

static void test_nesting(void) {
    RexxRegisterFunctionExe("nest", nest);
    CHECK(gives("a = 1; return nest('b = a; a = 2; return b nest(\"return a\")') a", "A A 1"));
    if (is_regulus()) {
        RexxRegisterFunctionExe("sink", sink);
        CHECK(gives("return sink()", "too deep"));
        CHECK(ReginaCleanup() == 1 && RexxQueryFunction("nest") == RXFUNC_NOTREG);
        CHECK(ReginaCleanup() == 0);
    }
}

int main(void) {
    test_functions();
    test_commands();
    test_call_back();
    test_nesting();
}
