/* A steady clock, and a thread that calls a function at intervals. */
#pragma once

#include "base/attributes.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    pthread_t thread;
    atomic_bool is_stopping;
    long microseconds;
    void (*tick)(void *context);
    void *context;
} Ticker;

/* From an arbitrary start. */
int64_t ticker_nanoseconds(void);

/* The thread takes no signals. False if it could not be made. */
bool ticker_start(Ticker *ticker, long microseconds, void (*tick)(void *context), void *context);
void ticker_stop(Ticker *ticker);
