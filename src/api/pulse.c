/* Counting jumps, and the ticking thread. There are no locks, so a fork can leave none taken. */
#include "api/pulse.h"

#include "host/thread.h"
#include "vm/tier/tier.h"

#include <sched.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    SHORT_RUN = 256,  /* In jumps. Such a run is over before native code could repay entering it. */
    WORK = 30000,     /* The jumps beyond those that start the first thread. */
    PATIENCE = 10000, /* The jumps of short runs after which only a sample of runs count. */
    TALLIES = 64,     /* Of those, by routine, so that a short one does not hide a long one. */
    SAMPLE = 251,     /* A prime, so that no image that takes turns with others is always missed. */
    IDLE_TICKS = 25,  /* After which the thread ends. */
    SEATS = 64,       /* More runs than that at once are not needed to find what is hot. */
    STACK_SIZE = 1 << 18,
};

struct Pulse {
    _Atomic pid_t thread_process; /* Zero while there is no thread. */
    atomic_uint owners;           /* The image, and any threads. */
    atomic_uint work;
    atomic_uint wasted[TALLIES];
    bool is_insistent;
    Instance *_Atomic seats[SEATS];
};

Pulse *pulse_create(bool is_insistent) {
    Pulse *pulse = malloc(sizeof *pulse);
    if (pulse != NULL) {
        *pulse = (Pulse){.owners = 1, .is_insistent = is_insistent};
    }
    return pulse;
}

void pulse_destroy(Pulse *pulse) {
    if (pulse != NULL && --pulse->owners == 0) {
        free(pulse);
    }
}

/* The thread */

/* While it is being ticked, an instance's seat holds this instead, and it cannot leave. */
static Instance *placeholder(Pulse *pulse) {
    return (Instance *)pulse;
}

/* Returns whether any had taken the tick before. One that is waiting has not. */
static bool tick_all(Pulse *pulse) {
    bool is_working = false;
    for (size_t index = 0; index < SEATS; index++) {
        Instance *instance = pulse->seats[index];
        if (instance != NULL && instance != placeholder(pulse) &&
            atomic_compare_exchange_strong(&pulse->seats[index], &instance, placeholder(pulse))) {
            is_working |= !(instance->runtime.attention & ATTENTION_HEAT);
            tier_tick(instance);
            pulse->seats[index] = instance;
        }
    }
    return is_working;
}

static void *beat(void *context) {
    Pulse *pulse = context;
    for (int idle = 0; idle < IDLE_TICKS; idle = tick_all(pulse) ? 0 : idle + 1) {
        nanosleep(&(struct timespec){.tv_nsec = TUNING_TICK_MICROSECONDS * 1000L}, NULL);
    }
    /* Whoever is still seated learns from a last tick that there will be no more. */
    pulse->thread_process = 0;
    tick_all(pulse);
    pulse_destroy(pulse);
    return NULL;
}

static void start_thread(Pulse *pulse) {
    pid_t none = 0;
    if (!atomic_compare_exchange_strong(&pulse->thread_process, &none, getpid())) {
        return;
    }
    pthread_t thread;
    pulse->owners++;
    if (thread_start(&thread, STACK_SIZE, beat, pulse)) {
        pthread_detach(thread);
    } else {
        pulse->owners--;
        pulse->thread_process = 0;
    }
}

/* Runs */

void pulse_begin(Listener *listener, Instance *instance, Text routine) {
    static _Thread_local unsigned runs;
    Pulse *pulse = listener->pulse;
    if (pulse == NULL) {
        return;
    }
    listener->wasted = &pulse->wasted[routine.length > 0 ? text_hash(routine, 0) % TALLIES : 0];
    listener->is_sample = ++runs % SAMPLE == 0;
    if (*listener->wasted < PATIENCE || listener->is_sample) {
        tier_tick(instance);
    }
}

static void take_seat(Listener *listener, Instance *instance) {
    Pulse *pulse = listener->pulse;
    size_t first = (uintptr_t)instance % SAMPLE;
    for (size_t index = 0; index < SEATS && listener->seat == NULL; index++) {
        Instance *_Atomic *seat = &pulse->seats[(first + index) % SEATS];
        Instance *empty = NULL;
        listener->seat = atomic_compare_exchange_strong(seat, &empty, instance) ? seat : NULL;
    }
}

/* Whether this run has shown that there is work for a thread. */
static bool count_jump(Listener *listener) {
    Pulse *pulse = listener->pulse;
    return pulse->is_insistent ||
           (++listener->jumps > SHORT_RUN && (pulse->work >= WORK || ++pulse->work >= WORK));
}

bool pulse_attend(Listener *listener, Instance *instance) {
    Pulse *pulse = listener->pulse;
    if ((pulse->thread_process == 0 || listener->is_sample) && !count_jump(listener)) {
        tier_tick(instance);
        return false;
    }
    bool is_tick = listener->seat != NULL || pulse->is_insistent;
    if (listener->seat == NULL) {
        take_seat(listener, instance);
        listener->process = getpid();
        pid_t process = pulse->thread_process;
        if (process != 0 && process != listener->process) {
            atomic_compare_exchange_strong(&pulse->thread_process, &process, 0);
        }
    }
    if (pulse->thread_process == 0) {
        start_thread(pulse);
    }
    return is_tick;
}

/* If the process has forked, nobody will put the instance back. */
static void leave_seat(Listener *listener, Instance *instance) {
    Instance *found = instance;
    while (!atomic_compare_exchange_strong(listener->seat, &found, NULL) &&
           listener->process == getpid()) {
        found = instance;
        sched_yield();
    }
    listener->seat = NULL;
}

void pulse_end(Listener *listener, Instance *instance) {
    if (listener->seat != NULL) {
        leave_seat(listener, instance);
    }
    if (listener->jumps == 0) {
        return;
    }
    if (listener->jumps > SHORT_RUN) {
        *listener->wasted = 0;
    } else if (*listener->wasted < PATIENCE) {
        *listener->wasted += listener->jumps;
    }
    /* Or the instance's next run would go on counting. */
    atomic_fetch_and(&instance->runtime.attention, ~(unsigned)ATTENTION_HEAT);
    listener->jumps = 0;
}
