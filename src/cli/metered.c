/* --fuel and --counters. */
#include "cli/metered.h"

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

int metered_main(const Options *options) {
    Target target = run_target(options->engine);
    target.is_metered = true;
    Instance *instance = run_start(options, options->engine, target);
    if (options->fuel != 0) {
        meter_refuel(instance, -METER_UNLIMITED);
        meter_refuel(instance, options->fuel);
    }
    if (instance_run(instance) == RUN_EXHAUSTED) {
        instance_abort(instance, ERROR(5, 1), text_of("it has run out of fuel"));
    }
    Counters counters = meter_read(instance);
    int status = run_finish(instance);
    if (options->shows_counters) {
        show_counters(counters);
    }
    return status;
}
