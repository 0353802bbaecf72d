/* What embedding costs: starting a macro, keeping instances alive, and sharing an image.
 *
 *     build/embedding [LIBRARY]
 *
 * LIBRARY has the RexxStart to compare with, and is by default the system's libregina.so.3. The
 * exit status is 1 if a goal is missed. */
#include <regulus.h>

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum {
    ROUNDS = 15,
    STARTS = 20000,
    STARTS_ON_A_THREAD = 200000,
    LIVE_INSTANCES = 10000,
};

static char macro[] = "parse arg first second; sum = 0\n"
                      "do i = 1 to 20; sum = sum + i * first; end\n"
                      "return sum second";
static char argument[] = "3 apples";
static const char expected[] = "630 apples";

static void require(bool holds, const char *problem) {
    if (!holds) {
        (void)fprintf(stderr, "embedding: %s\n", problem);
        exit(2);
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double least(double a, double b) {
    return a < b ? a : b;
}

static void check_result(const char *bytes, size_t length) {
    require(length == strlen(expected) && memcmp(bytes, expected, length) == 0, "a wrong result");
}

/* Starting */

static void start_ours(const rgl_image *image, size_t count) {
    for (size_t index = 0; index < count; index++) {
        rgl_instance *instance = rgl_start(image, NULL, (rgl_string[]){rgl_text(argument)}, 1);
        require(instance != NULL && rgl_run(instance) == RGL_FINISHED, "the macro failed");
        rgl_string result = rgl_result(instance);
        check_result(result.bytes, result.length);
        rgl_instance_free(instance);
    }
}

typedef struct {
    unsigned long length;
    char *bytes;
} SaaString;

typedef long SaaStart(long count, SaaString *arguments, const char *name, SaaString *program,
                      const char *environment, long call_type, void *exits, short *code,
                      SaaString *result);

/* The first call leaves the tokenised form in `program[1]`, so the others do not parse either. */
static void start_theirs(SaaStart *start, SaaString program[2], size_t count) {
    enum {
        AS_SUBROUTINE = 1
    };
    for (size_t index = 0; index < count; index++) {
        char buffer[256];
        short code = 0;
        SaaString result = {sizeof buffer, buffer};
        require(start(1, &(SaaString){strlen(argument), argument}, "macro", program, "SYSTEM",
                      AS_SUBROUTINE, NULL, &code, &result) == 0,
                "RexxStart failed");
        check_result(result.bytes, result.length);
    }
}

static bool compare_starts(const rgl_image *image, const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    require(library != NULL, dlerror());
    SaaStart *start = (SaaStart *)dlsym(library, "RexxStart");
    require(start != NULL, "the library has no RexxStart");
    SaaString program[2] = {{strlen(macro), macro}};
    double ours = 1e9;
    double theirs = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        double first = now();
        start_ours(image, STARTS);
        double second = now();
        start_theirs(start, program, STARTS);
        ours = least(ours, (second - first) / STARTS);
        theirs = least(theirs, (now() - second) / STARTS);
    }
    printf("Start, run and free: %.2f us; RexxStart: %.2f us; %.1f times faster (goal 3)\n",
           ours * 1e6, theirs * 1e6, theirs / ours);
    return theirs >= 3 * ours;
}

/* Memory */

/* Each is suspended in the middle of its loop. The peak is that of the whole process, so this is
 * measured first. */
static bool keep_alive(const rgl_image *metered) {
    static rgl_instance *instances[LIVE_INSTANCES];
    for (size_t index = 0; index < LIVE_INSTANCES; index++) {
        instances[index] =
            rgl_start(metered, &(rgl_options){.fuel = 100}, (rgl_string[]){rgl_text(argument)}, 1);
        require(instances[index] != NULL && rgl_run(instances[index]) == RGL_OUT_OF_FUEL,
                "the macro was not suspended");
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    double megabytes = (double)usage.ru_maxrss * 1024 / 1e6;
    printf("%d live instances: %.0f MB resident (goal 256)\n", LIVE_INSTANCES, megabytes);
    for (size_t index = 0; index < LIVE_INSTANCES; index++) {
        rgl_instance_free(instances[index]);
    }
    return megabytes <= 256;
}

/* Threads */

static void *work(void *image) {
    start_ours(image, STARTS_ON_A_THREAD);
    return NULL;
}

static double time_threads(rgl_image *image, size_t count) {
    pthread_t threads[2];
    double start = now();
    for (size_t index = 0; index < count; index++) {
        require(pthread_create(&threads[index], NULL, work, image) == 0, "no thread");
    }
    for (size_t index = 0; index < count; index++) {
        pthread_join(threads[index], NULL);
    }
    return now() - start;
}

static bool compare_threads(rgl_image *image) {
    double one = 1e9;
    double two = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        one = least(one, time_threads(image, 1));
        two = least(two, time_threads(image, 2));
    }
    printf("Two threads: %.2f times the throughput of one (goal 1.8)\n", 2 * one / two);
    return 2 * one / two >= 1.8;
}

int main(int count, char **words) {
    rgl_image *plain = rgl_admit("macro", rgl_text(macro), NULL, NULL);
    rgl_image *metered =
        rgl_admit("macro", rgl_text(macro), &(rgl_admission){.is_metered = true}, NULL);
    require(plain != NULL && metered != NULL, "the macro was refused");
    bool holds = keep_alive(metered);
    holds &= compare_threads(plain);
    holds &= compare_starts(plain, count > 1 ? words[1] : "libregina.so.3");
    rgl_image_free(plain);
    rgl_image_free(metered);
    return holds ? 0 : 1;
}
