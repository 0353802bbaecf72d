/* --fuel and --counters, and the run of a job that has checkpoints. */
#include "cli/metered.h"

#include "cli/checkpoint.h"
#include "cli/run.h"
#include "vm/meter.h"

#include <inttypes.h>
#include <stdio.h>

static void show_counters(Counters counters) {
    (void)fprintf(
        stderr,
        "fixed units %" PRIu64 "\nsized units %" PRIu64 "\nmaintenance units %" PRIu64
        "\nblocks %" PRIu64 "\ninstructions begun %" PRIu64 "\ninstructions retired %" PRIu64
        "\nhost requests %" PRIu64 "\nhost responses %" PRIu64 "\n",
        counters.fixed_units, counters.sized_units, counters.maintenance_units, counters.blocks,
        counters.begun, counters.retired, counters.requests, counters.responses);
}

/* Only SIGTERM makes the command's instance do either. */
static bool has_paused(RunState state) {
    return state == RUN_SUSPENDED || state == RUN_PENDING;
}

static int run_metered(const Options *options) {
    Target target = run_target(options->engine);
    target.is_metered = true;
    bool resumes = options->task == TASK_RESUME;
    Instance *instance =
        resumes ? checkpoint_resume(options, target) : run_start(options, options->engine, target);
    if (resumes || options->checkpoint != NULL) {
        checkpoint_arm(instance, options);
    }
    if (options->fuel != 0) {
        meter_refuel(instance, -METER_UNLIMITED);
        meter_refuel(instance, resumes ? -meter_remaining(instance) : 0);
        meter_refuel(instance, options->fuel);
    }
    RunState state;
    do {
        state = instance_run(instance);
    } while (has_paused(state) && !checkpoint_write(instance));
    if (state == RUN_EXHAUSTED) {
        instance_abort(instance, ERROR(5, 1), text_of("it has run out of fuel"));
    }
    Counters counters = meter_read(instance);
    int status = has_paused(state) ? CHECKPOINT_STATUS : run_finish(instance);
    if (options->shows_counters) {
        show_counters(counters);
    }
    return status;
}

int metered_main(const Options *options) {
    Options adapted = *options;
    adapted.engine = meter_engine(options->engine);
    return run_metered(&adapted);
}
