/* The macro space. Regina has its functions, but they do nothing. */
#include "host.h"

static USHORT position_of(char *name) {
    USHORT position = 9;
    APIRET code = RexxQueryMacro(name, &position);
    CHECK(code == (position != 0 ? RXMACRO_OK : RXMACRO_NOT_FOUND));
    return position;
}

static void add(char *name, const char *source, ULONG position) {
    write_file("source.rexx", source);
    CHECK(RexxAddMacro(name, "source.rexx", position) == RXMACRO_OK && remove("source.rexx") == 0);
}

static void test_calls(void) {
    add("Which", "return 'old'", RXMACRO_SEARCH_AFTER);
    add("which", "parse source . type .; return type arg(1)", RXMACRO_SEARCH_BEFORE);
    write_file("which.rexx", "return 'file'");
    CHECK(gives("call which 1; return result which(2)", "SUBROUTINE 1 FUNCTION 2"));
    CHECK(RexxReorderMacro("WHICH", RXMACRO_SEARCH_AFTER) == RXMACRO_OK);
    CHECK(gives("return which()", "file") && remove("which.rexx") == 0);
    CHECK(gives("return which(3)", "FUNCTION 3"));

    RXSTRING result = {0};
    CHECK(RexxStart(1, &STRING("4"), "which", (RXSTRING[2]){{0}}, NULL, RXCOMMAND, NULL, NULL,
                    &result) == 0);
    CHECK(was(result, "COMMAND 4"));
    CHECK((LONG)RexxStart(0, NULL, "other", (RXSTRING[2]){{0}}, NULL, RXCOMMAND, NULL, NULL,
                          NULL) == -3);

    add("sum", "if arg(1) = 0 then return 0; return arg(1) + sum(arg(1) - 1)",
        RXMACRO_SEARCH_BEFORE);
    CHECK(gives("return sum(10)", "55"));
    CHECK(gives("signal on syntax; call sum 'a'; syntax: return rc", "41"));
}

static void test_refusals(void) {
    CHECK(RexxAddMacro("a", "absent.rexx", RXMACRO_SEARCH_AFTER) == RXMACRO_SOURCE_NOT_FOUND);
    CHECK(RexxAddMacro("a", "absent.rexx", 3) == RXMACRO_INVALID_POSITION);
    CHECK(RexxReorderMacro("a", RXMACRO_SEARCH_AFTER) == RXMACRO_NOT_FOUND);
    CHECK(RexxDropMacro("a") == RXMACRO_NOT_FOUND && position_of("a") == 0);
    CHECK(RexxSaveMacroSpace(1, (PSZ[]){"a"}, "saved") == RXMACRO_NOT_FOUND);
    CHECK(RexxSaveMacroSpace(0, NULL, "absent/saved") == RXMACRO_FILE_ERROR);
    CHECK(RexxLoadMacroSpace(0, NULL, "saved") == RXMACRO_FILE_ERROR);
}

static void test_files(void) {
    CHECK(RexxSaveMacroSpace(0, NULL, "saved") == RXMACRO_OK);
    CHECK(RexxLoadMacroSpace(0, NULL, "saved") == RXMACRO_ALREADY_EXISTS);
    CHECK(RexxClearMacroSpace() == RXMACRO_OK && position_of("sum") == 0);
    CHECK(RexxLoadMacroSpace(2, (PSZ[]){"sum", "a"}, "saved") == RXMACRO_NOT_FOUND);
    CHECK(RexxLoadMacroSpace(1, (PSZ[]){"sum"}, "saved") == RXMACRO_OK &&
          position_of("which") == 0);
    CHECK(RexxDropMacro("sum") == RXMACRO_OK && ReginaCleanup() == 1);
    CHECK(RexxLoadMacroSpace(0, NULL, "saved") == RXMACRO_OK);
    CHECK(position_of("which") == RXMACRO_SEARCH_AFTER && gives("return sum(3)", "6"));

    CHECK(RexxSaveMacroSpace(1, (PSZ[]){"sum"}, "saved") == RXMACRO_OK);
    CHECK(RexxClearMacroSpace() == RXMACRO_OK);
    for (off_t length = 60; length >= 0; length--) {
        CHECK(truncate("saved", length) == 0);
        CHECK(RexxLoadMacroSpace(1, (PSZ[]){"sum"}, "saved") ==
              (length == 8 ? RXMACRO_NOT_FOUND : RXMACRO_SIGNATURE_ERROR));
    }
    CHECK(remove("saved") == 0);
}

int main(void) {
    char folder[] = "saa-XXXXXX";
    enter_new_folder(folder);
    test_calls();
    test_refusals();
    test_files();
    leave_folder(folder);
}
