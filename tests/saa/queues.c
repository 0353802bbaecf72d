/* Queues, which the host and all its programs share. */
#include "host.h"

static bool pulls(char *queue, const char *expected) {
    RXSTRING line = {0};
    return RexxPullQueue(queue, &line, NULL, RXQUEUE_NOWAIT) == RXQUEUE_OK && was(line, expected);
}

static ULONG count_of(char *queue) {
    ULONG count = 99;
    CHECK(RexxQueryQueue(queue, &count) == RXQUEUE_OK);
    return count;
}

static void test_session(void) {
    CHECK(gives("queue 'a'; queue 2 / 3; return queued()", "2") && count_of("SESSION") == 2);
    CHECK(RexxAddQueue("SESSION", &STRING("first"), RXQUEUE_LIFO) == RXQUEUE_OK);
    CHECK(RexxAddQueue("session", &STRING("last"), RXQUEUE_FIFO) == RXQUEUE_OK);
    CHECK(gives("parse pull a; parse pull b; return a b", "first a"));
    CHECK(pulls("SESSION", "0.666666667") && pulls("SESSION", "last"));
    CHECK(RexxPullQueue("SESSION", &(RXSTRING){0}, NULL, RXQUEUE_NOWAIT) == RXQUEUE_EMPTY);
    CHECK(RexxPullQueue("SESSION", &(RXSTRING){0}, NULL, 2) == RXQUEUE_BADWAITFLAG);
    CHECK(gives("queue 1; call makebuf; queue 2; return 0", "0"));
    CHECK(gives("call dropbuf; pull a; return a queued()", "1 0"));
}

static void test_named(void) {
    char name[64];
    char other[64];
    ULONG was_taken = 9;
    CHECK(RexxCreateQueue(name, sizeof name, "jobs", &was_taken) == RXQUEUE_OK && was_taken == 0);
    CHECK(strcmp(name, "JOBS") == 0);
    CHECK(RexxCreateQueue(other, sizeof other, "JOBS", &was_taken) == RXQUEUE_OK && was_taken == 1);
    CHECK(strcmp(other, name) != 0 && RexxDeleteQueue(other) == RXQUEUE_OK);
    CHECK(RexxAddQueue(name, &STRING("job"), RXQUEUE_FIFO) == RXQUEUE_OK && count_of(name) == 1);
    CHECK(gives("old = rxqueue('Set', 'jobs'); pull a; queue 'done'; return a old", "JOB SESSION"));
    CHECK(gives("return rxqueue('Set', 'SESSION') queued()", "JOBS 0") && pulls(name, "done"));
    CHECK(RexxDeleteQueue(name) == RXQUEUE_OK);
    CHECK(RexxDeleteQueue(name) == RXQUEUE_NOTREG);
    CHECK(RexxDeleteQueue("") == RXQUEUE_BADQNAME &&
          RexxDeleteQueue("SESSION") == RXQUEUE_BADQNAME);
    if (is_regulus()) {
        CHECK(RexxQueryQueue(name, &(ULONG){0}) == RXQUEUE_NOTREG);
        CHECK(RexxCreateQueue(name, 4, "jobs", NULL) == RXQUEUE_STORAGE);
        CHECK(RexxAddQueue("SESSION", &STRING(""), 2) == RXQUEUE_PRIORITY);
    }
}

static APIRET nest(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    CHECK(RexxAddQueue((PSZ)queue, &STRING("host"), RXQUEUE_FIFO) == RXQUEUE_OK);
    return start("parse pull a; queue 'inner'; return a", NULL, result) != 0;
}

static void test_nested(void) {
    RexxRegisterFunctionExe("nest", nest);
    CHECK(gives("queue 'outer'; a = nest(); parse pull b; parse pull c; return a b c",
                "outer host inner"));
}

int main(void) {
    test_session();
    test_named();
    test_nested();
}
