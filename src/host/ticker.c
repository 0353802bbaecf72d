/* The steady clock and the ticking thread. */
#include "host/ticker.h"

#include "host/thread.h"

#include <time.h>

enum {
    STACK_SIZE = 1 << 20,
};

int64_t ticker_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void *run(void *context) {
    Ticker *ticker = context;
    while (!ticker->is_stopping) {
        nanosleep(&(struct timespec){.tv_nsec = ticker->microseconds * 1000}, NULL);
        ticker->tick(ticker->context);
    }
    return NULL;
}

bool ticker_start(Ticker *ticker, long microseconds, void (*tick)(void *context), void *context) {
    *ticker = (Ticker){.microseconds = microseconds, .tick = tick, .context = context};
    return thread_start(&ticker->thread, STACK_SIZE, run, ticker);
}

void ticker_stop(Ticker *ticker) {
    ticker->is_stopping = true;
    pthread_join(ticker->thread, NULL);
}
