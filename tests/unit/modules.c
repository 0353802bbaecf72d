/* A module is only ever read, however often it is prepared and whatever its program does; and a
 * file that is refused leaves nothing allocated. */
#include "check.h"

#include "admit/load.h"
#include "builtins/builtins.h"
#include "builtins/typed/primitive.h"
#include "module/disassembler.h"
#include "module/format.h"
#include "value/string.h"
#include "vm/instance.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MEMORY_LIMIT = 64 << 20,
    PAGES_SIZE = 1 << 20,
};

/* Between them they have late code of every kind, appends to constants, an error and reflection. */
static const char program[] = "s = 'a constant that is long'; s = s '!'\n"
                              "do i = 1 to 3; a.i = twice(i); end\n"
                              "interpret 'n = a.3 + other(1)'\n"
                              "trace i; n = n + 1; trace off\n"
                              "signal on syntax; say 1 / 0\n"
                              "syntax: signal value 'FINISH'\n"
                              "finish: return s n rc modulecode(, 1) sourceline()\n"
                              "twice: procedure; return 2 * arg(1)\n";
static const char other[] = "return arg(1) + modulesource()";
static const char result[] =
    "a constant that is long ! 9 42 constant t0, \"a constant that is long\" 8";

static Runtime home;
static Bundle bundle;
static char *pages;
static size_t pages_used;

static void add(const char *name, const char *source) {
    Bundle one = {0};
    load_bundle(&home.heap, text_of(name), text_of(source), &one, &(Module){0});
    bundle_link(&home.heap, &bundle, &one);
}

static void *move_to_pages(const void *items, size_t size) {
    void *place = pages + pages_used;
    pages_used += heap_round(size);
    CHECK(pages_used <= PAGES_SIZE);
    return size > 0 ? memcpy(place, items, size) : place;
}

#define MOVE_TO_PAGES(vector) \
    ((vector)->items = move_to_pages((vector)->items, (vector)->count * sizeof *(vector)->items))

static void protect_bundle(void) {
    pages = mmap(NULL, PAGES_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED);
    for (size_t index = 0; index < bundle.count; index++) {
        Module *module = &bundle.items[index].module;
        MOVE_TO_PAGES(&module->source);
        MOVE_TO_PAGES(&module->code);
        MOVE_TO_PAGES(&module->strings);
        MOVE_TO_PAGES(&module->string_bytes);
        MOVE_TO_PAGES(&module->lists);
        MOVE_TO_PAGES(&module->labels);
    }
    MOVE_TO_PAGES(&bundle);
    CHECK(mprotect(pages, PAGES_SIZE, PROT_READ) == 0);
}

static const Image *prepare(const Engine *engine) {
    Module shared = bundle.items[0].module;
    return image_admit(&home, &shared, text_of("program"),
                       (Target){engine->run(NULL), builtins_bodies, primitive_body});
}

static void check_run(const Image *image, const Engine *engine) {
    int null_device = open("/dev/null", O_RDWR);
    InstanceOptions options = {engine,
                               MEMORY_LIMIT,
                               {null_device, null_device, null_device, .grants = GRANT_ALL},
                               .bundle = &bundle};
    Instance *instance = instance_create(image, &options, NULL, 0);
    CHECK(instance != NULL && instance_run(instance) == RUN_FINISHED);
    CHECK(text_is(TEXT(&instance->runtime, instance->result), result));
    instance_destroy(instance);
    close(null_device);
}

static void test_running_changes_nothing(void) {
    Bytes before = {0};
    format_write(&home.heap, &bundle, &before);
    protect_bundle();
    const Engine *const engines[] = {&engine_switch, &engine_threaded};
    for (size_t index = 0; index < COUNT_OF(engines); index++) {
        const Image *first = prepare(engines[index]);
        check_run(first, engines[index]);
        const Image *second = prepare(engines[index]);
        check_run(second, engines[index]);
        check_run(first, engines[index]);
    }
    Bytes after = {0};
    format_write(&home.heap, &bundle, &after);
    CHECK(text_equal(vector_text(&before), vector_text(&after)));
}

typedef struct {
    Heap heap;
    const char *path;
    Text contents;
    Bundle bundle;
    Module rejected;
} Attempt;

static void load(void *context) {
    Attempt *attempt = context;
    load_bundle(&attempt->heap, text_of(attempt->path), attempt->contents, &attempt->bundle,
                &attempt->rejected);
}

/* Returns whether it was accepted. A leak shows as growth when it is done again and again. */
static bool check_leaves_nothing(const char *path, Text contents) {
    enum {
        REPEATS = 4,
    };
    Fault fault = {0};
    Attempt attempt = {.path = path, .contents = contents};
    heap_init(&attempt.heap, &fault, MEMORY_LIMIT);
    bool is_accepted = false;
    size_t used = 0;
    for (size_t round = 0; round < REPEATS; round++) {
        is_accepted = fault_protect(&fault, load, &attempt) == UNWIND_NONE;
        CHECK(is_accepted || (fault.code == ERROR(3, 1) && attempt.bundle.count == 0));
        bundle_destroy(&attempt.heap, &attempt.bundle);
        module_destroy(&attempt.heap, &attempt.rejected);
        CHECK(round < 2 || attempt.heap.used == used);
        used = attempt.heap.used;
    }
    heap_destroy(&attempt.heap);
    return is_accepted;
}

static void test_damage(void) {
    Bytes file = {0};
    format_write(&home.heap, &bundle, &file);
    CHECK(check_leaves_nothing("file", vector_text(&file)));
    size_t end = file.count - FORMAT_CHECKSUM_SIZE;
    for (size_t index = 0; index < end; index++) {
        CHECK(!check_leaves_nothing("file.rgb", (Text){file.items, index}));
        file.items[index] ^= 0x40;
        CHECK(!check_leaves_nothing("file.rgb", vector_text(&file)));
        text_put_word(file.items + end, format_checksum((Text){file.items, end}));
        check_leaves_nothing("file.rgb", vector_text(&file));
        file.items[index] ^= 0x40;
        text_put_word(file.items + end, format_checksum((Text){file.items, end}));
    }
}

static void test_assembly_cut_anywhere(void) {
    Bytes text = {0};
    disassembler_bundle(&home.heap, &bundle, &text);
    CHECK(check_leaves_nothing("file.rga", vector_text(&text)));
    for (size_t length = 0; length < text.count; length++) {
        check_leaves_nothing("file.rga", (Text){text.items, length});
    }
}

static void test(void *unused) {
    add("program", program);
    add("other", other);
    test_damage();
    test_assembly_cut_anywhere();
    test_running_changes_nothing();
}

int main(void) {
    runtime_init(&home, MEMORY_LIMIT, 1);
    CHECK(fault_protect(&home.fault, test, NULL) == UNWIND_NONE);
    runtime_destroy(&home);
    return 0;
}
