/* The verifier accepts what the compiler writes, and names each way of spoiling it. */
#include "admit/verify.h"

#include "check.h"
#include "compile/classic/classic.h"

static const char every_instruction[] =
    "do i = 1 to n by 2 for 3 until a.i.1 > 2\n"
    "  inner: if \\a & b | c && d then iterate; else leave i\n"
    "end\n"
    "parse lower var s a ',' . +1 b., c.d; arg a b; pull; parse linein\n"
    "parse source; parse version\n"
    "select; when f(1, , 2) then say -1 + +2 - 3 * 4 / 5 % 6 // 7 ** 8 a.; end\n"
    "address sh 'x' with input stem a. error normal; address; call (a) 1; signal value a\n"
    "routine: procedure expose a (b); drop a b. c.d (e); push; queue; interpret a\n"
    "call on halt; signal routine; numeric fuzz; trace; options .rc; a. = 1; a.b = 2\n"
    "do a over b.; end; return; exit";

static Fault fault;
static Heap heap;
static Module module;

static void compile(const char *source) {
    module_destroy(&heap, &module);
    classic_compile(&heap, text_of(source), SOURCE_FILE, &module);
}

static void verify(void *unused) {
    verify_module(&heap, &module);
}

static bool is_accepted(void) {
    return fault_protect(&fault, verify, NULL) == UNWIND_NONE;
}

static bool is_rejected_for(const char *problem) {
    if (is_accepted() || fault.code != ERROR(3, 1)) {
        return false;
    }
    Text description = fault_insert(&fault, 0);
    return memmem(description.bytes, description.length, problem, strlen(problem)) != NULL;
}

/* The first instruction with the opcode, or null. */
static Instruction *find(Opcode opcode) {
    for (size_t position = 0; position < module.code.count; position++) {
        if (module.code.items[position].opcode == opcode) {
            return &module.code.items[position];
        }
    }
    return NULL;
}

static Instruction *find_last(Opcode opcode) {
    Instruction *last = &VECTOR_LAST(&module.code);
    while (last->opcode != opcode) {
        last--;
    }
    return last;
}

static uint32_t position_of(Opcode opcode) {
    return (uint32_t)(find(opcode) - module.code.items);
}

static uint32_t *list_items(uint32_t list) {
    return &module.lists.items[list + 1];
}

/* The source passes, until `change` is made to its module. */
#define CHECK_SPOILT(source, change, problem) \
    (compile(source), CHECK(is_accepted()), (change), CHECK(is_rejected_for(problem)))

static void test_accepts_every_instruction(void) {
    compile("");
    CHECK(is_accepted());
    compile(every_instruction);
    CHECK(is_accepted());
    for (Opcode opcode = 0; opcode < OP_NAMESPACE; opcode++) {
        CHECK(find(opcode) != NULL);
    }
}

/* Each field of each instruction in turn is given a value that nothing could mean. */
static void test_checks_every_field(void) {
    compile(every_instruction);
    for (size_t position = 0; position < module.code.count; position++) {
        Instruction *instruction = &module.code.items[position];
        Instruction original = *instruction;
        for (size_t operand = 0; operand < 3; operand++) {
            instruction->operands[operand] = 1000000;
            bool is_argument_number = original.opcode == OP_ARGUMENT && operand == 1;
            CHECK(is_accepted() == is_argument_number);
            *instruction = original;
        }
        instruction->mode = opcodes[original.opcode].mode_count;
        CHECK(is_rejected_for("no such mode"));
        *instruction = original;
        instruction->offset = (uint32_t)module.source.count + 1;
        CHECK(is_rejected_for("offset outside the source"));
        *instruction = original;
        instruction->opcode = OPCODE_COUNT;
        CHECK(!is_accepted());
        *instruction = original;
    }
}

static void test_outline(void) {
    CHECK_SPOILT("", module.code.count = 0, "no END");
    CHECK_SPOILT("nop", module.code.count--, "no END");
    CHECK_SPOILT("nop; nop", module.code.items[1] = (Instruction){OP_END}, "early END");
    CHECK_SPOILT("nop", *find(OP_CLAUSE) = (Instruction){OP_JUMP}, "before the first clause");
    CHECK_SPOILT("nop; nop", module.code.items[1] = (Instruction){OP_UNGUARD}, "typed instruction");
    CHECK_SPOILT("nop", module.temporary_count = UINT32_MAX, "too many temporaries");
    CHECK_SPOILT("nop", module.loop_count = UINT32_MAX, "too many loop slots");
    CHECK_SPOILT("nop", find(OP_CLAUSE)->a = 0, "line number");
    CHECK_SPOILT("nop", find(OP_CLAUSE)->offset = 3, "clause starts after");
    CHECK_SPOILT("  nop", find(OP_CLAUSE)->b = 1, "clause ends outside");
}

static void test_strings_and_lists(void) {
    CHECK_SPOILT("say 1", module.strings.items[0].length = UINT32_MAX, "outside the string bytes");
    CHECK_SPOILT("say 1 2", module.string_bytes.items[1] = '1', "equal strings");
    CHECK_SPOILT("say a", module.string_bytes.items[0] = 'a', "lower case");
    CHECK_SPOILT("say a", module.string_bytes.items[0] = '1', "not a simple symbol");
    CHECK_SPOILT("say a.", find(OP_STEM)->opcode = OP_VARIABLE, "not a simple symbol");
    CHECK_SPOILT("say a", find(OP_VARIABLE)->opcode = OP_STEM, "not a stem symbol");
    CHECK_SPOILT("say a.1", list_items(0)[0] |= OPERAND_MARK, "not a simple symbol");
    CHECK_SPOILT("say a.1", list_items(0)[0] = 9, "no such string");
    CHECK_SPOILT("say a.1", module.lists.items[0] = 0, "empty tail");
    CHECK_SPOILT("say a.1", module.lists.items[0] = 2, "no such list");
    CHECK_SPOILT("say 1; procedure expose a", list_items(0)[0] = 0, "not a variable symbol");
}

static void test_temporaries(void) {
    CHECK_SPOILT("say 1", find(OP_SAY)->a = OPERAND_ABSENT, "no such temporary");
    CHECK_SPOILT("say 1 + 2", find(OP_ADD)->c = 0, "read while empty");
    CHECK_SPOILT("say 1 + a", find(OP_VARIABLE)->a = 0, "written while live");
    CHECK_SPOILT("exit 1", find(OP_EXIT)->a = OPERAND_ABSENT, "live at the end of a clause");
    CHECK_SPOILT("exit 1; nop", find(OP_EXIT)->a = OPERAND_ABSENT, "live at the end of a clause");
    CHECK_SPOILT("say 1 f()", find(OP_CALL)->a = OPERAND_ABSENT, "statement that may trace");
    CHECK_SPOILT("call f 1, 2", list_items(0)[1] = 0, "read while empty");
    CHECK_SPOILT("call f 1, 2", list_items(0)[1] = OPERAND_ABSENT, "omitted last argument");
}

static void test_jumps(void) {
    const char *loop = "say 1; parse arg a b; do forever; end";
    CHECK_SPOILT(loop, find(OP_JUMP)->c = position_of(OP_SAY), "unfinished work");
    CHECK_SPOILT(loop, find(OP_JUMP)->c = position_of(OP_PARSE_REST), "unfinished work");
    const char *branch = "if a then say 1; parse arg a b; routine: nop";
    CHECK_SPOILT(branch, find(OP_BRANCH)->c = position_of(OP_SAY), "unfinished work");
    CHECK_SPOILT(branch, find(OP_BRANCH)->c = position_of(OP_PARSE_REST), "without a subject");
    CHECK_SPOILT(branch, find(OP_BRANCH)->c = position_of(OP_END), "across a callable label");
    CHECK_SPOILT("routine: do forever; end", find(OP_JUMP)->c = 0, "across a callable label");
    CHECK_SPOILT("say 1", *find(OP_SAY) = (Instruction){OP_JUMP}, "live at a jump");
}

static void test_labels(void) {
    CHECK_SPOILT("a:", module.labels.count = 0, "missing from the table");
    CHECK_SPOILT("a: b:", module.labels.items[0].name = 1, "differs from the table");
    CHECK_SPOILT("a: b:", module.labels.items[0].position = 2, "differs from the table");
    CHECK_SPOILT("a:", find(OP_CLAUSE)->mode = CLAUSE_PASSING, "without its clause");
    CHECK_SPOILT("nop", find(OP_CLAUSE)->mode = CLAUSE_LABEL, "without a label");
    CHECK_SPOILT("nop", VECTOR_PUSH(&heap, &module.labels, (Label){0}), "missing from the code");
    CHECK_SPOILT("do i = 1; a: end", module.labels.items[0].trace_only = false, "inside a loop");
}

static void test_loops(void) {
    CHECK_SPOILT("do 2; end", module.loop_count = 0, "no such loop slot");
    CHECK_SPOILT("do 2; end", find(OP_CLAUSE)->c = 0, "outside the clause's");
    CHECK_SPOILT("do i = 1; end", module.lists.items[0] = 2, "three numbers");
    CHECK_SPOILT("do 2; do 2; end; end", (find(OP_CLAUSE)->c = 2, find(OP_LOOP_BEGIN)->a = 1),
                 "slot skipped");
    CHECK_SPOILT("if a then nop; do 2; end", find(OP_BRANCH)->c = position_of(OP_LOOP_COUNT),
                 "used while empty");
    CHECK_SPOILT("do 2; end; if a then nop", find(OP_BRANCH)->c = position_of(OP_LOOP_COUNT),
                 "jump into a loop");
    const char *two = "do 2; end; do 3; end";
    CHECK_SPOILT(two, find_last(OP_JUMP)->c = position_of(OP_LOOP_COUNT), "jump into a loop");
    CHECK_SPOILT(two, find(OP_JUMP)->c = find_last(OP_JUMP)->c, "used while empty");
}

static void test_loop_numbers(void) {
    CHECK_SPOILT("do 2; end", find(OP_LOOP_VALUE)->mode = LOOP_TO, "not from its LOOP_VALUE");
    CHECK_SPOILT("do 2; end", *find(OP_LOOP_VALUE) = (Instruction){OP_UPPER},
                 "not from its LOOP_VALUE");
    CHECK_SPOILT("do i = 1 to 2; end",
                 (find_last(OP_LOOP_VALUE)->mode = LOOP_BY, list_items(0)[1] = list_items(0)[0],
                  list_items(0)[0] = OPERAND_ABSENT),
                 "loop has no limit");
    CHECK_SPOILT("do 2; end",
                 (find(OP_LOOP_VALUE)->mode = LOOP_TO, list_items(0)[0] = list_items(0)[2],
                  list_items(0)[2] = OPERAND_ABSENT),
                 "loop has no count");
    CHECK_SPOILT("do 2; say a; end", *find(OP_VARIABLE) = (Instruction){OP_LOOP_TAIL}, "no tail");
    CHECK_SPOILT("do i over a.; end", find(OP_JUMP)->c++, "unfinished work");
}

static void test_single_instructions(void) {
    CHECK_SPOILT("parse arg a b", find(OP_PARSE_BEGIN)->opcode = OP_SAY, "without a subject");
    CHECK_SPOILT("parse arg a b", find(OP_ASSIGN)[0] = (Instruction){OP_SAY}, "without a subject");
    CHECK_SPOILT("signal on syntax", find(OP_TRAP)->mode = TRAP_CALL, "no such condition");
    CHECK_SPOILT("leave", find(OP_RAISE)->a = ERROR(28, 9), "no such error");
    const char *redirected = "address a with output stem b.";
    CHECK_SPOILT(redirected, find(OP_REDIRECT)->a = CHANNEL_COUNT, "no such channel");
    CHECK_SPOILT(redirected, find(OP_REDIRECT)->mode = RESOURCE_LIFO + 1, "no such resource");
    CHECK_SPOILT(redirected, find(OP_REDIRECT)->mode = RESOURCE_NORMAL, "name disagree");
    CHECK_SPOILT(redirected, find_last(OP_CONSTANT)->b = 0, "not a stem symbol");
    CHECK_SPOILT(redirected, find(OP_ADDRESS)->opcode = OP_SAY, "redirection of nothing");
}

/* Enough code that the verifier's notes go on the heap, which it must give back either way. */
static void test_leaves_nothing_allocated(void) {
    char source[4001] = "";
    for (size_t at = 0; at + 1 < sizeof source; at += 4) {
        memcpy(source + at, "nop;", 4);
    }
    compile(source);
    size_t used = heap.used;
    CHECK(is_accepted() && heap.used == used);
    module.code.items[900].mode = CLAUSE_KIND_COUNT;
    CHECK(is_rejected_for("no such mode at instruction 900") && heap.used == used);
}

int main(void) {
    heap_init(&heap, &fault, SIZE_MAX / 2);
    test_accepts_every_instruction();
    test_checks_every_field();
    test_outline();
    test_strings_and_lists();
    test_temporaries();
    test_jumps();
    test_labels();
    test_loops();
    test_loop_numbers();
    test_single_instructions();
    test_leaves_nothing_allocated();
    heap_destroy(&heap);
    return 0;
}
