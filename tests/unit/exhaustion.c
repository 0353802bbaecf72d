/* Memory or depth may run out anywhere, and the program may trap that and go on. Every test script
 * is stopped at many points, and a Classic one then starts again with room to spare, so that it
 * meets whatever was left half done. An argument says how many points to try in each. */
#include "confined.h"

#include <glob.h>
#include <limits.h>

enum {
    USUAL_POINTS = 8,
    FUEL = 5000,
    LITTLE_ROOM = 20000,
    AMPLE_ROOM = 1 << 20,
    FEWEST_STOPPED = 500,
};

static const char before[] = "signal on syntax name once_more_; once_more_:;";

static size_t stopped;

static void run(Confined *confined, size_t room, size_t depth_limit) {
    confined->options.depth_limit = depth_limit;
    Instance *instance = instance_create(confined->image, &confined->options, NULL, 0);
    CHECK(instance != NULL);
    Heap *heap = &instance->runtime.heap;
    heap->limit = size_min(heap->used + room, heap->limit);
    meter_refuel(instance, -METER_UNLIMITED);
    meter_refuel(instance, FUEL);
    CHECK(instance_run(instance) != RUN_PENDING);
    CHECK(heap->used <= heap->limit && heap->limit <= AMPLE_ROOM);
    stopped += heap->limit == AMPLE_ROOM;
    instance_destroy(instance);
}

static void read_script(void *context) {
    Confined *confined = context;
    Heap *heap = &confined->home.heap;
    Bytes source = {0};
    if (strstr(confined->name, ".crexx") == NULL) {
        vector_append_text(heap, &source, text_of(before));
    }
    CHECK(host_read_file(heap, confined->name, &source) == 0);
    VECTOR_PUSH(heap, &source, '\0');
    confined->source = source.items;
    confined_admit(confined);
}

static void try_script(const char *path, size_t points) {
    static uint64_t seed;
    Confined confined = {.name = path, .is_metered = true};
    confined.options = (InstanceOptions){&engine_threaded,
                                         AMPLE_ROOM,
                                         {HOST_NOTHING, HOST_NOTHING, HOST_NOTHING},
                                         .bundle = &confined.bundle};
    runtime_init(&confined.home, 64 << 20, 1);
    if (fault_protect(&confined.home.fault, read_script, &confined) == UNWIND_NONE) {
        for (size_t point = 0; point < points; point++) {
            seed += 0x9E3779B97F4A7C15;
            run(&confined, (seed >> 32) % LITTLE_ROOM >> point % 6, 0);
        }
        for (size_t depth_limit = 1; depth_limit <= 3; depth_limit++) {
            run(&confined, AMPLE_ROOM, depth_limit);
        }
    }
    runtime_destroy(&confined.home);
}

int main(int count, char **words) {
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%.*s../scripts/*/*.[cr]*",
             (int)(basename(__FILE__) - __FILE__), __FILE__);
    glob_t scripts = {0};
    CHECK(glob(pattern, 0, NULL, &scripts) == 0);
    for (char **path = scripts.gl_pathv; *path != NULL; path++) {
        if (count > 1) {
            fprintf(stderr, "%s\n", *path);
        }
        try_script(*path, count > 1 ? strtoul(words[1], NULL, 10) : USUAL_POINTS);
    }
    globfree(&scripts);
    CHECK(stopped >= FEWEST_STOPPED);
    return 0;
}
