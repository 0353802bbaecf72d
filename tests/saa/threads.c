/* Programs on several threads, and halting them. */
#include "host.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>

enum {
    THREAD_COUNT = 4,
    ROUNDS = 200,
};

static _Thread_local const char *own_name;

static APIRET mark(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    SHVBLOCK request = {NULL, STRING("OWNER"), STRING(own_name), .shvcode = RXSHV_SET};
    RexxVariablePool(&request);
    return put(result, "");
}

static void *work(void *name) {
    own_name = name;
    CHECK(RexxRegisterFunctionExe("mark", mark) == RXFUNC_OK);
    for (int round = 0; round < ROUNDS; round++) {
        CHECK(gives("call mark; queue owner; do 100; end; parse pull it; return it", name));
    }
    return NULL;
}

/* The second time, threads take over the state of those that have ended. */
static void test_separation(void) {
    static char *const names[THREAD_COUNT] = {"one", "two", "three", "four"};
    for (int time = 0; time < 2; time++) {
        pthread_t threads[THREAD_COUNT];
        for (int index = 0; index < THREAD_COUNT; index++) {
            CHECK(pthread_create(&threads[index], NULL, work, names[index]) == 0);
        }
        for (int index = 0; index < THREAD_COUNT; index++) {
            CHECK(pthread_join(threads[index], NULL) == 0);
        }
    }
    CHECK(RexxQueryFunction("mark") == RXFUNC_NOTREG);
}

static sem_t running;

static APIRET announce(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    sem_post(&running);
    return put(result, "");
}

static void *spin(void *unused) {
    RexxRegisterFunctionExe("announce", announce);
    CHECK(gives("signal on halt; call announce; do forever; end; halt: return 'halted'", "halted"));
    return NULL;
}

static void on_signal(int number) {
    RexxSetHalt(getpid(), 1);
}

static void test_halts(void) {
    CHECK(sem_init(&running, 0, 0) == 0);
    CHECK(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = on_signal}, NULL) == 0);
    for (int way = 0; way < 3; way++) {
        pthread_t thread;
        CHECK(pthread_create(&thread, NULL, spin, NULL) == 0 && sem_wait(&running) == 0);
        if (way == 0) {
            CHECK(pthread_kill(thread, SIGUSR1) == 0);
        } else {
            CHECK(RexxSetHalt(getpid(), way == 1 ? (LONG)thread : 0) == RXARI_OK);
        }
        CHECK(pthread_join(thread, NULL) == 0);
    }
    CHECK(gives("do 10; end; return 'untouched'", "untouched"));
}

int main(void) {
    test_separation();
    test_halts();
}
