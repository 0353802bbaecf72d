/* The life of each thread's state, and halting a program from outside it. */
#include "saa/thread.h"

#include "base/nesting.h"
#include "saa/programs.h"
#include "saa/registry.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

enum {
    UNCHECKED_DEPTH = 2, /* A host with little stack can still run one program in another. */
    MOST_DEPTH = 10000,
    STACK_MARGIN = 256 * 1024,
};

static _Atomic(Thread *) threads;
static _Thread_local Thread *current;
static pthread_key_t ending;
static pthread_once_t ending_made = PTHREAD_ONCE_INIT;

static bool clear(Thread *thread) {
    bool had_any = thread->registry != NULL || thread->programs != NULL || thread->keeper != NULL;
    registry_clear(thread);
    programs_clear(thread);
    rgl_instance_free(thread->keeper);
    rgl_image_free(thread->keeper_image);
    thread->keeper = NULL;
    thread->keeper_image = NULL;
    thread->has_loaded = false;
    return had_any;
}

/* A thread that was ended inside a handler leaves its instances behind. */
static void end(void *state) {
    Thread *thread = state;
    atomic_store(&thread->haltable, NULL);
    clear(thread);
    thread->run = NULL;
    thread->depth = 0;
    current = NULL;
    atomic_store(&thread->owner, 0);
}

static void make_ending(void) {
    (void)pthread_key_create(&ending, end);
}

static Thread *claim(long owner) {
    for (Thread *thread = atomic_load(&threads); thread != NULL; thread = thread->next) {
        if (atomic_compare_exchange_strong(&thread->owner, &(long){0}, owner)) {
            return thread;
        }
    }
    Thread *thread = calloc(1, sizeof *thread);
    if (thread != NULL) {
        thread->max_memory = (size_t)sysconf(_SC_PHYS_PAGES) / 2 * (size_t)sysconf(_SC_PAGESIZE);
        atomic_init(&thread->owner, owner);
        thread->next = atomic_load(&threads);
        while (!atomic_compare_exchange_weak(&threads, &thread->next, thread)) {
        }
    }
    return thread;
}

Thread *thread_current(void) {
    if (current == NULL) {
        current = claim((long)pthread_self());
        pthread_once(&ending_made, make_ending);
        (void)pthread_setspecific(ending, current);
    }
    return current;
}

Run *thread_caller(void) {
    Run *run = current != NULL ? current->run : NULL;
    return run != NULL && !run->is_closed ? run : NULL;
}

APIRET ReginaCleanup(void) {
    return current != NULL && current->run == NULL && clear(current);
}

/* Runs */

bool thread_has_room(Thread *thread) {
    return thread->depth < UNCHECKED_DEPTH ||
           (thread->depth < MOST_DEPTH && nesting_room() > STACK_MARGIN);
}

void thread_enter(Thread *thread, Run *run) {
    run->outer = thread->run;
    thread->run = run;
    thread->depth++;
    atomic_store(&thread->haltable, run->instance);
}

void thread_leave(Thread *thread) {
    Run *run = thread->run;
    free(run->report.bytes);
    free(run->listing.bytes);
    thread->run = run->outer;
    thread->depth--;
    atomic_store(&thread->haltable, run->outer != NULL ? run->outer->instance : NULL);
    while (atomic_load(&thread->halters) > 0) {
        sched_yield();
    }
}

/* A signal handler cannot take a lock, so it announces itself and the owner waits for it. */
static bool halt(long owner) {
    bool is_found = owner == 0;
    for (Thread *thread = atomic_load(&threads); thread != NULL; thread = thread->next) {
        if (owner == 0 || atomic_load(&thread->owner) == owner) {
            atomic_fetch_add(&thread->halters, 1);
            rgl_instance *instance = atomic_load(&thread->haltable);
            if (instance != NULL) {
                rgl_interrupt(instance);
            }
            atomic_fetch_sub(&thread->halters, 1);
            is_found = true;
        }
    }
    return is_found;
}

/* Regina 3.6 always halts the caller's own program, so its hosts pass any number at all. */
APIRET RexxSetHalt(LONG process, LONG thread) {
    return halt(thread) || halt((long)pthread_self()) ? RXARI_OK : RXARI_NOT_FOUND;
}

rgl_instance *thread_queues(Thread *thread) {
    if (thread->run != NULL) {
        return thread->run->instance;
    }
    if (thread->keeper_image == NULL) {
        thread->keeper_image = rgl_admit("queues", rgl_text(""), NULL, NULL);
    }
    if (thread->keeper == NULL && thread->keeper_image != NULL) {
        thread->keeper = rgl_start(thread->keeper_image,
                                   &(rgl_options){.max_memory = thread->max_memory}, NULL, 0);
    }
    return thread->keeper;
}
