/* The steady clock and the ticking thread. */
#include "host/ticker.h"

#include <signal.h>
#include <time.h>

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
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool has_started = pthread_create(&ticker->thread, NULL, run, ticker) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return has_started;
}

void ticker_stop(Ticker *ticker) {
    ticker->is_stopping = true;
    pthread_join(ticker->thread, NULL);
}
