/* Seeded mutants of the test scripts' modules are refused, or else run without harm.
 *
 * Some are module files with bytes changed and a right checksum, and others are assembly with lines
 * and words moved about. They run in a child process that the kernel keeps from files and commands.
 *
 *     unit_mutation [FIRST COUNT]     tries those seeds, and shows any mutant that fails
 */
#include "check.h"

#include "admit/load.h"
#include "builtins/builtins.h"
#include "builtins/typed/primitive.h"
#include "module/disassembler.h"
#include "module/format.h"
#include "module/notation.h"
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
    USUAL_COUNT = 30000,
    MEMORY_LIMIT = 4 << 20,
    TICK_MICROSECONDS = 2000,
    TICKS_IF_TRAPPED = 5, /* A mutant may ignore HALT, but only by trapping it. */
    TICKS_AT_MOST = 5000,
    STATUS_GAVE_UP = 42,
};

typedef struct {
    Bytes file;
    Bytes assembly;
    Bytes placeless; /* Its code can move away from its source. */
} Original;

/* Shared with the child. */
typedef struct {
    uint64_t seed;
    uint64_t accepted;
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

static Text line_at(Text whole, const char *at) {
    const char *start = memrchr(whole.bytes, '\n', (size_t)(at - whole.bytes));
    const char *end = memchr(at, '\n', (size_t)(text_end(whole) - at));
    return text_between(start != NULL ? start + 1 : whole.bytes,
                        end != NULL ? end + 1 : text_end(whole));
}

static void remove_places(Text assembly, Bytes *placeless) {
    for (const char *at = assembly.bytes; at < text_end(assembly);) {
        Text line = line_at(assembly, at);
        at = text_end(line);
        const char *end = at - 1;
        while (end > line.bytes && strchr("0123456789:-", end[-1]) != NULL) {
            end--;
        }
        bool has_place = end > line.bytes && end < at - 1 && end[-1] == '@';
        vector_append_text(&keeper.heap, placeless,
                           text_between(line.bytes, has_place ? end - 1 : at - 1));
        VECTOR_PUSH(&keeper.heap, placeless, '\n');
    }
}

static void add_original(void *path) {
    Heap *heap = &keeper.heap;
    Bytes source = {0};
    Bundle bundle = {0};
    Original original = {0};
    CHECK(host_read_file(heap, path, &source) == 0);
    load_bundle(heap, text_of(path), vector_text(&source), &bundle, &(Module){0});
    format_write(heap, &bundle, &original.file);
    disassembler_bundle(heap, &bundle, &original.assembly);
    remove_places(vector_text(&original.assembly), &original.placeless);
    VECTOR_PUSH(heap, &originals, original);
}

/* Scripts that are meant not to compile are passed over. */
static void gather_originals(void) {
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%.*s../scripts/*/*.rexx",
             (int)(basename(__FILE__) - __FILE__), __FILE__);
    glob_t found;
    CHECK(glob(pattern, 0, NULL, &found) == 0);
    for (size_t index = 0; index < found.gl_pathc; index++) {
        fault_protect(&keeper.fault, add_original, found.gl_pathv[index]);
    }
    CHECK(originals.count > found.gl_pathc / 2);
    globfree(&found);
}

/* Mutating */

static size_t below(Mutant *mutant, size_t limit) {
    mutant->state++;
    return format_checksum((Text){(const char *)&mutant->state, sizeof mutant->state}) % limit;
}

static void mutate_file(Mutant *mutant) {
    Bytes *file = &mutant->contents;
    size_t end = file->count - FORMAT_CHECKSUM_SIZE;
    const char *code = memmem(file->items, end, "CODE", FORMAT_TAG_SIZE);
    size_t start = below(mutant, 4) == 0 ? FORMAT_HEADER_SIZE : (size_t)(code - file->items);
    char *byte = file->items + start + below(mutant, end - start);
    size_t any = below(mutant, 256);
    size_t choices[] = {any, any % 12, *byte + 1, *byte - 1};
    *byte = (char)choices[below(mutant, COUNT_OF(choices))];
    text_put_word(file->items + end, format_checksum((Text){file->items, end}));
}

static void replace(Mutant *mutant, Text old, Text new) {
    Heap *heap = &mutant->home.heap;
    Text whole = vector_text(&mutant->contents);
    size_t size = whole.length + new.length + 1;
    Bytes changed = {heap_allocate(heap, size), 0, size};
    vector_append_text(heap, &changed, text_between(whole.bytes, old.bytes));
    vector_append_text(heap, &changed, new);
    vector_append_text(heap, &changed, text_between(text_end(old), text_end(whole)));
    mutant->contents = changed;
}

/* Usually a line of code, and with `like` one that holds that text. */
static Text pick_line(Mutant *mutant, const char *like) {
    Text whole = vector_text(&mutant->contents);
    for (int tries = 100;; tries--) {
        Text line = line_at(whole, whole.bytes + below(mutant, whole.length + 1));
        if (tries == 0 || (memchr(line.bytes, '|', line.length) == NULL &&
                           memmem(line.bytes, line.length, like, strlen(like)) != NULL)) {
            return line;
        }
    }
}

/* From a clause up to a later one, so that it leaves no temporary live. */
static Text pick_clauses(Mutant *mutant) {
    Text whole = vector_text(&mutant->contents);
    Text first = pick_line(mutant, " clause");
    const char *end = text_end(first);
    for (size_t count = 1 + below(mutant, 3); count > 0 && end < text_end(whole);) {
        Text line = line_at(whole, end);
        bool is_source = memchr(line.bytes, '|', line.length) != NULL;
        count = is_source ? 0 : count - (memmem(line.bytes, line.length, " clause", 7) != NULL);
        end = count > 0 ? text_end(line) : end;
    }
    return text_between(first.bytes, end);
}

/* A word of the line that starts with `start`, or nothing at the line's end. */
static Text find_word(Text line, const char *start) {
    const char *at = memmem(line.bytes, line.length, start, strlen(start));
    const char *end = at = at != NULL ? at + 1 : text_end(line);
    while (end < text_end(line) && strchr(" ,]\n", *end) == NULL) {
        end++;
    }
    return text_between(at, end);
}

/* Replaces a mnemonic with one that takes the same operands. */
static void swap_mnemonic(Mutant *mutant, Text line) {
    Text word = line;
    while (word.length > 0 && (word.bytes[0] < 'a' || word.bytes[0] > 'z')) {
        word = text_between(word.bytes + 1, text_end(word));
    }
    const char *blank = memchr(word.bytes, ' ', word.length);
    word.length = blank != NULL ? (size_t)(blank - word.bytes) : word.length - (word.length > 0);
    Instruction old;
    Instruction new;
    if (!notation_find_mnemonic(word, &old)) {
        return;
    }
    do {
        new.opcode = (uint8_t)below(mutant, OPCODE_COUNT);
    } while (strcasecmp(notation_operands(new.opcode), notation_operands(old.opcode)) != 0);
    new.mode = (uint8_t)below(mutant, opcodes[new.opcode].mode_count);
    replace(mutant, word, notation_mnemonic(&new, &(Mnemonic){{0}}));
}

static void mutate_assembly(Mutant *mutant) {
    static const char *const starts[] = {" L", " t", " \"", " loop", " ["};
    const char *start = starts[below(mutant, COUNT_OF(starts))];
    Text line = pick_line(mutant, below(mutant, 2) == 0 ? start : "");
    Text before = {line.bytes, 0};
    switch (below(mutant, 10)) {
    case 0:
        replace(mutant, line, before);
        break;
    case 1:
        replace(mutant, before, pick_line(mutant, ""));
        break;
    case 2:
        replace(mutant, pick_clauses(mutant), before);
        break;
    case 3:
        before.bytes = pick_line(mutant, " clause").bytes;
        replace(mutant, before, pick_clauses(mutant));
        break;
    case 4:
        for (size_t count = 1 + below(mutant, 30); count > 0; count--) {
            replace(mutant, pick_line(mutant, " clause"), before);
        }
        break;
    case 5:
        line = (Text){line.bytes + below(mutant, line.length + 1), 0};
        replace(mutant, line, (Text){&(char){(char)below(mutant, 256)}, 1});
        break;
    case 6:
    case 7:
        swap_mnemonic(mutant, line);
        break;
    default:
        line = pick_line(mutant, start);
        replace(mutant, find_word(line, start), find_word(pick_line(mutant, start), start));
        break;
    }
}

/* Unwinds if the mutant is refused. */
static void make(void *context) {
    Mutant *mutant = context;
    const Original *original = &originals.items[below(mutant, originals.count)];
    bool is_file = below(mutant, 3) == 0;
    const Bytes *assembly = below(mutant, 4) == 0 ? &original->assembly : &original->placeless;
    vector_append_text(&mutant->home.heap, &mutant->contents,
                       vector_text(is_file ? &original->file : assembly));
    for (size_t count = is_file ? 1 : 1 + below(mutant, 3); count > 0; count--) {
        is_file ? mutate_file(mutant) : mutate_assembly(mutant);
    }
    mutant->engine = below(mutant, 2) == 0 ? &engine_switch : &engine_threaded;
    load_bundle(&mutant->home.heap, text_of(is_file ? "mutant.rgb" : "mutant.rga"),
                vector_text(&mutant->contents), &mutant->bundle, &(Module){0});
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

/* Whatever is accepted also survives the way through assembly. */
static void admit(void *context) {
    Mutant *mutant = context;
    Heap *heap = &mutant->home.heap;
    Bytes saved = {0};
    Bytes assembly = {0};
    Bundle again = {0};
    Bytes saved_again = {0};
    format_write(heap, &mutant->bundle, &saved);
    disassembler_bundle(heap, &mutant->bundle, &assembly);
    load_bundle(heap, text_of("again.rga"), vector_text(&assembly), &again, &(Module){0});
    format_write(heap, &again, &saved_again);
    CHECK(text_equal(vector_text(&saved), vector_text(&saved_again)));
    may_trap_halt = memmem(assembly.items, assembly.count, "HALT", 4) != NULL ||
                    memmem(assembly.items, assembly.count, "SYNTAX", 6) != NULL;
    mutant->image =
        image_admit(&mutant->home, &mutant->bundle.items[0].module, text_of("mutant"),
                    (Target){mutant->engine->run(NULL), builtins_bodies, primitive_body});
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
        _exit(EXIT_FAILURE);
    }
}

static void run(Mutant *mutant) {
    InstanceOptions options = {mutant->engine,
                               MEMORY_LIMIT,
                               {null_device, null_device, null_device},
                               .trace = below(mutant, 4) == 0 ? "I" : NULL};
    Instance *instance = instance_create(mutant->image, &options, NULL, 0);
    CHECK(instance != NULL);
    ticks = 0;
    running = instance;
    CHECK(instance_run(instance) != RUN_PENDING);
    running = NULL;
    instance_destroy(instance);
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
            CHECK(fault_protect(&mutant.home.fault, admit, &mutant) == UNWIND_NONE);
            if (is_confined) {
                run(&mutant);
            }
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

static void report_failure(uint64_t seed) {
    Mutant mutant;
    fprintf(stderr, "The mutant with seed %llu failed.\n", (unsigned long long)seed);
    if (is_accepted(&mutant, seed)) {
        fault_protect(&mutant.home.fault, show, &mutant);
    }
    runtime_destroy(&mutant.home);
}

int main(int count, char **words) {
    runtime_init(&keeper, SIZE_MAX / 2, 1);
    gather_originals();
    null_device = open("/dev/null", O_RDWR);
    Progress *progress =
        mmap(NULL, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(null_device >= 0 && progress != MAP_FAILED);
    progress->seed = count == 3 ? strtoull(words[1], NULL, 10) : 0;
    uint64_t wanted = count == 3 ? strtoull(words[2], NULL, 10) : USUAL_COUNT;
    size_t failures = 0;
    for (uint64_t end = progress->seed + wanted; progress->seed < end; progress->seed++) {
        pid_t child = fork();
        if (child == 0) {
            work(progress, end);
        }
        int status = 0;
        CHECK(child > 0 && waitpid(child, &status, 0) == child);
        if (status != 0 && !(WIFEXITED(status) && WEXITSTATUS(status) == STATUS_GAVE_UP)) {
            report_failure(progress->seed);
            failures++;
        }
    }
    fprintf(stderr, "%llu of %llu mutants were accepted.\n", (unsigned long long)progress->accepted,
            (unsigned long long)wanted);
    CHECK(failures == 0);
    CHECK(count == 3 || (progress->accepted > wanted / 10 && progress->accepted < wanted * 9 / 10));
    runtime_destroy(&keeper);
    return 0;
}
