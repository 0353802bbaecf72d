/* Trying seeded mutants of modules, each of which must be refused or else run without harm. They
 * run in a child process that the kernel keeps from files and commands.
 *
 * With the arguments FIRST and COUNT a test tries those seeds. It shows any mutant that fails. */
#pragma once

#include "check.h"

#include "admit/load.h"
#include "admit/typed/linkage.h"
#include "builtins/builtins.h"
#include "builtins/typed/primitive.h"
#include "module/disassembler.h"
#include "module/format.h"
#include "round_trip.h"
#include "sandbox.h"
#include "vm/instance.h"

#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>

enum {
    MEMORY_LIMIT = 4 << 20,
    TICK_MICROSECONDS = 2000,
    TICKS_IF_TRAPPED = 5, /* A mutant may ignore HALT, but only by trapping it. */
    TICKS_AT_MOST = 5000,
    STATUS_GAVE_UP = 42,
    STATUS_HUNG,
};

typedef struct {
    Bytes file;
    Bytes assembly;
} Original;

/* Shared with the child. */
typedef struct {
    uint64_t seed;
    uint64_t accepted;
    uint64_t finished; /* Ran to their end. */
} Progress;

typedef struct {
    uint64_t state;
    Runtime home;
    Bytes contents;
    Bundle bundle;
    const Engine *engine;
    const Image *image;
} Mutant;

static Runtime keeper;
static VECTOR(Original) originals;
static int null_device;
static bool is_confined;

static Instance *_Atomic running;
static volatile sig_atomic_t ticks;
static volatile sig_atomic_t may_trap_halt;

static void add_original(void *path) {
    Heap *heap = &keeper.heap;
    Bytes source = {0};
    Bundle bundle = {0};
    Original original = {0};
    CHECK(host_read_file(heap, path, &source) == 0);
    load_bundle(heap, text_of(path), vector_text(&source), &bundle, &(Module){0});
    format_write(heap, &bundle, &original.file);
    disassembler_bundle(heap, &bundle, &original.assembly);
    VECTOR_PUSH(heap, &originals, original);
}

/* The pattern is relative to this folder. Scripts that are meant not to compile are passed over. */
static void gather_originals(const char *files) {
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%.*s%s", (int)(basename(__FILE__) - __FILE__), __FILE__,
             files);
    glob_t found;
    CHECK(glob(pattern, 0, NULL, &found) == 0);
    size_t before = originals.count;
    for (size_t index = 0; index < found.gl_pathc; index++) {
        fault_protect(&keeper.fault, add_original, found.gl_pathv[index]);
    }
    CHECK(originals.count - before > found.gl_pathc / 2);
    globfree(&found);
}

/* Mutating */

static size_t below(Mutant *mutant, size_t limit) {
    CHECK(limit > 0);
    mutant->state++;
    return format_checksum((Text){(const char *)&mutant->state, sizeof mutant->state}) % limit;
}

static inline const Original *pick_original(Mutant *mutant) {
    return &originals.items[below(mutant, originals.count)];
}

static inline void mutate_file(Mutant *mutant) {
    Bytes *file = &mutant->contents;
    vector_append_text(&mutant->home.heap, file, vector_text(&pick_original(mutant)->file));
    size_t end = file->count - FORMAT_CHECKSUM_SIZE;
    const char *code = memmem(file->items, end, "CODE", FORMAT_TAG_SIZE);
    size_t start = below(mutant, 4) == 0 ? FORMAT_HEADER_SIZE : (size_t)(code - file->items);
    char *byte = file->items + start + below(mutant, end - start);
    size_t any = below(mutant, 256);
    size_t choices[] = {any, any % 12, *byte + 1, *byte - 1};
    *byte = (char)choices[below(mutant, COUNT_OF(choices))];
    text_put_word(file->items + end, format_checksum((Text){file->items, end}));
}

/* Fills the contents, and returns a name that tells their kind. The test defines it. */
static const char *mutate(Mutant *mutant);

/* Unwinds if the mutant is refused. */
static void make(void *context) {
    Mutant *mutant = context;
    Heap *heap = &mutant->home.heap;
    Text name = text_of(mutate(mutant));
    mutant->engine = below(mutant, 2) == 0 ? &engine_switch : &engine_threaded;
    load_bundle(heap, name, vector_text(&mutant->contents), &mutant->bundle, &(Module){0});
    mutant->image =
        linkage_admit_program(&mutant->home, &mutant->bundle, text_of("mutant"),
                              (Target){mutant->engine->run(NULL), builtins_bodies, primitive_body});
}

static bool is_accepted(Mutant *mutant, uint64_t seed) {
    *mutant = (Mutant){.state = seed << 20};
    runtime_init(&mutant->home, SIZE_MAX / 2, seed);
    if (fault_protect(&mutant->home.fault, make, mutant) == UNWIND_NONE) {
        return true;
    }
    CHECK(mutant->home.fault.code == ERROR(3, 1));
    return false;
}

/* Running */

static void check_round_trip(void *context) {
    Mutant *mutant = context;
    Bytes assembly = round_trip_check(&mutant->home.heap, &mutant->bundle);
    may_trap_halt = memmem(assembly.items, assembly.count, "HALT", 4) != NULL ||
                    memmem(assembly.items, assembly.count, "SYNTAX", 6) != NULL ||
                    memmem(assembly.items, assembly.count, "POSIX_INT", 9) != NULL;
}

static void tick(int signal) {
    Instance *instance = running;
    if (instance != NULL) {
        instance_interrupt(instance, "the timer");
    }
    ticks++;
    if (instance != NULL && may_trap_halt && ticks > TICKS_IF_TRAPPED) {
        _exit(STATUS_GAVE_UP);
    }
    if (ticks > TICKS_AT_MOST) {
        _exit(STATUS_HUNG);
    }
}

static RunState run(Mutant *mutant) {
    InstanceOptions options = {mutant->engine,
                               MEMORY_LIMIT,
                               {null_device, null_device, null_device, .grants = GRANT_ALL},
                               .trace = below(mutant, 4) == 0 ? "I" : NULL,
                               .bundle = &mutant->bundle};
    Text sizes[] = {text_of("2"), text_of("8")}; /* The benchmarks need them. */
    Instance *instance = instance_create(mutant->image, &options, sizes, COUNT_OF(sizes));
    CHECK(instance != NULL);
    ticks = 0;
    running = instance;
    RunState state = instance_run(instance);
    CHECK(state != RUN_PENDING);
    running = NULL;
    instance_destroy(instance);
    return state;
}

/* The timer counts processor time, so a busy machine changes nothing. */
static noreturn void work(Progress *progress, uint64_t end) {
    struct timeval interval = {0, TICK_MICROSECONDS};
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = tick}, NULL);
    CHECK(setitimer(ITIMER_PROF, &(struct itimerval){interval, interval}, NULL) == 0);
    is_confined = sandbox_enter();
    if (!is_confined) {
        fputs("This system has no seccomp filters, so mutants are admitted but not run.\n", stderr);
    }
    for (; progress->seed < end; progress->seed++) {
        Mutant mutant;
        ticks = 0;
        if (is_accepted(&mutant, progress->seed)) {
            progress->accepted++;
            CHECK(fault_protect(&mutant.home.fault, check_round_trip, &mutant) == UNWIND_NONE);
            progress->finished += !is_confined || run(&mutant) == RUN_FINISHED;
        }
        runtime_destroy(&mutant.home);
    }
    _exit(EXIT_SUCCESS);
}

static void show(void *context) {
    Mutant *mutant = context;
    Bytes text = {0};
    disassembler_bundle(&mutant->home.heap, &mutant->bundle, &text);
    fwrite(vector_text(&text).bytes, 1, text.count, stdout);
    fflush(stdout);
}

static const char *describe(int status) {
    if (WIFSIGNALED(status)) {
        return strsignal(WTERMSIG(status));
    }
    return WEXITSTATUS(status) == STATUS_HUNG ? "it ignored interrupts" : "see above";
}

static void report_failure(uint64_t seed, int status) {
    Mutant mutant;
    fprintf(stderr, "The mutant with seed %llu failed: %s.\n", (unsigned long long)seed,
            describe(status));
    if (is_accepted(&mutant, seed)) {
        fault_protect(&mutant.home.fault, show, &mutant);
    }
    runtime_destroy(&mutant.home);
}

/* `patterns` name the originals, and end with null. Returns the percentage that were accepted. */
static uint64_t try_mutants(const char *const *patterns, uint64_t usual_count, int count,
                            char **words) {
    runtime_init(&keeper, SIZE_MAX / 2, 1);
    for (; *patterns != NULL; patterns++) {
        gather_originals(*patterns);
    }
    null_device = open("/dev/null", O_RDWR);
    Progress *progress =
        mmap(NULL, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(null_device >= 0 && progress != MAP_FAILED);
    progress->seed = count == 3 ? strtoull(words[1], NULL, 10) : 0;
    uint64_t wanted = count == 3 ? strtoull(words[2], NULL, 10) : usual_count;
    size_t failures = 0;
    for (uint64_t end = progress->seed + wanted; progress->seed < end; progress->seed++) {
        pid_t child = fork();
        if (child == 0) {
            work(progress, end);
        }
        int status = 0;
        CHECK(child > 0 && waitpid(child, &status, 0) == child);
        if (status != 0 && !(WIFEXITED(status) && WEXITSTATUS(status) == STATUS_GAVE_UP)) {
            report_failure(progress->seed, status);
            failures++;
        }
    }
    fprintf(stderr, "%llu of %llu mutants were accepted, and %llu ran to their end.\n",
            (unsigned long long)progress->accepted, (unsigned long long)wanted,
            (unsigned long long)progress->finished);
    CHECK(failures == 0);
    CHECK(count == 3 || progress->finished > progress->accepted / 4);
    runtime_destroy(&keeper);
    return progress->accepted * 100 / size_max(wanted, 1);
}
