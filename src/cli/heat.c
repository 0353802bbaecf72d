/* Ticks come from a signal, so a short script starts no thread and loads nothing.
 *
 * The timer counts the processor time of the program's thread alone. ITIMER_VIRTUAL would count
 * the compiler's too, and so cut short a sleep in a function package. */
#include "cli/heat.h"

#include "cli/program.h"
#include "vm/meter.h"
#include "vm/tier/tier.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum {
    USUAL_STACK = 8 << 20,
};

static Instance *_Atomic heated;

static void tick(int signal) {
    tier_tick(heated);
}

static void start_timer(void) {
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGVTALRM};
    struct timespec period = {.tv_nsec = TUNING_TICK_MICROSECONDS * 1000L};
    timer_t timer;
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0) {
        timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL);
    }
}

/* This keeps clear of the streams' locks, which the program's thread needs in order to leave. */
static void report(const char *text) {
    (void)dprintf(STDERR_FILENO, "regulus: native: %s\n", text);
}

Tuning heat_tuning(bool is_insistent) {
    Tuning tuning = tuning_default(is_insistent);
    tuning.report = report;
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0) {
        tuning.stack = (uint32_t)(size_min(limit.rlim_cur, USUAL_STACK) / 2 >> 10);
    }
    return tuning;
}

static void insist(Instance *instance) {
    Tier *tier = instance->options.tier;
    const char *problem = tier != NULL ? tier_insist(tier) : "there is not enough memory";
    if (problem != NULL) {
        (void)fprintf(stderr, "regulus: there is no native engine: %s\n", problem);
        exit(program_status_of_error(ERROR(3, 1)));
    }
    tier_tick(instance);
}

void heat_start(const Options *options, Instance *instance) {
    if (options->tiering == TIERING_NONE ||
        meter_engine(instance->options.engine) != &engine_metered) {
        return;
    }
    instance->options.tier =
        tier_create(instance->program, options->tunings[options->tiering], true);
    if (options->tiering == TIERING_INSISTENT) {
        insist(instance);
    }
    if (instance->options.tier != NULL) {
        heated = instance;
        start_timer();
    }
}

/* A function package may need its exit handlers. */
void heat_leave(int status) {
    const Instance *instance = heated;
    if (instance != NULL && instance->embedder == NULL && tier_has_thread(instance->options.tier)) {
        (void)fflush(stdout);
        _exit(status);
    }
}
