/* What a thread has registered and is running. The SAA functions take no handle, so they find their
 * program here. Only RexxSetHalt looks at another thread's. */
#pragma once

#include "saa/spool.h"

#include <stdatomic.h>

typedef struct Program Program;

/* A program that has called a handler, or may. It lives on the C stack. */
typedef struct Run {
    struct Run *outer;
    rgl_instance *instance;
    RexxExitHandler *exits[RXNOOFEXITS];
    const char *environment;
    unsigned grants;
    bool is_closed;  /* It is in the middle of an operation, and must not be entered. */
    Spool report;    /* The part of that line so far. */
    bool is_listing; /* RXSHV_NEXTV has taken a list of the variables. */
    Spool listing;
    size_t listed; /* Bytes of that which have been given out. */
} Run;

enum {
    THREAD_MESSAGE_SIZE = 1024,
};

typedef struct Thread {
    Run *run; /* The innermost. */
    size_t depth;
    size_t max_memory; /* For each program: half of the machine's. */
    void *registry;    /* A tsearch() tree of Entries. */
    Program *programs; /* Most recently used first. */

    /* Queues outlive programs. They are in the innermost run's instance, or else in this. */
    rgl_image *keeper_image;
    rgl_instance *keeper;

    bool has_loaded; /* The latest RXFUNCADD was answered here, with this message. */
    char message[THREAD_MESSAGE_SIZE];

    /* These alone are for other threads. A Thread is reused, but never freed. */
    struct Thread *next;
    atomic_long owner; /* Zero if there is none. */
    _Atomic(rgl_instance *) haltable;
    atomic_int halters;
} Thread;

/* The calling thread's. Null if there is no memory for it. */
Thread *thread_current(void);

/* The run whose handler is calling, or null. */
Run *thread_caller(void);

/* Whether there is C stack for one more run. */
bool thread_has_room(Thread *thread);

void thread_enter(Thread *thread, Run *run);

/* After this, no other thread is using the run's instance. */
void thread_leave(Thread *thread);

/* The instance that has the queues now. Null if there is no memory for one. */
rgl_instance *thread_queues(Thread *thread);
