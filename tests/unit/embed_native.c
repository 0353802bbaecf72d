/* The native tier in a host: when it starts threads, and what the host may do while they run. */
#include "embedded.h"

#include <dirent.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef HAS_NATIVE_MODULE
static const bool has_module = true;
#else
static const bool has_module = false;
#endif

/* A sanitizer's own locks do not survive a fork. */
#if defined(REGULUS_SANITIZE) || defined(REGULUS_SANITIZE_THREADS)
static const bool is_sanitized = true;
#else
static const bool is_sanitized = false;
#endif

/* Once there has been a second thread, ThreadSanitizer keeps one of its own. */
#ifdef REGULUS_SANITIZE_THREADS
static const size_t threads_at_rest = 2;
#else
static const size_t threads_at_rest = 1;
#endif

enum {
    THREADS = 4,
    MOMENTS = 12,
    HANG_SECONDS = 200,
    SMALL_STACK = 256 << 10,
    SLICE = 6000, /* Too short for a survey, and long enough to be counted. */
};

static const char summing[] = "sum = 0; do i = 1 to arg(1); sum = sum + i // 7; end; return sum";

/* QEMU has a thread and a page of code of its own. */
static size_t emulator_threads, emulator_mappings;

static size_t count_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    CHECK(tasks != NULL);
    size_t count = 0;
    for (struct dirent *task; (task = readdir(tasks)) != NULL;) {
        count += task->d_name[0] != '.';
    }
    closedir(tasks);
    return count - emulator_threads;
}

typedef struct {
    bool has_module;
    size_t code_count; /* Of executable mappings that have no file. */
} Mappings;

static Mappings read_mappings(void) {
    FILE *file = fopen("/proc/self/maps", "re");
    CHECK(file != NULL);
    Mappings mappings = {0};
    for (char line[1024]; fgets(line, sizeof line, file) != NULL;) {
        CHECK(strstr(line, " rwxp ") == NULL);
        mappings.has_module |= strstr(line, "regulus-native") != NULL;
        mappings.code_count += strstr(line, " r-xp ") != NULL && strpbrk(line, "/[") == NULL;
    }
    CHECK(fclose(file) == 0);
    mappings.code_count -= emulator_mappings;
    return mappings;
}

static void sum(const rgl_image *image, const char *count, const char *expected) {
    rgl_instance *instance = rgl_start(image, NULL, ARGUMENTS(count));
    CHECK(instance != NULL && returned(instance, rgl_run(instance), expected));
    rgl_instance_free(instance);
}

static void *work_until_compiled(void *image) {
    while (read_mappings().code_count == 0) {
        sum(image, "70000", "210000");
    }
    sum(image, "70000", "210000");
    return NULL;
}

static void wait_until_alone(void) {
    while (count_threads() > threads_at_rest) {
        usleep(1000);
    }
}

static rgl_reply answer_warm(rgl_instance *instance, const rgl_request *request) {
    return rgl_answer(instance, rgl_text(read_mappings().code_count > 0 ? "1" : "0"));
}

static void short_runs_start_nothing(void) {
    rgl_image *image = admit_with(summing, (rgl_admission){0});
    for (size_t run = 0; run < 20000; run++) {
        sum(image, "21", "63");
        CHECK(run % 100 != 0 || count_threads() == 1);
    }
    rgl_image_free(image);
    CHECK(!read_mappings().has_module);
}

static void the_tier_can_be_left_out(void) {
    rgl_image *image = admit_with(summing, (rgl_admission){.engine = RGL_ENGINE_THREADED_ONLY});
    sum(image, "700000", "2100000");
    CHECK(count_threads() == 1 && !read_mappings().has_module);
    rgl_image_free(image);
}

static void insisting_needs_the_module(void) {
    rgl_error *error = NULL;
    rgl_admission admission = {.engine = RGL_ENGINE_NATIVE};
    rgl_image *image = rgl_admit("test", rgl_text(summing), &admission, &error);
    if (has_module) {
        CHECK(image != NULL);
        sum(image, "70000", "210000");
        CHECK(read_mappings().code_count > 0);
    } else {
        CHECK(image == NULL && strstr(error->message, "there is no native engine") != NULL);
    }
    rgl_error_free(error);
    rgl_image_free(image);
    CHECK(read_mappings().code_count == 0);
}

static void run_on_threads(void *(*run)(void *), void *context) {
    pthread_t threads[THREADS];
    for (size_t index = 0; index < THREADS; index++) {
        CHECK(pthread_create(&threads[index], NULL, run, context) == 0);
    }
    for (size_t index = 0; index < THREADS; index++) {
        CHECK(pthread_join(threads[index], NULL) == 0);
    }
}

static void threads_share_code_and_an_idle_image_has_none(void) {
    rgl_image *image = admit_with(summing, (rgl_admission){0});
    run_on_threads(work_until_compiled, image);
    wait_until_alone();
    CHECK(read_mappings().code_count > 0);
    rgl_image_free(image);
}

static void runs_that_are_shorter_than_a_survey_add_up(void) {
    rgl_image *image = admit_with(summing, (rgl_admission){0});
    while (read_mappings().code_count == 0) {
        for (size_t run = 0; run < 100; run++) {
            sum(image, "350", "1050");
        }
    }
    sum(image, "350", "1050");
    rgl_image_free(image);
    wait_until_alone();
}

static void short_calls_do_not_hide_a_long_one(void) {
    static const rgl_binding functions[] = {{"WARM", answer_warm}};
    Run run = start_with("exit\n"
                         "brief: do 20; end; return 'soon'\n"
                         "long: procedure\n"
                         "do until warm(); do i = 1 to 70000; end; end; return i",
                         (rgl_admission){.functions = (const char *[]){"warm", NULL}},
                         (rgl_options){.functions = functions, .function_count = 1});
    for (size_t call = 0; call < 2000; call++) {
        CHECK(returned(run.instance, rgl_call(run.instance, "brief", NULL, 0), "soon"));
    }
    CHECK(count_threads() <= threads_at_rest);
    CHECK(returned(run.instance, rgl_call(run.instance, "long", NULL, 0), "70001"));
    finish(run);
    wait_until_alone();
}

static void *insist_and_sum(void *unused) {
    rgl_image *image = admit_with(summing, (rgl_admission){.engine = RGL_ENGINE_NATIVE});
    sum(image, "7000", "21000");
    rgl_image_free(image);
    return NULL;
}

/* Each moment is a little later in the loading and the compilation. */
static rgl_image *catch_at_work(size_t moment) {
    rgl_image *image = admit_with(summing, (rgl_admission){0});
    while (count_threads() < threads_at_rest + 2 && read_mappings().code_count == 0) {
        sum(image, "7000", "21000");
    }
    usleep(moment * moment * 100);
    return image;
}

static void check_child(pid_t child) {
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static pid_t fork_with_alarm(void) {
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        alarm(HANG_SECONDS);
    }
    return child;
}

/* The children have not loaded the module before. */
static void a_host_can_fork_and_exit_at_any_moment(void) {
    for (size_t moment = 0; moment < MOMENTS; moment++) {
        pid_t child = fork_with_alarm();
        if (child != 0) {
            check_child(child);
            continue;
        }
        rgl_image *image = catch_at_work(moment);
        pid_t grandchild = moment % 2 == 0 ? fork_with_alarm() : -1;
        if (grandchild == 0) {
            sum(image, "700000", "2100000");
            rgl_image_free(image);
            rgl_admission admission = {.engine = RGL_ENGINE_NATIVE};
            rgl_image_free(rgl_admit("test", rgl_text(summing), &admission, NULL));
        } else if (grandchild > 0) {
            check_child(grandchild);
        }
        exit(EXIT_SUCCESS);
    }
}

static void an_image_can_be_freed_at_any_moment(void) {
    for (size_t moment = 0; moment < MOMENTS; moment += 3) {
        rgl_image_free(catch_at_work(moment));
        wait_until_alone();
        CHECK(read_mappings().code_count == 0);
    }
}

/* Each warms up until the host says so, and then goes as deep as the host says. */
static const char *const divers[] = {
    "do until warm(); do 2000; n = dive(7); end; end; return dive(depth())\n"
    "dive: procedure; parse arg n; if n = 0 then return 0; return dive(n - 1) + 1",
    "options levelb\nmain: procedure = .int\n"
    "do until warm() = '1'; do 2000; n = dive(7); end; end; return dive(depth() as .int)\n"
    "dive: procedure = .int\narg n = .int\nif n = 0 then return 0\nreturn dive(n - 1) + 1",
};

static rgl_reply answer_depth(rgl_instance *instance, const rgl_request *request) {
    return rgl_answer(instance, rgl_text(rgl_data(instance)));
}

/* Whether it comes back up. The only other end is for want of stack. */
static bool dives(const rgl_image *image, const char *depth, rgl_options options) {
    static const rgl_binding functions[] = {{"WARM", answer_warm}, {"DEPTH", answer_depth}};
    options.functions = functions;
    options.function_count = COUNT(functions);
    options.data = (void *)depth;
    rgl_instance *instance = rgl_start(image, &options, NULL, 0);
    CHECK(instance != NULL);
    rgl_state state = rgl_run(instance);
    CHECK(state == RGL_FAILED ? failed(instance, state, 11) : returned(instance, state, depth));
    rgl_instance_free(instance);
    return state == RGL_FINISHED;
}

/* The quota's instances share the code that was made for the first. */
static void *dive_to_each_limit(void *image) {
    CHECK(dives(image, "1000000", (rgl_options){0}));
    CHECK(!dives(image, "-1", (rgl_options){.max_memory = 16 << 20}));
    CHECK(dives(image, "97", (rgl_options){.max_depth = 100}));
    CHECK(!dives(image, "100", (rgl_options){.max_depth = 100}));
    return NULL;
}

static void depth_is_limited_by_quotas_and_not_by_the_thread(const char *source,
                                                             rgl_engine engine) {
    rgl_image *image =
        admit_with(source, (rgl_admission){.engine = engine,
                                           .functions = (const char *[]){"warm", "depth", NULL}});
    pthread_attr_t small;
    pthread_t thread;
    CHECK(pthread_attr_init(&small) == 0 && pthread_attr_setstacksize(&small, SMALL_STACK) == 0);
    CHECK(pthread_create(&thread, &small, dive_to_each_limit, image) == 0);
    CHECK(pthread_join(thread, NULL) == 0 && pthread_attr_destroy(&small) == 0);
    rgl_image_free(image);
    wait_until_alone();
    CHECK(read_mappings().code_count == 0);
}

/* Gives the number of slices. */
static size_t sum_in_slices(const rgl_image *image) {
    rgl_instance *instance = rgl_start(image, &(rgl_options){.fuel = SLICE}, ARGUMENTS("70000"));
    CHECK(instance != NULL);
    size_t slices = 1;
    rgl_state state;
    for (; (state = rgl_run(instance)) == RGL_OUT_OF_FUEL; slices++) {
        CHECK(rgl_fuel(instance) > -SLICE);
        rgl_refuel(instance, SLICE);
    }
    CHECK(returned(instance, state, "210000"));
    rgl_instance_free(instance);
    return slices;
}

static void slices_of_fuel_are_as_long(rgl_engine engine) {
    rgl_image *plain = admit_with(summing, (rgl_admission){true, RGL_ENGINE_THREADED_ONLY});
    rgl_image *image = admit_with(summing, (rgl_admission){true, engine});
    size_t expected = sum_in_slices(plain);
    for (bool has_code = false; !has_code;) {
        has_code = read_mappings().code_count > 0;
        CHECK(sum_in_slices(image) == expected);
    }
    rgl_image_free(plain);
    rgl_image_free(image);
    wait_until_alone();
}

static void limits_hold(rgl_engine engine) {
    slices_of_fuel_are_as_long(engine);
    for (size_t index = 0; index < COUNT(divers); index++) {
        depth_is_limited_by_quotas_and_not_by_the_thread(divers[index], engine);
    }
}

int main(void) {
    alarm(HANG_SECONDS);
    bool is_emulated = access("../emulate", X_OK) == 0;
    if (is_emulated) {
        emulator_threads = count_threads() - 1;
        emulator_mappings = read_mappings().code_count;
    }
    short_runs_start_nothing();
    the_tier_can_be_left_out();
    /* QEMU aborts if the child of a process with threads starts one. */
    if (has_module && !is_sanitized && !is_emulated) {
        a_host_can_fork_and_exit_at_any_moment();
    }
    if (has_module) {
        an_image_can_be_freed_at_any_moment();
        threads_share_code_and_an_idle_image_has_none();
        runs_that_are_shorter_than_a_survey_add_up();
        short_calls_do_not_hide_a_long_one();
        run_on_threads(insist_and_sum, NULL);
        limits_hold(RGL_ENGINE_NATIVE);
        limits_hold(RGL_ENGINE_THREADED);
    }
    insisting_needs_the_module();
    return 0;
}
