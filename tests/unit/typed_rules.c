/* Each rule for typed modules refuses what it should, and points at the instruction. */
#include "linked.h"

/* A case is added to this, so its code is in a gate that has these registers, after which it may
 * declare more. Each is followed by `finish`, unless it ends with `end`. */
static const char preamble[] = "namespace \"t\"\n"
                               "global.public \"t..shared\", \".int\"\n"
                               "class.interface \"t..shape\"\n"
                               "class \"t..square\"\n"
                               "  implements \"t..shape\"\n"
                               "  attribute \"side\", \".int\"\n"
                               "routine.abstract \"t..shape.area\", \".int\", 18\n"
                               "  register.lent \"self\", \".t..shape\"\n"
                               "routine.method \"t..square.area\", \".int\", 18\n"
                               "  register.lent \"self\", \".t..square\"\n"
                               "elsewhere: give 1\n"
                               "routine \"t..bump\", -, 18\n"
                               "  register.lent \"n\", \".int\"\n"
                               "  register.parameter \"by\", \".int\"\n"
                               "  give\n"
                               "routine.handler \"t..handler\", -, 18\n"
                               "  resume 0\n"
                               "routine.gate \"\", -, 18\n"
                               "  register \"r0\", \".int\"\n"
                               "  register \"r1\", \".float\"\n"
                               "  register \"r2\", \".boolean\"\n"
                               "  register \"r3\", \".string\"\n"
                               "  register \"r4\", \".decimal\"\n"
                               "  register \"r5\", \".binary\"\n"
                               "  register \"r6\", \".t..square\"\n"
                               "  register \"r7\", \"[1:*].int\"\n"
                               "  register \"r8\", \"&.int\"\n"
                               "  register \"r9\", \"[0:9].t..shape\"\n";

/* Lines are separated by `/`, and apostrophes stand for quotes. `>` marks the line at fault, if
 * that is not the last. */
typedef struct {
    const char *problem;
    const char *lines[32];
} Rule;

#define FUNCTION "finish / routine 't..f', '.int', 18 / "
#define METHOD(name) "routine.method '" name "', '.int', 18 / register.lent '', '.object'"
#define CLOSURE(name) "finish / routine.closure '" name "', -, 18 / "
#define CAPTURING   \
    CLOSURE("t..c") \
    "register.captured '', '^.int' / register '', '.procedure' / register '', '^.boolean' / "
#define CALLING                                                                   \
    "finish / routine.signature 't..s', -, 18 / register.parameter '', '.int' / " \
    "routine 't..f', -, 18 / register '', '.procedure' / register '', '.int' / "
#define CIRCLE "finish / class 't..circle' / implements 't..shape' / "

static const char *const sound[] = {
    "copy r0, r2",
    "fld r1 / fild r2 / fadd 7, 7 / fistp r0 / fst_memory.f32 [r5], r0",
    "copy r0, -9223372036854775808 / copy r1, '1e-3' / copy r2, 1 / copy r4, 1.50 / copy r7, ''",
    "int_compare.lt r0, r0, r2",
    "get r6, [r9, r2] / put [r9, 0], r6! / providers r9, 't..shape'",
    "get r0, [r8, '*'] / put [r6, 'side'], r0 / put ['t..shared'], 1",
    "lend [r7, 1] / invoke -, 't..bump', [r2] / lend [r6] / invoke -, 't..shape.area', []",
    "new.uninitialised r6, 't..shape'",
    "join r3, [r0, r2, 'text'] / join r3, []",
    "again: guard [error], again / handle [error], 't..handler' / jump again / end",
    CIRCLE METHOD("t..circle.area") " / give 2",
    CAPTURING "enclose r1, 't..c', [r0] / share r2, 1 / put [r0, '*'], 1",
    CALLING "invoke -, 't..s', [r0, r1] / valid r1, r0",
    CLOSURE("t..c") "invoke -, 't..c', []",
    "finish / global 't..later', '.t..unknown' / end",
};

static const Rule rules[] = {
    /* The structure of one module. */
    {"second NAMESPACE", {"namespace 'u'"}},
    {"early END", {"> end / finish"}},
    {"Classic instruction in a typed module", {"say t0", "return"}},
    {"label in a typed module", {"clause.label", "label here"}},
    {"loop slot in a typed module", {"clause loop0"}},
    {"empty place", {"get r0, []", "lend []"}},
    {"no such register", {"expire r2000000000"}},
    {"the float stack has only ST(0) to ST(7)",
     {"fld_st 8", "fst_st 8", "fstp_st 8", "fxch 8", "fadd 8, 0", "fdivr 0, 8", "fmulp 8", "fcom 8",
      "fcomp 2000000000", "ffree 8"}},
    {"too many guards", {"unguard 2000000000"}},
    {"no such numeric context", {"finish / routine 't..f', -, 2000000000"}},

    /* Declarations. */
    {"name declared twice",
     {"finish / > routine 't..bump', -, 18 / give", "finish / > routine.gate '', -, 18 / finish",
      "finish / class 't..shape'", "finish / global 't..shared', '.int'",
      "finish / class 't..c' / attribute 'a', '.int' / attribute 'a', '.float'"}},
    {"malformed type",
     {"register '', 'int'", "register '', ''", "register '', '[2:1].int'", "register '', '[1:*]'",
      "register '', '[1:99999999999].int'", "register '', '&'",
      "register '', '&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&.int'", "finish / global 't..g', '.'",
      "finish / routine 't..f', 'void', 18"}},
    {"only a class can implement",
     {"finish / class 't..c' / implements 't..square'",
      "finish / class 't..c' / implements 't..unknown'",
      "finish / class.interface 't..c' / implements 't..shape'"}},
    {"attribute of an interface", {"finish / class.interface 't..c' / attribute 'a', '.int'"}},
    {"global that has another type",
     {"finish / .module other / namespace 'u' / global.public 't..shared', '.float'"}},
    {"parameter after a local", {"register.parameter '', '.int'", "register.lent '', '.int'"}},
    {"instruction out of place",
     {"finish / register '', '.int'", "finish / attribute 'a', '.int'",
      "finish / implements 't..shape'", "finish / class 't..c' / clause"}},
    {"must have code, unless it is abstract",
     {"finish / > routine 't..f', -, 18 / end",
      "finish / > routine.abstract 't..shape.f', -, 18 / register.lent '', '.object' / give"}},
    {"handler or gate with a parameter or a result",
     {"finish / > routine.gate 'G', '.int', 18 / finish",
      "finish / > routine.handler 't..h', -, 18 / register.parameter '', '.int' / resume 0"}},

    /* Methods. */
    {"method without a class", {"finish / > " METHOD("t..f"), "finish / > " METHOD("square.f")}},
    {"method of a class that is not in its module",
     {"finish / > " METHOD("t..unknown.f"),
      "finish / .module other / namespace 'u' / > " METHOD("t..square.f")}},
    {"abstract method of a class",
     {"finish / > routine.abstract 't..square.f', -, 18 / register.lent '', '.object' / end"}},
    {"method without a receiver",
     {"finish / > routine.method 't..square.f', -, 18 / give",
      "finish / > routine.method 't..square.f', -, 18 / register.parameter '', '.object'",
      "finish / > routine.method 't..square.f', -, 18 / register.lent '', '.int'"}},
    {"class that lacks a method", {"finish / > class 't..circle' / implements 't..shape' / end"}},
    {"method that differs from its declaration",
     {CIRCLE "> " METHOD("t..circle.area") " / register.parameter '', '.int'",
      CIRCLE "> routine.method 't..circle.area', '.float', 18 / register.lent '', '.object'"}},

    /* Operands. */
    {"register that is not declared", {"copy r10, 1", "copy r0, r10", "expire r10"}},
    {"lent parameter that is not the root",
     {FUNCTION "register.lent '', '.int' / give r0",
      FUNCTION "register.lent '', '.int' / copy r0, 1",
      FUNCTION "register.lent '', '.int' / expire r0"}},
    {"constant of the wrong type",
     {"copy r0, 1.5", "copy r0, ''", "copy r0, 9223372036854775808", "copy r1, 'one'", "copy r2, 2",
      "copy r4, 'one'", "copy r6, 1", "copy r7, 1", "copy r8, 1", "get r0, [r7, 'one']",
      "fld 'one'", "fild 1.5"}},
    {"operand of the wrong type",
     {"copy r0, r1",
      "fld r0",
      "fild r1",
      "fldcw r1",
      "fld_memory.f64 [r5], r1",
      "copy r2, r0",
      "copy r3, r4",
      "copy r7, r9",
      "put [r7, 1], r3",
      "get r0, [r7, r1]",
      "int_add r0, r0, r1",
      "int_shift_right r0, r3, 1",
      "float_divide r1, r0, r1",
      "float_of_int r1, r1",
      "string_compare.eq r2, r3, r5",
      "join r3, [r1]",
      "join r3, [r6]",
      "foreign -, 'F', [r0]",
      "poke.u8 [r5], 0, r1",
      "poke.f64 [r5], 0, r0",
      "peek.u8 r0, [r5], r1",
      "valid r2, r0",
      "valid r2, ''",
      "is r2, r7, 't..shape'",
      "finish r0",
      "here: jump_if r3, here",
      "lend [r0] / invoke -, 't..bump', [r1]"}},
    {"result of the wrong type",
     {"fstp r0", "fist r1", "fstsw r2", "fstcw r3", "int_add r2, 1, 1", "int_add r1, 1, 1",
      "float_add r0, 1, 1", "float_compare.lt r1, 1, 1", "get r3, [r7, 1]", "count r1, [r7]",
      "new r7, 't..square'", "join r5, []", "peek.f32 r0, [r5], 0", "reference r8, [r1]",
      "providers r7, 't..shape'", "foreign r0, 'F', []", "lend [r0] / invoke r0, 't..bump', [1]",
      "primitive r3, 'vm..say', ['']"}},
    {"place whose root is not declared", {"get r0, [r10]", "put ['t..unknown'], 1"}},
    {"step that its place cannot take",
     {"get r0, [r0, 1]", "get r0, [r6, 'unknown']", "get r0, [r6, r3]", "get r0, [r6, '*']",
      "get r0, [r8, 'side']", "get r0, [r9, 1, 'side']", "get r0, [r5, 1]"}},
    {"count of what is no array", {"count r0, [r3]"}},
    {"field of what is no binary",
     {"peek.u8 r0, [r3], 0", "poke.u8 [r7], 0, 0", "fstp_memory.f32 [r3], 0"}},
    {"class that is not linked",
     {"new r6, 't..unknown'", "is r2, r6, 't..unknown'", "providers r9, 't..unknown'"}},
    {"new object of an interface", {"new r6, 't..shape'"}},

    /* Calls. */
    {"routine that is not linked, or cannot be invoked",
     {"invoke -, 't..unknown', []", "invoke -, 't..handler', []", "invoke -, '', []",
      "finish / .module other / namespace 'u' / routine 'u..f', -, 18 / invoke -, 't..bump', []"}},
    {"primitive that needs a newer Regulus", {"primitive -, 'vm..unknown', []"}},
    {"too few arguments",
     {"invoke -, 't..bump', [1]", "lend [r0] / invoke -, 't..bump', []",
      "primitive -, 'vm..say', []"}},
    {"too many arguments",
     {"lend [r0] / invoke -, 't..bump', [1, 2]", "lend [r0] / lend [r0] / invoke -, 't..bump', [1]",
      "lend [r3] / primitive -, 'vm..say', ['']"}},
    {"lent place of the wrong type",
     {"lend [r2] / invoke -, 't..bump', [1]", "lend [r7] / invoke -, 't..shape.area', []"}},
    {"lend without a call", {"lend [r0]", "> lend [r0] / clause / invoke -, 't..bump', [1]"}},

    /* Procedure values. */
    {"malformed type", {"register '', '^'", "register '', '%.int'"}},
    {"captured register outside a closure",
     {FUNCTION "register.captured '', '^.int'",
      "finish / routine.signature 't..s', -, 18 / > register.captured '', '^.int' / end"}},
    {"captured register that is no shared variable",
     {CLOSURE("t..c") "register.captured '', '.int'",
      CLOSURE("t..c") "register.captured '', '&.int'"}},
    {"parameter after a captured register",
     {CLOSURE("t..c") "register.captured '', '^.int' / register.parameter '', '.int'"}},
    {"parameter after a local", {CAPTURING "register.captured '', '^.int'"}},
    {"must have code, unless it is abstract",
     {"finish / > routine.closure 't..c', -, 18 / end",
      "finish / > routine.signature 't..s', -, 18 / give"}},
    {"closure that is not declared as one",
     {CALLING "enclose r0, 't..f', []", CALLING "enclose r0, 't..s', []",
      CALLING "enclose r0, 't..unknown', []"}},
    {"too few or too many variables to capture",
     {CAPTURING "enclose r1, 't..c', []", CAPTURING "enclose r1, 't..c', [r0, r0]"}},
    {"operand of the wrong type",
     {CAPTURING "enclose r1, 't..c', [r2]", CAPTURING "enclose r1, 't..c', ['']",
      CAPTURING "share r0, r1", CAPTURING "copy r0, r2", CALLING "invoke -, 't..s', ['', 1]",
      CALLING "invoke -, 't..s', [r0, r0]"}},
    {"result of the wrong type",
     {"share r8, 1", CAPTURING "enclose r0, 't..c', [r0]", CAPTURING "reference r0, [r0, '*']"}},
    {"step that its place cannot take",
     {CAPTURING "get r0, [r1, '*']", CAPTURING "get r0, [r0, 1]"}},
    {"routine that is not linked, or cannot be invoked", {CAPTURING "invoke -, 't..c', [r0]"}},
    {"call of a signature without a procedure value",
     {CALLING "invoke -, 't..s', []", CALLING "invoke -, 't..s', [r1]"}},
    {"too few arguments", {CALLING "invoke -, 't..s', [r0]"}},
    {"too many arguments", {CALLING "invoke -, 't..s', [r0, 1, 2]"}},

    /* Control. */
    {"jump out of its routine",
     {"jump elsewhere", "jump_if r0, elsewhere", "guard [error], elsewhere",
      "> jump last / last: end", "first: register '', '.int' / jump first"}},
    {"jump between a lend and its call",
     {"> jump call / lend [r0] / call: invoke -, 't..bump', [1]"}},
    {"give in a handler or a gate", {"give", "finish / routine.handler 't..h', -, 18 / give"}},
    {"give that does not match", {FUNCTION "give", "finish / routine 't..f', -, 18 / give 1"}},
    {"resume outside a handler", {"resume 0"}},
    {"handler that is not declared as one",
     {"handle [error], 't..bump'", "handle [error], 't..unknown'"}},
    {"falls off its end", {"> copy r0, 1 / end", "> here: jump_if r0, here / end"}},
};

/* Returns where the line at fault starts. */
static size_t spell(Heap *heap, const char *lines, Bytes *text) {
    vector_append_text(heap, text, text_of(preamble));
    size_t last = text->count;
    size_t marked = 0;
    for (const char *at = lines; *at != '\0'; at++) {
        marked = *at == '>' ? last : marked;
        VECTOR_PUSH(heap, text, *at == '/' ? '\n' : *at == '\'' ? '"' : *at == '>' ? ' ' : *at);
        last = *at == '/' ? text->count : last;
    }
    bool has_end = memcmp(text->items + text->count - 4, " end", 4) == 0;
    vector_append_text(heap, text, text_of(has_end ? "\n" : "\nfinish\n"));
    return marked != 0 ? marked : last;
}

/* `problem` is null for a case that must be accepted. */
static bool has_outcome(const char *lines, const char *problem) {
    Runtime home;
    runtime_init(&home, SIZE_MAX / 2, 1);
    Bytes text = {0};
    size_t start = spell(&home.heap, lines, &text);
    bool is_linked = link_text(&home, NULL, "case.rga", vector_text(&text)) != NULL;
    Text said = is_linked ? text_of("nothing") : fault_insert(&home.fault, 0);
    size_t offset = home.fault.source_offset;
    bool is_right = is_linked == (problem == NULL);
    if (is_right && !is_linked) {
        is_right = memmem(said.bytes, said.length, problem, strlen(problem)) != NULL &&
                   offset >= start && offset < text.count &&
                   memchr(text.items + start, '\n', offset - start) == NULL;
    }
    if (!is_right) {
        fprintf(stderr, "%s\n  expected %s; found %.*s\n", lines,
                problem != NULL ? problem : "nothing", (int)said.length, said.bytes);
    }
    runtime_destroy(&home);
    return is_right;
}

/* `repeated` is a format for each number from zero. */
static bool is_refused_past_limit(const char *before, const char *repeated, size_t limit,
                                  const char *after, const char *problem) {
    bool is_right = true;
    for (size_t count = limit; count <= limit + 1; count++) {
        Runtime home;
        runtime_init(&home, SIZE_MAX / 2, 1);
        Bytes text = {0};
        vector_append_text(&home.heap, &text, text_of(before));
        for (size_t number = 0; number < count; number++) {
            char part[80];
            snprintf(part, sizeof part, repeated, number);
            vector_append_text(&home.heap, &text, text_of(part));
        }
        vector_append_text(&home.heap, &text, text_of(after));
        bool is_linked = link_text(&home, NULL, "case.rga", vector_text(&text)) != NULL;
        is_right &= count == limit ? is_linked
                                   : !is_linked && text_is(fault_insert(&home.fault, 0), problem);
        runtime_destroy(&home);
    }
    return is_right;
}

static void test_limits(void) {
    CHECK(is_refused_past_limit("namespace \"t\"\nroutine.closure \"t..c\", -, 18\n",
                                "register.captured \"\", \"^.int\"\n", OUTLINE_MOST_CAPTURED,
                                "give", "too many captured registers: the limit is 255"));
    CHECK(is_refused_past_limit("namespace \"t\"\nclass \"t..c\"\n",
                                "attribute \"a%zu\", \".int\"\n", OUTLINE_MOST_ATTRIBUTES, "",
                                "too many attributes: the limit is 4096"));
    CHECK(is_refused_past_limit("namespace \"t\"\nroutine \"t..f\", -, 18\n",
                                "register \"\", \".int\"\n", OUTLINE_MOST_REGISTERS, "give",
                                "too many registers: the limit is 1048576"));
    CHECK(is_refused_past_limit("namespace \"t\"\nclass \"t..c\"\nattribute \"next\", \".t..c\"\n"
                                "routine \"t..f\", -, 18\nregister \"\", \".t..c\"\nget r0, [r0",
                                ", \"next\"", 2 * TYPES_NESTING_LIMIT - 1, "]\ngive",
                                "place with too many steps"));
}

int main(void) {
    test_limits();
    size_t failures = 0;
    for (size_t index = 0; index < COUNT_OF(sound); index++) {
        failures += !has_outcome(sound[index], NULL);
    }
    for (const Rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        for (size_t index = 0; index < COUNT_OF(rule->lines) && rule->lines[index] != NULL;
             index++) {
            failures += !has_outcome(rule->lines[index], rule->problem);
        }
    }
    CHECK(failures == 0);
    return 0;
}
