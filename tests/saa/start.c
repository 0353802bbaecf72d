/* RexxStart: where a program comes from, what it is given and what it gives back. */
#include "host.h"

static LONG start_instore(RXSTRING instore[2], const char *argument, PRXSTRING result) {
    return (LONG)RexxStart(1, &STRING(argument), "test", instore, "HOST", RXCOMMAND, NULL, NULL,
                           result);
}

static void test_arguments(void) {
    RXSTRING arguments[] = {{3, "a\0b"}, {0}, STRING("")};
    RXSTRING instore[2] = {STRING("return arg() c2x(arg(1)) arg(2, 'O') arg(3, 'E')")};
    RXSTRING result = {0};
    SHORT code = 0;
    CHECK(RexxStart(3, arguments, "test", instore, NULL, RXFUNCTION, NULL, &code, &result) == 0);
    CHECK(was(result, "3 610062 1 1") && code == 3);
    CHECK(RexxStart(3, arguments, "test", instore, NULL, RXCOMMAND, NULL, NULL, NULL) ==
          RX_START_TOOMANYP);
    CHECK(RexxStart(-1, NULL, "test", instore, NULL, RXCOMMAND, NULL, NULL, NULL) ==
          RXFUNC_BADTYPE);
    CHECK(RexxStart(0, NULL, NULL, instore, NULL, RXCOMMAND, NULL, NULL, NULL) == RXFUNC_BADTYPE);
    CHECK(RexxStart(0, NULL, "test", instore, NULL, 3, NULL, NULL, NULL) == RXFUNC_BADTYPE);
    RexxFreeMemory(instore[1].strptr);
}

static bool describes_itself(const char *environment, LONG type, const char *expected) {
    RXSTRING instore[2] = {STRING("parse source it; return it address()")};
    RXSTRING result = {0};
    CHECK(RexxStart(0, NULL, "macro.EDIT", instore, environment, type, NULL, NULL, &result) == 0);
    RexxFreeMemory(instore[1].strptr);
    return was(result, expected);
}

static void test_call_types(void) {
    CHECK(describes_itself("ONE", RXCOMMAND, "UNIX COMMAND macro.EDIT ONE"));
    CHECK(describes_itself("TWO", RXSUBROUTINE, "UNIX SUBROUTINE macro.EDIT TWO"));
    CHECK(describes_itself(NULL, RXFUNCTION, "UNIX FUNCTION macro.EDIT EDIT"));
}

static void test_results(void) {
    char buffer[4];
    RXSTRING result = {sizeof buffer, buffer};
    CHECK(start("return 'abc'", NULL, &result) == 0 && result.strptr == buffer);
    CHECK(is(result, "abc") && buffer[3] == '\0');
    result = (RXSTRING){sizeof buffer, buffer};
    CHECK(start("return 'abcd'", NULL, &result) == 0 && result.strptr != buffer);
    CHECK(is(result, "abcd"));
    RexxFreeMemory(result.strptr);
    result = (RXSTRING){sizeof buffer, buffer};
    CHECK(start("exit", NULL, &result) == 0 && RXNULLSTRING(result));
    CHECK(start("return 1 + 'a'", NULL, &result) == -41 && RXNULLSTRING(result));
    CHECK(start("say 'a", NULL, &result) == -6);
    CHECK(!is_regulus() || start("", NULL, NULL) == 0);
}

static void test_images(void) {
    RXSTRING instore[2] = {STRING("return arg(1) * 2")};
    RXSTRING result = {0};
    CHECK(start_instore(instore, "//T", &result) == 0 && RXVALIDSTRING(instore[1]));
    CHECK(RXNULLSTRING(result));
    CHECK(start_instore(instore, "21", &result) == 0 && was(result, "42"));
    if (is_regulus()) {
        CHECK(ReginaCleanup() == 1);
        instore[0] = result = (RXSTRING){0};
        CHECK(start_instore(instore, "4", &result) == 0 && was(result, "8"));
        instore[1].strptr[instore[1].strlength / 2] ^= 1;
        CHECK(start_instore(instore, "4", NULL) == -3);
        RXSTRING foreign[2] = {STRING("return 5"), STRING("Regina's Internal Format")};
        result = (RXSTRING){0};
        CHECK(start_instore(foreign, "", &result) == 0 && was(result, "5"));
        foreign[0] = (RXSTRING){0};
        CHECK(start_instore(foreign, "", NULL) == -3);
    }
    RexxFreeMemory(instore[1].strptr);
}

static SHORT code_of_file(const char *name) {
    SHORT code = 0;
    LONG error = (LONG)RexxStart(0, NULL, name, NULL, NULL, RXCOMMAND, NULL, &code, NULL);
    return (SHORT)(error != 0 ? error : code);
}

static void test_files(void) {
    char folder[] = "saa-XXXXXX";
    enter_new_folder(folder);
    write_file("macro.rexx", "return 1");
    CHECK(code_of_file("./macro.rexx") == 1);
    write_file("macro.rexx", "return 2");
    CHECK(code_of_file("./macro.rexx") == 2 && code_of_file("./macro") == 2);
    CHECK(remove("macro.rexx") == 0 && code_of_file("./macro.rexx") == -3);
    leave_folder(folder);
}

static void test_more_programs_than_are_kept(void) {
    for (int round = 0; round < 300; round++) {
        char source[32];
        (void)snprintf(source, sizeof source, "return %d", round % 100);
        CHECK(gives(source, source + strlen("return ")));
    }
}

static void test_grants(void) {
    CHECK(gives("address system 'exit 3'; return rc", "3"));
    CHECK(gives("call value 'SAA_TEST', 'set', 'ENVIRONMENT'; "
                "return value('SAA_TEST', , 'ENVIRONMENT')",
                "set"));
    const char *setting = getenv("SAA_TEST");
    CHECK(setting != NULL && strcmp(setting, "set") == 0);
    RXSTRING instore[2] = {STRING("call rxfuncadd 'a', 'b', 'c'")};
    CHECK((LONG)RexxStart(0, NULL, "test", instore, NULL, RXCOMMAND | RXRESTRICTED, NULL, NULL,
                          NULL) < 0);
    RexxFreeMemory(instore[1].strptr);
}

static void test_version(void) {
    RXSTRING version = {0};
    CHECK(ReginaVersion(NULL) == 0x306 && ReginaVersion(&version) == 0x306);
    CHECK(gives("parse version it; return it", version.strptr));
    CHECK(RexxFreeMemory(version.strptr) == 0 && RexxFreeMemory(NULL) != 0);
    char buffer[] = "........";
    ReginaVersion(&(RXSTRING){4, buffer});
    CHECK(strcmp(buffer, "REXX....") == 0);
}

int main(int count, char **words) {
    CHECK(is_regulus() == (count == 1));
    test_arguments();
    test_call_types();
    test_results();
    test_images();
    test_files();
    test_more_programs_than_are_kept();
    test_version();
    test_grants();
}
