/* RexxVariablePool, through a function that makes one request. */
#include "host.h"

/* POOL(code, name [, value]) gives the flags, and any value that came back. */
static APIRET pool(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    SHVBLOCK request = {.shvcode = (UCHAR)strtol(arguments[0].strptr, NULL, 10),
                        .shvname = arguments[1],
                        .shvvalue = count > 2 ? arguments[2] : (RXSTRING){0}};
    CHECK(RexxVariablePool(&request) == (request.shvret & 0x7FU));
    bool has_value = count == 2 && request.shvvalue.strptr != NULL;
    result->strlength =
        (ULONG)sprintf(result->strptr, "%d%s%s", request.shvret, has_value ? ":" : "",
                       has_value ? request.shvvalue.strptr : "");
    if (has_value) {
        RexxFreeMemory(request.shvvalue.strptr);
    }
    return 0;
}

static void test_names(void) {
    CHECK(gives("return pool(0, 'A', 5) pool(0, 'A', 6) a pool(1, 'A')", "1 0 6 0:6"));
    CHECK(gives("i = 2; call pool 3, 'a.i', 'x'; return a.2 pool(4, 'a.i')", "x 0:x"));
    CHECK(gives("i = 2; call pool 0, 'A.i', 'x'; k = 'i'; return a.k a.2", "x A.2"));
    CHECK(gives("i = 2; return pool(4, 'a.i') pool(1, 'B')", "1:A.2 1:B"));
    CHECK(gives("a.2 = 1; i = 2; b = 1; return pool(5, 'a.i') pool(2, 'B') a.2 b", "0 0 A.2 B"));
    CHECK(gives("a.1 = 1; call pool 3, 'a.', 7; return a.1 a.2", "7 7"));
    CHECK(gives("return pool(3, 'a+', 1) pool(4, 'a b') pool(1, '') pool(99, 'A')", "8 8 8 128"));
    CHECK(gives("a = 1; b = 2; return inner() a b;"
                "inner: procedure expose a; return pool(3, 'a', 3) pool(3, 'b', 4)",
                "0 1 3 2"));
    CHECK(gives("do n = 1 to 2000; call pool 3, 'v'n, n; end; return v1 value('v2000') n",
                "1 2000 2001"));
    if (is_regulus()) {
        CHECK(gives("k = 'a b' || '00'x; call pool 0, 'S.'k, 1; return s.k", "1"));
    }
}

static void test_private(void) {
    RXSTRING arguments[] = {STRING("one"), {0}, STRING("three")};
    RXSTRING instore[2] = {STRING("return inner(1); inner: return pool(7, 'PARM') pool(7, 'PARM.3')"
                                  " pool(7, 'PARM.2') pool(7, 'PARM.4') pool(7, 'QUENAME')")};
    RXSTRING result = {0};
    CHECK(RexxStart(3, arguments, "test", instore, NULL, RXFUNCTION, NULL, NULL, &result) == 0);
    CHECK(was(result, "0:3 0:three 0 0 0:SESSION"));
    RexxFreeMemory(instore[1].strptr);
    CHECK(gives("return pool(7, 'SOURCE')", "0:UNIX SUBROUTINE test"));
    CHECK(gives("parse version it; return pool(7, 'VERSION') == '0:'it", "1"));
    if (is_regulus()) {
        CHECK(gives("return pool(7, 'PARM.x') pool(7, 'OTHER') pool(7, 'PARM.'copies(9, 30))",
                    "8 8 0"));
    }
}

static APIRET chain(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    char buffer[] = ".....";
    SHVBLOCK cut = {NULL, STRING("A"), {0, buffer}, 0, 3, RXSHV_FETCH};
    SHVBLOCK set = {&cut, STRING("A"), STRING("abcdef"), 0, 0, RXSHV_SET};
    CHECK(RexxVariablePool(&set) == (RXSHV_NEWV | RXSHV_TRUNC));
    CHECK(set.shvret == RXSHV_NEWV && cut.shvret == RXSHV_TRUNC && cut.shvvalue.strlength == 3);
    return put(result, buffer);
}

/* Gives NAME=value for as many variables as its argument says, or for all. */
static APIRET list(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    result->strlength = 0;
    for (long left = count > 0 ? strtol(arguments[0].strptr, NULL, 10) : -1; left != 0; left--) {
        SHVBLOCK request = {.shvcode = RXSHV_NEXTV};
        if (RexxVariablePool(&request) == RXSHV_LVAR) {
            break;
        }
        result->strlength += (ULONG)sprintf(result->strptr + result->strlength, " %s=%s",
                                            request.shvname.strptr, request.shvvalue.strptr);
        RexxFreeMemory(request.shvname.strptr);
        RexxFreeMemory(request.shvvalue.strptr);
    }
    return 0;
}

static void test_lists(void) {
    CHECK(gives("return chain() a", "abc.. abcdef"));
    CHECK(gives("return '['list()']'", "[]"));
    CHECK(gives("a = 1; b.1.x = 2; c.key = 3; d = 4; drop d; all = list();"
                "return words(all) (wordpos('A=1', all) * wordpos('B.1.X=2', all) *"
                " wordpos('C.KEY=3', all))",
                "3 6"));
    CHECK(gives("a = 1; b = 2; return words(list(1)) words(list())", "1 2"));
}

int main(void) {
    RexxRegisterFunctionExe("pool", pool);
    RexxRegisterFunctionExe("chain", chain);
    RexxRegisterFunctionExe("list", list);
    CHECK(RexxVariablePool(&(SHVBLOCK){.shvcode = RXSHV_NEXTV}) == RXSHV_NOAVL);
    test_names();
    test_private();
    test_lists();
}
