/* Many instances of one image, on many threads or on one. Built with ThreadSanitizer, this finds
 * any write to an image or to a static that one of the test scripts can bring about. */
#include "embedded.h"

#include <glob.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>

enum {
    THREADS = 4,
    SCRIPT_FUEL = 20000,
    FEWEST_SCRIPTS = 300,
    SLICED = 3000,
};

typedef struct {
    const rgl_image *image;
    int64_t fuel;
    uint64_t digest; /* Of what it wrote. */
    rgl_state state;
} Worker;

static bool digest(void *data, rgl_string bytes) {
    Worker *worker = data;
    for (size_t index = 0; index < bytes.length; index++) {
        worker->digest = worker->digest * 31 + (unsigned char)bytes.bytes[index];
    }
    return true;
}

static void *work(void *data) {
    Worker *worker = data;
    rgl_options options = {worker, .fuel = worker->fuel, .max_memory = 8 << 20, .output = digest,
                           .error = digest};
    rgl_instance *instance = rgl_start(worker->image, &options, NULL, 0);
    CHECK(instance != NULL);
    worker->state = rgl_run(instance);
    rgl_instance_free(instance);
    return NULL;
}

/* With nothing granted, every instance must do the same. Returns how they ended. */
static rgl_state run_together(const rgl_image *image, int64_t fuel, size_t count) {
    Worker workers[THREADS];
    pthread_t threads[THREADS];
    for (size_t index = 0; index < count; index++) {
        workers[index] = (Worker){image, fuel};
        CHECK(pthread_create(&threads[index], NULL, work, &workers[index]) == 0);
    }
    for (size_t index = 0; index < count; index++) {
        CHECK(pthread_join(threads[index], NULL) == 0);
        CHECK(workers[index].state == workers[0].state);
        CHECK(workers[index].digest == workers[0].digest);
    }
    return workers[0].state;
}

static void shares_every_script(void) {
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%.*s../scripts/*/*.[cr]*",
             (int)(basename(__FILE__) - __FILE__), __FILE__);
    glob_t scripts;
    CHECK(glob(pattern, 0, NULL, &scripts) == 0);
    size_t finished = 0;
    for (size_t index = 0; index < scripts.gl_pathc; index++) {
        rgl_admission admission = {true, index % 2 ? RGL_ENGINE_SWITCH : RGL_ENGINE_THREADED};
        rgl_image *image = rgl_admit_file(scripts.gl_pathv[index], &admission, NULL);
        finished += image != NULL && run_together(image, SCRIPT_FUEL, 2) == RGL_FINISHED;
        rgl_image_free(image);
    }
    globfree(&scripts);
    CHECK(finished >= FEWEST_SCRIPTS);
}

static void *admit_and_share(void *source) {
    rgl_image *image = admit_with(source, (rgl_admission){0});
    CHECK(run_together(image, 0, THREADS) == RGL_FINISHED);
    rgl_image_free(image);
    return NULL;
}

static void admits_on_any_thread(void) {
    static char classic[] = "numeric digits 40; s = 'a constant that is long enough to be sliced, "
                            "and to have a cursor kept for its words'\n"
                            "do i = 1 to 200; t.s = word(s, i // 9 + 1) 123456789012345678901 * i\n"
                            "interpret 'u = s || t.s'; end; say u";
    static char typed[] =
        "options levelb\nimport rxfnsb\n"
        "do i = 1 to 200; say upper(substr('h\xC3\xA9llo, world', 2, 5)) i; end\n";
    pthread_t threads[THREADS];
    for (size_t index = 0; index < THREADS; index++) {
        CHECK(!pthread_create(&threads[index], NULL, admit_and_share, index % 2 ? classic : typed));
    }
    for (size_t index = 0; index < THREADS; index++) {
        CHECK(pthread_join(threads[index], NULL) == 0);
    }
}

static rgl_reply note_start(rgl_instance *instance, const rgl_request *request) {
    atomic_store((atomic_bool *)request->data, true);
    return RGL_ANSWERED;
}

static void *run_elsewhere(void *instance) {
    return (void *)(intptr_t)rgl_run(instance);
}

static rgl_state join(pthread_t thread) {
    void *state = NULL;
    CHECK(pthread_join(thread, &state) == 0);
    return (rgl_state)(intptr_t)state;
}

static void stops_from_another_thread(void) {
    atomic_bool has_started = false;
    rgl_options options = {.fuel = INT64_MAX,
                           .functions = &(rgl_binding){"started", note_start, &has_started},
                           .function_count = 1};
    Run run =
        start("signal on halt; call started; do forever; end; halt: return 'halted'", options);
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, run_elsewhere, run.instance) == 0);
    while (!has_started) {
        sched_yield();
    }
    CHECK(rgl_suspend(run.instance) && join(thread) == RGL_SUSPENDED);
    CHECK(pthread_create(&thread, NULL, run_elsewhere, run.instance) == 0);
    rgl_interrupt(run.instance);
    CHECK(returned(run.instance, join(thread), "halted"));
    finish(run);
}

static void slices_thousands(void) {
    rgl_image *image = admit_with("parse arg n; s = 0; do i = 1 to 40; s = s + n; end; return s",
                                  (rgl_admission){.is_metered = true});
    static rgl_instance *instances[SLICED];
    char text[16];
    for (int index = 0; index < SLICED; index++) {
        snprintf(text, sizeof text, "%d", index);
        instances[index] = rgl_start(image, &(rgl_options){.fuel = 1}, ARGUMENTS(text));
    }
    size_t rounds = 0;
    for (size_t finished = 0; finished < SLICED; rounds++) {
        finished = 0;
        for (size_t index = 0; index < SLICED; index++) {
            rgl_refuel(instances[index], 40);
            finished += rgl_run(instances[index]) != RGL_OUT_OF_FUEL;
        }
        CHECK(finished == 0 || finished == SLICED);
    }
    CHECK(rounds > 3);
    for (int index = 0; index < SLICED; index++) {
        snprintf(text, sizeof text, "%d", 40 * index);
        CHECK(returned(instances[index], rgl_run(instances[index]), text));
        rgl_instance_free(instances[index]);
    }
    rgl_image_free(image);
}

int main(void) {
    admits_on_any_thread();
    shares_every_script();
    stops_from_another_thread();
    slices_thousands();
    return 0;
}
