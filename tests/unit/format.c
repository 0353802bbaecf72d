/* Files that are put together here from docs/modules.md are read, or refused with their cause. */
#include "check.h"

#include "admit/load.h"
#include "module/format.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define BYTES(literal) ((Text){literal, sizeof(literal) - 1})

typedef struct {
    const char *tag;
    Text contents;
} Section;

enum {
    INSTRUCTIONS,
    NAME,
    SOURCE,
    STRINGS,
    CODE,
    SPARE,
    SECTIONS,
};

static Fault fault;
static Heap heap;
static Section sections[SECTIONS];
static Bytes file;
static Bundle bundle;

static void start(void) {
    sections[INSTRUCTIONS] = (Section){"INST", BYTES("\4\6clause\10constant\3say\3end")};
    sections[NAME] = (Section){"NAME", BYTES("hello")};
    sections[SOURCE] = (Section){"SRCE", BYTES("say 'hi'\n")};
    sections[STRINGS] = (Section){"STRS", BYTES("\1\2hi")};
    sections[CODE] = (Section){"CODE", BYTES("\4"
                                             "\0\0\0\10"
                                             "\1\10\0\0"
                                             "\2\7\0"
                                             "\3\22")};
    sections[SPARE] = (Section){0};
}

static void put_fixed(uint64_t number, size_t size) {
    for (; size > 0; size--, number >>= 8) {
        VECTOR_PUSH(&heap, &file, (char)number);
    }
}

static void build(uint32_t version) {
    size_t length = 28;
    for (const Section *section = sections; section < sections + SECTIONS; section++) {
        length += section->tag != NULL ? 8 + section->contents.length : 0;
    }
    file.count = 0;
    vector_append_text(&heap, &file, BYTES("\x89RGB\r\n\x1A\n"));
    put_fixed(version, 4);
    put_fixed(length, 8);
    for (const Section *section = sections; section < sections + SECTIONS; section++) {
        if (section->tag != NULL) {
            vector_append_text(&heap, &file, text_of(section->tag));
            put_fixed(section->contents.length, 4);
            vector_append_text(&heap, &file, section->contents);
        }
    }
    put_fixed(XXH3_64bits(file.items, file.count), 8);
}

static void load(void *unused) {
    bundle_destroy(&heap, &bundle);
    load_bundle(&heap, text_of("hello.rgb"), vector_text(&file), &bundle, &(Module){0});
}

static bool is_accepted(void) {
    return fault_protect(&fault, load, NULL) == UNWIND_NONE;
}

static bool is_refused_for(const char *cause) {
    if (is_accepted() || fault.code != ERROR(3, 1)) {
        return false;
    }
    Text description = fault_insert(&fault, 0);
    return memmem(description.bytes, description.length, cause, strlen(cause)) != NULL;
}

#define CHECK_SECTIONS(change, cause) (start(), (change), build(1), CHECK(is_refused_for(cause)))
#define CHECK_FILE(change, cause) (start(), build(1), (change), CHECK(is_refused_for(cause)))

static void test_writer_agrees(void) {
    start();
    build(1);
    CHECK(is_accepted());
    Bytes written = {0};
    format_write(&heap, &bundle, &written);
    CHECK(text_equal(vector_text(&written), vector_text(&file)));
}

static void test_envelope(void) {
    CHECK_FILE(file.count = 0, "truncated");
    CHECK_FILE(file.count = 27, "truncated: it has only 27 bytes");
    CHECK_FILE(file.count--, "truncated: it has 124 bytes, and should have 125");
    CHECK_FILE(VECTOR_PUSH(&heap, &file, '\n'), "corrupt: it has 126 bytes");
    CHECK_FILE(file.items[0] = 'x', "not a module file");
    CHECK_FILE(file.items[4] = '\n', "copied as text");
    CHECK_FILE(file.items[8] = 2, "corrupt: its checksum is wrong");
    CHECK_FILE(file.items[60] ^= 1, "corrupt: its checksum is wrong");
    CHECK_FILE(build(FORMAT_VERSION + 1), "needs a newer Regulus: it has format");
    CHECK_FILE(build(0), "malformed");
}

static void test_additions(void) {
    start();
    sections[SPARE] = (Section){"note", BYTES("for some other reader")};
    build(1);
    CHECK(is_accepted());
    CHECK_SECTIONS((sections[SPARE] = (Section){"TYPE", BYTES("")}),
                   "needs a newer Regulus: it has the section \"TYPE\"");
    CHECK_SECTIONS(sections[INSTRUCTIONS].contents = BYTES("\1\4sing"),
                   "needs a newer Regulus: it uses \"sing\"");
    CHECK_SECTIONS(sections[INSTRUCTIONS].contents = BYTES("\1\10say.loud"), "uses \"say.loud\"");
}

static void test_sections(void) {
    CHECK_SECTIONS(sections[CODE].tag = NULL, "a section is missing");
    CHECK_SECTIONS(sections[STRINGS].tag = NULL, "out of place");
    CHECK_SECTIONS(sections[NAME].contents.length = 0, "name must have");
    CHECK_SECTIONS(sections[STRINGS].contents = BYTES("\1\2hi!"), "left over");
    CHECK_SECTIONS(sections[STRINGS].contents = BYTES("\1\3hi"), "length is too great");
    CHECK_SECTIONS(sections[STRINGS].contents = BYTES("\377\377\377\377\17"), "count is too great");
    CHECK_SECTIONS(sections[STRINGS].contents = BYTES("\377\377\377\377\37"), "a number is");
    CHECK_SECTIONS(sections[CODE].contents.length--, "cut short");
    CHECK_SECTIONS(sections[CODE].contents = BYTES("\1\4\0"), "not in its table");
}

static void test_verifier_has_its_turn(void) {
    CHECK_SECTIONS(sections[STRINGS].contents = BYTES("\0"),
                   "invalid module hello: no such string at instruction 1");
    CHECK_SECTIONS(sections[STRINGS].contents = BYTES("\2\2hi\2hi"), "equal strings");
    CHECK_SECTIONS(sections[SOURCE].contents.length = 3, "clause ends outside the source");
    CHECK_SECTIONS(sections[CODE].contents = BYTES("\0"), "no END");
}

int main(void) {
    heap_init(&heap, &fault, SIZE_MAX / 2);
    test_writer_agrees();
    test_envelope();
    test_additions();
    test_sections();
    test_verifier_has_its_turn();
    heap_destroy(&heap);
    return 0;
}
