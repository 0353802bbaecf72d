/* When to survey, compile and compile again. */
#include "vm/tier/tier.h"

#include "admit/typed/linkage.h"
#include "host/ticker.h"
#include "vm/stops.h"
#include "vm/tier/crossing.h"
#include "vm/tier/plan.h"
#include "vm/tier/worker.h"

#include <sched.h>
#include <stdlib.h>

enum {
    SURVEY_LENGTH = 8000, /* It takes about one percent of a tick. */
    LONGEST_REST = 32,    /* In ticks, after surveys that have found nothing to do. */
    SURVEYS_IN_WARMUP = 2,
    FIRST_EAGER_LENGTH = 24,
    FAILURES_TO_A_SURVEY = 3,
    RARE_FAILURE_NANOSECONDS = 10000,
    SHARE_LOOKED_INTO = 4,
    SHARE_FORGIVEN = 8, /* A guard with less of the blame than this stays as it is. */
    FAILURE_SURVEY_LENGTH = 200,
};

/* Who may use the survey, the plan and the worker, and add units. */
typedef enum {
    HELD_BY_NOBODY,
    HELD_BY_INSTANCE,
    HELD_BY_WORKER,
    HELD_IN_VAIN, /* By the worker, for code that has been forgotten. */
    HELD_TO_PUBLISH,
} Holder;

struct Tier {
    _Atomic Holder holder;
    Tuning tuning;
    Survey survey;
    Units *_Atomic units; /* These two are made at the first tick. */
    Worker *worker;
    Plan *plan;
    size_t rest; /* The ticks to let pass. */
    size_t next_rest;
    size_t eager_length; /* Of the next survey that does not wait for a tick. */
    size_t unwatched;    /* What is left of a survey that was cut short. */
};

Tier *tier_create(const Image *program, Tuning tuning, bool is_private) {
    Tier *tier = calloc(1, sizeof(Tier));
    if (tier != NULL) {
        tier->tuning = tuning;
        tier->survey.program = program;
        tier->survey.is_private = is_private;
        tier->survey.threshold = tuning.trips != 0 ? tuning.trips : 1;
        tier->rest = tuning.warmup - size_min(tuning.warmup, SURVEYS_IN_WARMUP);
        tier->eager_length = tuning.eager != 0 ? FIRST_EAGER_LENGTH : SURVEY_LENGTH;
    }
    return tier;
}

static bool equip(Tier *tier) {
    if (tier->units == NULL) {
        tier->units = calloc(1, sizeof(Units));
    }
    if (tier->worker == NULL) {
        tier->worker = worker_create(&tier->tuning);
    }
    return tier->units != NULL && tier->worker != NULL;
}

const char *tier_insist(Tier *tier) {
    return equip(tier) ? worker_insist(tier->worker) : "there is not enough memory";
}

bool tier_has_thread(const Tier *tier) {
    return tier->worker != NULL && worker_has_thread(tier->worker);
}

void tier_destroy(Tier *tier) {
    if (tier->worker != NULL) {
        worker_destroy(tier->worker);
    }
    if (tier->units != NULL) {
        units_destroy(tier->units);
    }
    plan_destroy(tier->plan);
    survey_destroy(&tier->survey);
    free(tier->units);
    free(tier);
}

static bool pass(Tier *tier, Holder from, Holder to) {
    return atomic_compare_exchange_strong(&tier->holder, &from, to);
}

/* Compiling */

/* All have their code before any is covered, so that callers find their callees. */
static void publish(Job *job) {
    const Plan *plan = job->plan;
    Tier *tier = plan->tier;
    bool is_wanted = pass(tier, HELD_BY_WORKER, HELD_TO_PUBLISH);
    for (size_t index = 0; is_wanted && index < plan->tasks.count; index++) {
        Task task = plan->tasks.items[index];
        void *address = job->functions[index].address;
        task.unit->versions = address != NULL ? task.unit->versions + 1 : plan->tuning.versions;
        task.unit->failures = 0;
        task.unit->is_suspect = false;
        task.unit->counted_since = ticker_nanoseconds();
        task.unit->makes_calls |= task.region->makes_calls;
        task.unit->code = (NativeCode *)address;
    }
    for (size_t index = 0; is_wanted && index < plan->tasks.count; index++) {
        Task task = plan->tasks.items[index];
        task.unit->may_skip = task.region->may_skip;
        if (task.is_entered && task.unit->code != NULL) {
            units_cover(task.unit, true);
        }
    }
    tier->holder = HELD_BY_NOBODY;
}

static Plan *replan(Tier *tier, const Instance *instance, Unit *failing) {
    const Linkage *linkage = instance->typed.linkage;
    tier->survey.may_skip |= linkage != NULL && linkage->has_handlers;
    plan_destroy(tier->plan);
    tier->plan = plan_make(instance, &tier->survey, tier->units, &tier->tuning, failing);
    return tier->plan;
}

/* The tier is no longer the instance's to use. */
static void submit(Tier *tier) {
    tier->plan->tier = tier;
    tier->holder = HELD_BY_WORKER;
    worker_submit(tier->worker, &tier->plan->job, publish);
}

/* What unwinds is passed on once the tier is free again. */
static void watch(Tier *tier, Instance *instance, size_t *length) {
    Unwind unwind = survey_run(&tier->survey, instance, length);
    if (unwind != UNWIND_NONE) {
        tier->holder = HELD_BY_NOBODY;
        fault_unwind(&instance->runtime.fault, unwind);
    }
}

/* One that outlasts a run or a slice of fuel goes on at a later tick, so that brief runs add up. */
static void take_survey(Tier *tier, Instance *instance, size_t length) {
    if (tier->unwatched == 0) {
        tier->unwatched = length;
        tier->survey.serial++;
    }
    watch(tier, instance, &tier->unwatched);
    if (instance->pc != NULL) {
        tier->unwatched = 0;
    }
}

/* True if there is a plan to submit. */
static bool take_tick(Tier *tier, Instance *instance) {
    tier->survey.ticks++;
    if (tier->rest > 0) {
        tier->rest--;
        return false;
    }
    if (!equip(tier) || worker_state(tier->worker) >= WORKER_BUSY) {
        return false;
    }
    size_t length = tier->eager_length;
    tier->eager_length = size_min(length + length / 2, SURVEY_LENGTH);
    tier->rest = tier->next_rest;
    take_survey(tier, instance, length);
    if (length < SURVEY_LENGTH) {
        tier_tick(instance);
    }
    if (tier->survey.ticks <= tier->tuning.warmup || instance->pc == NULL) {
        return false;
    }
    bool has_plan = replan(tier, instance, NULL) != NULL;
    survey_cool(&tier->survey);
    tier->next_rest =
        has_plan || length < SURVEY_LENGTH ? 0 : size_min(2 * tier->next_rest + 1, LONGEST_REST);
    tier->rest = has_plan ? 0 : tier->rest;
    return has_plan;
}

void tier_attend(Instance *instance) {
    Tier *tier = instance->options.tier;
    if (instance->callback_depth != 0 || !pass(tier, HELD_BY_NOBODY, HELD_BY_INSTANCE)) {
        return;
    }
    if (take_tick(tier, instance)) {
        submit(tier);
    } else {
        tier->holder = HELD_BY_NOBODY;
    }
}

/* Running */

/* Failures that are rare cost less than the code that would avoid them. */
static bool is_suspect(const Tier *tier, Unit *unit) {
    uint64_t enough = (uint64_t)tier->tuning.exits << size_min(unit->versions - 1, 31);
    if (!unit->is_suspect && unit->failures >= enough) {
        int64_t now = ticker_nanoseconds();
        unit->is_suspect = tier->tuning.eager ||
                           now - unit->counted_since < (int64_t)enough * RARE_FAILURE_NANOSECONDS;
        unit->counted_since = now;
        unit->failures = 0;
    }
    return unit->is_suspect;
}

/* True if there is a plan to submit. Until the new code comes the old is not entered, and if none
 * can come the interpreter keeps the unit. */
static bool take_failure(Tier *tier, Instance *instance, Unit *unit, unsigned exit) {
    if (!is_suspect(tier, unit)) {
        return false;
    }
    uint32_t looked_into = tier->tuning.exits / SHARE_LOOKED_INTO;
    if (exit & EXIT_CRAMPED) {
        unit->is_cramped = true;
    } else {
        survey_note_failure(&tier->survey, instance,
                            looked_into / FAILURES_TO_A_SURVEY / SHARE_FORGIVEN);
    }
    if (!(exit & EXIT_ATTENDS)) {
        watch(tier, instance, &(size_t){FAILURE_SURVEY_LENGTH});
    }
    /* If its code has been forgotten meanwhile, a breakpoint may cover it now. */
    WorkerState worker = worker_state(tier->worker);
    if (unit->failures < looked_into || instance->pc == NULL || unit->code == NULL ||
        worker == WORKER_BUSY) {
        return false;
    }
    units_cover(unit, false);
    if (worker == WORKER_USELESS || replan(tier, instance, unit) == NULL) {
        unit->code = NULL;
        unit->versions = tier->tuning.versions;
        return false;
    }
    return true;
}

static void count_failure(Tier *tier, Instance *instance, unsigned exit) {
    Unit *unit = instance->native.culprit;
    if (++unit->failures % FAILURES_TO_A_SURVEY != 0 ||
        !pass(tier, HELD_BY_NOBODY, HELD_BY_INSTANCE)) {
        return;
    }
    if (take_failure(tier, instance, unit, exit)) {
        submit(tier);
    } else {
        tier->holder = HELD_BY_NOBODY;
    }
}

const Entrance *tier_entrance(Tier *tier, const Op *op) {
    return *units_slot(tier->units, op);
}

bool tier_enter(Instance *instance) {
    Tier *tier = instance->options.tier;
    const Op *start = instance->pc;
    /* Dispatch has read this with no ordering, and another thread may have written it. */
    (void)__atomic_load_n(&start->handler, __ATOMIC_ACQUIRE);
    const Entrance *entrance = tier_entrance(tier, start);
    unsigned exit = crossing_enter(instance, entrance, (size_t)tier->tuning.stack << 10);
    if ((exit & EXIT_FAILED) && instance->pc != NULL) {
        count_failure(tier, instance, exit);
    }
    if ((exit & EXIT_ATTENDS) || instance->pc == NULL) {
        return false;
    }
    entrance = instance->pc == start ? entrance : tier_entrance(tier, instance->pc);
    instance->covered = entrance != NULL && !stops_is_covered(instance, instance->pc)
                            ? entrance->action
                            : ACTION_COUNT;
    return true;
}

void tier_forget(Tier *tier) {
    pass(tier, HELD_BY_WORKER, HELD_IN_VAIN);
    while (tier->holder == HELD_TO_PUBLISH) {
        sched_yield();
    }
    if (tier->units != NULL) {
        units_forget(tier->units);
    }
}
