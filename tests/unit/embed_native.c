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
};

static const char summing[] = "sum = 0; do i = 1 to arg(1); sum = sum + i // 7; end; return sum";

static size_t count_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    CHECK(tasks != NULL);
    size_t count = 0;
    for (struct dirent *task; (task = readdir(tasks)) != NULL;) {
        count += task->d_name[0] != '.';
    }
    closedir(tasks);
    return count;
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

int main(void) {
    alarm(HANG_SECONDS);
    short_runs_start_nothing();
    the_tier_can_be_left_out();
    if (has_module && !is_sanitized) {
        a_host_can_fork_and_exit_at_any_moment();
    }
    if (has_module) {
        an_image_can_be_freed_at_any_moment();
        threads_share_code_and_an_idle_image_has_none();
        run_on_threads(insist_and_sum, NULL);
    }
    insisting_needs_the_module();
    return 0;
}
