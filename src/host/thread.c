/* Starting threads, and asking about processors. */
#include "host/thread.h"

#include <sched.h>
#include <signal.h>
#include <time.h>

bool thread_start(pthread_t *thread, size_t stack_size, void *(*run)(void *), void *context) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    pthread_attr_setstacksize(&attributes, stack_size);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool has_started = pthread_create(thread, &attributes, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return has_started;
}

void thread_avoid(int processor) {
    cpu_set_t allowed;
    if (processor >= 0 && sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        CPU_CLR(processor, &allowed);
        (void)sched_setaffinity(0, sizeof allowed, &allowed); /* It refuses to leave none. */
    }
}

int thread_processor(void) {
    return sched_getcpu();
}

bool thread_has_spare_processor(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) > 1;
}

int64_t thread_nanoseconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (int64_t)used.tv_sec * 1000000000 + used.tv_nsec;
}
