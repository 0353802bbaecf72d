/* The counters are those of the canonical code: the same in every engine, traced or not, and
 * however the run is sliced. The programs are the test scripts, or the files that are named. */
#include "tiered.h"

#include "admit/load.h"
#include "admit/typed/linkage.h"
#include "builtins/builtins.h"
#include "builtins/typed/primitive.h"
#include "vm/meter.h"

#include <fcntl.h>
#include <glob.h>

enum {
    MEMORY_LIMIT = 256 << 20,
    MOST_FUEL = 300000, /* A longer program is left out, since tracing it would take too long. */
    FEWEST_COMPARED = 300,
    FEWEST_NATIVE_STOPS = 500,
};

typedef struct {
    const char *path;
    const Engine *engine;
    const char *trace;
    int64_t slice;
    bool keeps_clauses;
    bool is_native;
    Runtime home;
    Bundle bundle;
    const Image *image;
    Bytes source;
} Run;

static void admit(void *context) {
    Run *run = context;
    CHECK(host_read_file(&run->home.heap, run->path, &run->source) == 0);
    load_bundle(&run->home.heap, text_of(run->path), vector_text(&run->source), &run->bundle,
                &(Module){0});
    Target target = {run->engine->run(NULL), builtins_bodies, primitive_body, .is_metered = true,
                     .keeps_clauses = run->keeps_clauses};
    run->image = linkage_admit_program(&run->home, &run->bundle, text_of(run->path), target);
}

/* Whether what it does could depend on the world, or on being traced. */
static bool is_unsteady(const Bytes *source) {
    static const char *const words[] = {"trace",   "time(",   "date(",    "random", "address",
                                        "lineout", "charout", "stream(",  "execio", "sys",
                                        "popen",   "sleep",   "999999999"};
    char *text = strndup(vector_text(source).bytes, source->count);
    bool is_found = false;
    for (size_t index = 0; index < COUNT_OF(words); index++) {
        is_found |= strcasestr(text, words[index]) != NULL;
    }
    free(text);
    return is_found;
}

static size_t native_stops;

/* False if the program is no use for comparing. */
static bool measure(Run run, Counters *counters) {
    static int nothing;
    nothing = nothing != 0 ? nothing : open("/dev/null", O_RDWR);
    runtime_init(&run.home, MEMORY_LIMIT, (uint64_t)run.slice);
    bool is_usable =
        fault_protect(&run.home.fault, admit, &run) == UNWIND_NONE && !is_unsteady(&run.source);
    if (is_usable) {
        InstanceOptions options = {run.engine,
                                   MEMORY_LIMIT,
                                   {nothing, nothing, nothing, .grants = GRANT_ALL},
                                   run.trace,
                                   &run.bundle};
        Instance *instance = instance_create(run.image, &options, NULL, 0);
        meter_refuel(instance, -METER_UNLIMITED);
        if (run.is_native) {
            tiered_begin(instance);
        }
        do {
            meter_refuel(instance, run.slice);
            is_usable = instance_run(instance) != RUN_EXHAUSTED;
            native_stops += tiered_was_stopped(instance);
        } while (!is_usable && run.slice < MOST_FUEL);
        *counters = meter_read(instance);
        tiered_end(instance);
        instance_destroy(instance);
    }
    runtime_destroy(&run.home);
    return is_usable;
}

static bool agrees(const char *way, Run run, Counters expected) {
    Counters found = {0};
    measure(run, &found);
    if (memcmp(&found, &expected, sizeof found) != 0) {
        fprintf(stderr,
                "%s, %s: %lu begun, %lu retired, %lu blocks, %lu+%lu units, for %lu, %lu, %lu, "
                "%lu+%lu\n",
                run.path, way, found.begun, found.retired, found.blocks, found.sized_units,
                found.maintenance_units, expected.begun, expected.retired, expected.blocks,
                expected.sized_units, expected.maintenance_units);
    }
    return memcmp(&found, &expected, sizeof found) == 0;
}

static size_t compared, differing;

static void compare(const char *path) {
    Counters expected;
    if (measure((Run){path, &engine_metered, NULL, MOST_FUEL}, &expected)) {
        compared++;
        differing += !agrees("sliced", (Run){path, &engine_switch, NULL, 7}, expected);
        differing += !agrees("traced", (Run){path, &engine_threaded, "I", 1000}, expected);
        differing += !agrees("unfused", (Run){path, &engine_metered, NULL, 5000, true}, expected);
        Run native = {path, &engine_metered, NULL, 97, .is_native = true};
        differing += tiered_suits(path) && !agrees("native", native, expected);
    }
}

int main(int count, char **paths) {
    glob_t scripts = {0};
    if (count == 1) {
        char pattern[PATH_MAX];
        snprintf(pattern, sizeof pattern, "%.*s../scripts/*/*.[cr]*",
                 (int)(basename(__FILE__) - __FILE__), __FILE__);
        CHECK(glob(pattern, 0, NULL, &scripts) == 0);
    }
    for (char **path = count == 1 ? scripts.gl_pathv : paths + 1; *path != NULL; path++) {
        compare(*path);
    }
    globfree(&scripts);
    CHECK(differing == 0);
    CHECK(count > 1 || compared >= FEWEST_COMPARED);
    CHECK(count > 1 || !tiered_is_possible || native_stops >= FEWEST_NATIVE_STOPS);
    return 0;
}
