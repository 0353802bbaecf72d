/* Handlers that a host or its program loads from a shared library. */
#include "host.h"

static void test_functions(void) {
    CHECK(RexxRegisterFunctionDll("load", "absent", "sample_load") == RXFUNC_MODNOTFND);
    CHECK(RexxRegisterFunctionDll("load", "sample", "absent") == RXFUNC_ENTNOTFND);
    CHECK(RexxRegisterFunctionDll("load", "sample", NULL) == RXFUNC_BADTYPE);
    CHECK(RexxRegisterFunctionDll("load", "sample", "sample_load") == RXFUNC_OK);
    CHECK(gives("return load() assign('a', 1) a", "loaded set 1"));
    CHECK(gives("return rxfuncadd('again', 'sample', 'sample_load') again()", "0 loaded"));
    CHECK(RexxQueryFunction("again") == RXFUNC_OK && RexxQueryFunction("assign") == RXFUNC_OK);
}

static APIRET own(PRXSTRING command, PUSHORT flags, PRXSTRING result) {
    return put(result, "own");
}

static void test_commands(void) {
    USHORT flag = 0;
    CHECK(RexxRegisterSubcomExe("host", own, NULL) == RXSUBCOM_OK);
    CHECK(RexxRegisterSubcomDll("host", "absent", "a", NULL, 0) == RXSUBCOM_LOADERR);
    CHECK(RexxRegisterSubcomDll("host", "sample", "sample_command", NULL, 2) == RXSUBCOM_BADTYPE);
    CHECK(RexxRegisterSubcomDll("host", "sample", "sample_command", NULL, 0) == RXSUBCOM_DUP);
    CHECK(RexxQuerySubcom("host", "sample", &flag, NULL) == RXSUBCOM_OK);
    CHECK(gives("'hello'; return rc", "obeyed"));
    CHECK(RexxDeregisterSubcom("host", "other") == RXSUBCOM_NOTREG);
    CHECK(RexxDeregisterSubcom("host", "sample") == RXSUBCOM_OK);
    CHECK(gives("'hello'; return rc", "own"));
}

static void test_exits(void) {
    RXSYSEXIT exits[] = {{"exit", RXINI}, {NULL, RXENDLST}};
    CHECK(RexxRegisterExitDll("exit", "sample", "sample_exit", NULL, RXEXIT_NONDROP) == RXEXIT_OK);
    CHECK(gives_with(exits, "return given", "by the package"));
}

int main(void) {
    test_functions();
    test_commands();
    test_exits();
}
