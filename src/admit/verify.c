/* Checks a Module in one pass over its code, driven by the opcode table. For typed code that pass
 * is in structure.c.
 *
 * Two facts flow along the code. Temporaries never cross a jump, so one set of live ones is enough.
 * Loop slots do. They form a stack, so the instruction that filled the innermost stands for them
 * all, and each position notes the one that holds on every way into it: a forward jump may make
 * that an outer one before the position is reached, and a backward jump must still have it. */
#include "admit/verify.h"

#include "admit/structure.h"
#include "base/symbol.h"

enum {
    SMALL_SCRATCH_WORDS = 192,
    SPARE_TEMPORARIES = 100, /* Assembly need not number them from zero. */
    LOOP_LIMIT = UINT16_MAX - 1,
};

enum {
    NO_ENTRY, /* No jump has arrived at a later position; none may at an earlier one. */
    NO_LOOPS,
    FIRST_FILLER,
};

/* The list of a LOOP_BEGIN. */
enum {
    NUMBER_LIMIT,
    NUMBER_STEP,
    NUMBER_COUNT,
    NUMBER_KINDS,
};

#define NOT_IN_CODE SIZE_MAX

typedef struct {
    Heap *heap;
    const Module *module;
    const Member *member; /* Or null. */
    size_t position;

    size_t live_count;
    uint32_t clause_loops; /* The slots that the current clause declares. */
    uint32_t filled_loops;
    bool in_template;
    size_t next_label;
    size_t earliest_target; /* Just past the latest callable label. */
    size_t furthest_target;

    /* One zeroed block holds all of these. */
    uint32_t *string_table; /* Indices plus one, by hash. */
    size_t string_table_size;
    uint32_t *entries;     /* For each position, NO_ENTRY or a loop_state(). */
    uint32_t *fillers;     /* For each filled loop slot, the position that filled it. */
    uint32_t *writers;     /* For each temporary, the position that last wrote it. */
    uint8_t *spellings;    /* For each string, its SymbolKind once it has been used as a name. */
    bool *live;            /* For each temporary. */
    size_t allocated_size; /* Zero if the block is on the stack. */
} Verifier;

COLD static noreturn void reject(const Verifier *verifier, const char *problem) {
    Fault *fault = verifier->heap->fault;
    const Member *member = verifier->member;
    bool is_in_code = verifier->position != NOT_IN_CODE;
    heap_free(verifier->heap, verifier->string_table, verifier->allocated_size);
    if (member != NULL && member->places.count > 0) {
        bundle_refuse(fault, member->places.items[is_in_code ? verifier->position : 0], "%s",
                      problem);
    }
    Text name = member != NULL ? vector_text(&member->name) : text_of("");
    const char *blank = member != NULL ? " " : "";
    if (is_in_code) {
        bundle_refuse(fault, FAULT_NO_OFFSET, "invalid module%s%.*s: %s at instruction %zu", blank,
                      BUNDLE_QUOTED(name), problem, verifier->position);
    }
    bundle_refuse(fault, FAULT_NO_OFFSET, "invalid module%s%.*s: %s", blank, BUNDLE_QUOTED(name),
                  problem);
}

ALWAYS_INLINE void require(const Verifier *verifier, bool holds, const char *problem) {
    if (UNLIKELY(!holds)) {
        reject(verifier, problem);
    }
}

/* Strings and lists. */

static void check_strings(Verifier *verifier) {
    const Module *module = verifier->module;
    size_t mask = verifier->string_table_size - 1;
    for (uint32_t index = 0; index < module->strings.count; index++) {
        Span span = module->strings.items[index];
        require(verifier, (uint64_t)span.start + span.length <= module->string_bytes.count,
                "string outside the string bytes");
        Text text = module_string(module, index);
        size_t slot = text_hash(text, (uintptr_t)verifier) & mask;
        for (; verifier->string_table[slot] != 0; slot = (slot + 1) & mask) {
            require(verifier,
                    !text_equal(text, module_string(module, verifier->string_table[slot] - 1)),
                    "equal strings");
        }
        verifier->string_table[slot] = index + 1;
    }
}

ALWAYS_INLINE void check_string(const Verifier *verifier, uint32_t index) {
    require(verifier, index < verifier->module->strings.count, "no such string");
}

NOINLINE static SymbolKind learn_spelling(Verifier *verifier, uint32_t index) {
    Text name = module_string(verifier->module, index);
    for (size_t at = 0; at < name.length; at++) {
        require(verifier, name.bytes[at] == text_upper(name.bytes[at]), "name in lower case");
    }
    verifier->spellings[index] = (uint8_t)symbol_kind(name);
    return verifier->spellings[index];
}

ALWAYS_INLINE SymbolKind spelling(Verifier *verifier, uint32_t index) {
    check_string(verifier, index);
    SymbolKind known = verifier->spellings[index];
    return known != SYMBOL_INVALID ? known : learn_spelling(verifier, index);
}

static OperandList checked_list(const Verifier *verifier, uint32_t index) {
    const Module *module = verifier->module;
    require(verifier,
            index < module->lists.count && module->lists.items[index] < module->lists.count - index,
            "no such list");
    return module_list(module, index);
}

static void check_tail(Verifier *verifier, uint32_t index) {
    OperandList parts = checked_list(verifier, index);
    require(verifier, parts.count > 0, "empty tail");
    for (uint32_t part = 0; part < parts.count; part++) {
        uint32_t item = parts.items[part];
        if (item & OPERAND_MARK) {
            require(verifier, spelling(verifier, item & ~OPERAND_MARK) == SYMBOL_SIMPLE,
                    "not a simple symbol");
        } else {
            check_string(verifier, item);
        }
    }
}

static void check_exposed(Verifier *verifier, uint32_t index) {
    OperandList names = checked_list(verifier, index);
    for (uint32_t name = 0; name < names.count; name++) {
        require(verifier, spelling(verifier, names.items[name] & ~OPERAND_MARK) >= SYMBOL_SIMPLE,
                "not a variable symbol");
    }
}

/* Temporaries. */

ALWAYS_INLINE void read_temporary(Verifier *verifier, uint32_t temporary) {
    require(verifier, temporary < verifier->module->temporary_count, "no such temporary");
    require(verifier, verifier->live[temporary], "temporary read while empty");
    verifier->live[temporary] = false;
    verifier->live_count--;
}

ALWAYS_INLINE void write_temporary(Verifier *verifier, uint32_t temporary) {
    require(verifier, temporary < verifier->module->temporary_count, "no such temporary");
    require(verifier, !verifier->live[temporary], "temporary written while live");
    verifier->live[temporary] = true;
    verifier->writers[temporary] = (uint32_t)verifier->position;
    verifier->live_count++;
}

static const Instruction *writer_of(const Verifier *verifier, uint32_t temporary) {
    return &verifier->module->code.items[verifier->writers[temporary]];
}

static void read_arguments(Verifier *verifier, uint32_t index) {
    OperandList arguments = checked_list(verifier, index);
    for (uint32_t argument = 0; argument < arguments.count; argument++) {
        if (arguments.items[argument] != OPERAND_ABSENT) {
            read_temporary(verifier, arguments.items[argument]);
        }
    }
}

/* Jumps. */

/* What `entries` holds for the slots that are filled now. It grows with their number. */
ALWAYS_INLINE uint32_t loop_state(const Verifier *verifier) {
    uint32_t count = verifier->filled_loops;
    return count == 0 ? NO_LOOPS : FIRST_FILLER + verifier->fillers[count - 1];
}

static bool has_loops_of(const Verifier *verifier, uint32_t state) {
    if (state == NO_LOOPS) {
        return true;
    }
    uint32_t slot = verifier->module->code.items[state - FIRST_FILLER].a;
    return slot < verifier->filled_loops && verifier->fillers[slot] == state - FIRST_FILLER;
}

static void check_jump(Verifier *verifier, uint32_t target) {
    require(verifier, target < verifier->module->code.count, "jump outside the code");
    require(verifier, verifier->live_count == 0, "temporary live at a jump");
    require(verifier, target >= verifier->earliest_target, "jump across a callable label");
    uint32_t *entry = &verifier->entries[target];
    if (target <= verifier->position) {
        require(verifier, *entry != NO_ENTRY, "jump into unfinished work");
        require(verifier, has_loops_of(verifier, *entry), "jump into a loop");
        return;
    }
    if (*entry == NO_ENTRY || loop_state(verifier) < *entry) {
        *entry = loop_state(verifier);
    }
    verifier->furthest_target = size_max(verifier->furthest_target, target);
}

/* Merges the forward jumps to this position, and notes what a backward jump must satisfy. */
ALWAYS_INLINE void check_entry(Verifier *verifier, Opcode opcode) {
    uint32_t *entry = &verifier->entries[verifier->position];
    bool is_unfinished = verifier->live_count > 0 || opcode == OP_LOOP_TAIL;
    if (*entry != NO_ENTRY) {
        require(verifier, !is_unfinished, "jump into unfinished work");
        verifier->in_template = false;
        while (loop_state(verifier) > *entry) {
            verifier->filled_loops--;
        }
    }
    *entry = is_unfinished || verifier->in_template ? NO_ENTRY : loop_state(verifier);
}

/* Operands. Each call below has a constant `kind`, so only its own case is compiled. */

ALWAYS_INLINE void check_operand(Verifier *verifier, char kind, uint32_t operand) {
    if (kind != text_upper(kind) && operand == OPERAND_ABSENT) {
        return;
    }
    switch ((OperandKind)text_upper(kind)) {
    case OPERAND_UNUSED:
        require(verifier, operand == 0, "unused operand is not zero");
        break;
    case OPERAND_RESULT:
        write_temporary(verifier, operand);
        break;
    case OPERAND_TEMPORARY:
        read_temporary(verifier, operand);
        break;
    case OPERAND_CONSTANT:
        check_string(verifier, operand);
        break;
    case OPERAND_VARIABLE:
        require(verifier, spelling(verifier, operand) == SYMBOL_SIMPLE, "not a simple symbol");
        break;
    case OPERAND_STEM:
        require(verifier, spelling(verifier, operand) == SYMBOL_STEM, "not a stem symbol");
        break;
    case OPERAND_TAIL:
        check_tail(verifier, operand);
        break;
    case OPERAND_ARGUMENTS:
        read_arguments(verifier, operand);
        break;
    case OPERAND_EXPOSED:
        check_exposed(verifier, operand);
        break;
    case OPERAND_JUMP:
        check_jump(verifier, operand);
        break;
    case OPERAND_LOOP:
        require(verifier, operand < verifier->clause_loops, "loop slot outside the clause's");
        break;
    default:
        break;
    }
}

/* A result, always the first operand, is written after the reads; a jump, the last, follows them.
 */
ALWAYS_INLINE void check_operands(Verifier *verifier, const Instruction *instruction,
                                  const char *kinds) {
    bool has_result = text_upper(kinds[0]) == OPERAND_RESULT;
    if (!has_result) {
        check_operand(verifier, kinds[0], instruction->a);
    }
    check_operand(verifier, kinds[1], instruction->b);
    check_operand(verifier, kinds[2], instruction->c);
    if (has_result) {
        check_operand(verifier, kinds[0], instruction->a);
    }
}

/* Rules of single instructions. Any but END has a successor, since END is known to be last. */

static void check_label_clause(Verifier *verifier, const Instruction *clause) {
    const Module *module = verifier->module;
    require(verifier, clause[1].opcode == OP_LABEL, "label clause without a label");
    require(verifier, verifier->next_label < module->labels.count, "label missing from the table");
    Label label = module->labels.items[verifier->next_label++];
    require(verifier, label.position == verifier->position && label.name == clause[1].a,
            "label differs from the table");
    if (!label.trace_only) {
        require(verifier, verifier->furthest_target <= verifier->position,
                "jump across a callable label");
        require(verifier, clause->c == 0, "callable label inside a loop");
        verifier->earliest_target = verifier->position + 1;
    }
}

static void check_clause(Verifier *verifier, const Instruction *clause) {
    const Module *module = verifier->module;
    require(verifier, verifier->live_count == 0, "temporary live at the end of a clause");
    require(verifier, clause->a > 0 && clause->a - 1 <= clause->offset, "impossible line number");
    require(verifier, clause->offset < module->source.count, "clause starts after the source");
    require(verifier, clause->b >= clause->offset && clause->b <= module->source.count,
            "clause ends outside the source");
    require(verifier, clause->c <= module->loop_count, "no such loop slot");
    verifier->clause_loops = clause->c;
    if (clause->mode == CLAUSE_LABEL) {
        check_label_clause(verifier, clause);
    }
}

/* The engines take a slot's numbers on trust, so each must come from its own kind of LOOP_VALUE. */
static void check_loop_numbers(const Verifier *verifier, OperandList numbers) {
    static const LoopPart parts[NUMBER_KINDS] = {LOOP_TO, LOOP_BY, LOOP_FOR};
    require(verifier, numbers.count == NUMBER_KINDS, "loop without three numbers");
    for (size_t index = 0; index < NUMBER_KINDS; index++) {
        if (numbers.items[index] != OPERAND_ABSENT) {
            const Instruction *writer = writer_of(verifier, numbers.items[index]);
            LoopPart part = writer->mode == LOOP_REPEAT ? LOOP_FOR : writer->mode;
            require(verifier, writer->opcode == OP_LOOP_VALUE && part == parts[index],
                    "loop number not from its LOOP_VALUE");
        }
    }
}

static void check_loop_begin(Verifier *verifier, const Instruction *begin) {
    if (begin->opcode == OP_LOOP_BEGIN) {
        check_loop_numbers(verifier, module_list(verifier->module, begin->b));
    }
    require(verifier, begin->a <= verifier->filled_loops, "loop slot skipped");
    verifier->fillers[begin->a] = (uint32_t)verifier->position;
    verifier->filled_loops = begin->a + 1;
}

static void check_loop_use(const Verifier *verifier, const Instruction *use, uint32_t slot) {
    require(verifier, slot < verifier->filled_loops, "loop slot used while empty");
    const Instruction *filler = &verifier->module->code.items[verifier->fillers[slot]];
    bool is_over = filler->opcode == OP_LOOP_OVER;
    const uint32_t *numbers = is_over ? NULL : module_list(verifier->module, filler->b).items;
    if (use->opcode == OP_LOOP_TEST) {
        require(verifier, !is_over && numbers[NUMBER_LIMIT] != OPERAND_ABSENT, "loop has no limit");
    } else if (use->opcode == OP_LOOP_COUNT) {
        require(verifier, is_over || numbers[NUMBER_COUNT] != OPERAND_ABSENT, "loop has no count");
    } else if (use->opcode == OP_LOOP_TAIL) {
        require(verifier, is_over && use[-1].opcode == OP_LOOP_COUNT && use[-1].a == slot,
                "no tail has just been counted");
    }
}

/* A statement that may start tracing goes on in other code, which has no temporaries of this. */
static void check_nothing_live(const Verifier *verifier) {
    require(verifier, verifier->live_count == 0,
            "temporary live across a statement that may trace");
}

static void check_call(const Verifier *verifier, const Instruction *call) {
    OperandList arguments = module_list(verifier->module, call->c);
    require(verifier,
            arguments.count == 0 || arguments.items[arguments.count - 1] != OPERAND_ABSENT,
            "omitted last argument");
    if (!opcodes_have_result(call->opcode, call->a)) {
        check_nothing_live(verifier);
    }
}

static void check_redirect(Verifier *verifier, const Instruction *redirect) {
    unsigned resource = redirect->mode % RESOURCE_APPEND;
    const Instruction *next = redirect + 1;
    require(verifier, redirect->a < CHANNEL_COUNT, "no such channel");
    require(verifier, resource <= RESOURCE_LIFO, "no such resource");
    require(verifier, (resource == RESOURCE_NORMAL) == (redirect->b == OPERAND_ABSENT),
            "resource and name disagree");
    if (resource == RESOURCE_STEM) {
        const Instruction *name = writer_of(verifier, redirect->b);
        require(verifier, name->opcode == OP_CONSTANT && spelling(verifier, name->b) == SYMBOL_STEM,
                "not a stem symbol");
    }
    require(verifier,
            next->opcode == OP_REDIRECT || next->opcode == OP_COMMAND ||
                (next->opcode == OP_ADDRESS && next->a != OPERAND_ABSENT),
            "redirection of nothing");
}

ALWAYS_INLINE void check_rules(Verifier *verifier, const Instruction *instruction, Opcode opcode) {
    switch (opcode) {
    case OP_CLAUSE:
        check_clause(verifier, instruction);
        break;
    case OP_LABEL:
        require(verifier,
                instruction[-1].opcode == OP_CLAUSE && instruction[-1].mode == CLAUSE_LABEL,
                "label without its clause");
        break;
    case OP_LOOP_BEGIN:
    case OP_LOOP_OVER:
        check_loop_begin(verifier, instruction);
        break;
    case OP_LOOP_TEST:
    case OP_LOOP_COUNT:
        check_loop_use(verifier, instruction, instruction->a);
        break;
    case OP_LOOP_STEP:
    case OP_LOOP_TAIL:
        check_loop_use(verifier, instruction, instruction->c);
        break;
    case OP_CALL:
    case OP_CALL_VALUE:
        check_call(verifier, instruction);
        break;
    case OP_INTERPRET:
    case OP_TRACE:
        check_nothing_live(verifier);
        break;
    case OP_TRAP:
        require(verifier,
                instruction->a <
                    (instruction->mode == TRAP_CALL ? CONDITION_CALLABLE_COUNT : CONDITION_COUNT),
                "no such condition");
        break;
    case OP_RAISE:
        require(verifier, ERROR_MAJOR(instruction->a) > 0 && error_text(instruction->a)[0] != '\0',
                "no such error");
        break;
    case OP_END:
        require(verifier, verifier->position + 1 == verifier->module->code.count, "early END");
        require(verifier, verifier->live_count == 0, "temporary live at the end of a clause");
        break;
    case OP_PARSE_BEGIN:
        verifier->in_template = true;
        break;
    case OP_REDIRECT:
        check_redirect(verifier, instruction);
        break;
    default:
        break;
    }
}

ALWAYS_INLINE void check_instruction(Verifier *verifier, const Instruction *instruction,
                                     Opcode opcode, const char *kinds, unsigned mode_count) {
    bool is_load_or_store = opcode >= OP_CONSTANT && opcode <= OP_ASSIGN_ELEMENT;
    bool continues_template = opcode > OP_PARSE_BEGIN && opcode <= OP_PARSE_REST;
    if (!is_load_or_store && !continues_template) {
        verifier->in_template = false;
    }
    if (opcode == OP_CLAUSE) {
        verifier->filled_loops = (uint32_t)size_min(verifier->filled_loops, instruction->c);
    }
    check_entry(verifier, opcode);
    require(verifier, !continues_template || verifier->in_template, "template without a subject");
    require(verifier, instruction->mode < mode_count, "no such mode");
    check_operands(verifier, instruction, kinds);
    check_rules(verifier, instruction, opcode);
}

static void check_code(Verifier *verifier) {
    const Module *module = verifier->module;
    for (verifier->position = 0; verifier->position < module->code.count; verifier->position++) {
        const Instruction *instruction = &module->code.items[verifier->position];
        require(verifier, instruction->offset <= module->source.count, "offset outside the source");
        switch (instruction->opcode) {
#define X(name, kinds, mode_count)                                              \
    case OP_##name:                                                             \
        check_instruction(verifier, instruction, OP_##name, kinds, mode_count); \
        break;
            CLASSIC_OPCODES(X)
#undef X
        default:
            reject(verifier, instruction->opcode < OPCODE_COUNT
                                 ? "typed instruction in a Classic module"
                                 : "no such opcode");
        }
    }
    verifier->position = NOT_IN_CODE;
    require(verifier, verifier->next_label == module->labels.count, "label missing from the code");
}

static void check_typed_code(Verifier *verifier) {
    const char *problem = structure_problem(verifier->heap, verifier->module, &verifier->position);
    require(verifier, problem == NULL, problem);
}

/* The module as a whole. */

static void check_outline(const Verifier *verifier) {
    const Module *module = verifier->module;
    size_t count = module->code.count;
    require(verifier, count > 0 && VECTOR_LAST(&module->code).opcode == OP_END, "no END");
    require(verifier,
            count == 1 || module->code.items[0].opcode == OP_CLAUSE || module_is_typed(module),
            "code before the first clause");
    require(verifier,
            count < OPERAND_MARK && module->strings.count < OPERAND_MARK &&
                module->lists.count < OPERAND_MARK,
            "table too large");
    require(verifier, module->temporary_count <= count + SPARE_TEMPORARIES, "too many temporaries");
    require(verifier, module->loop_count <= size_min(count, LOOP_LIMIT), "too many loop slots");
}

static void allocate_scratch(Verifier *verifier, uint32_t small[SMALL_SCRATCH_WORDS]) {
    const Module *module = verifier->module;
    size_t table_size = 1;
    while (table_size < 2 * module->strings.count) {
        table_size *= 2;
    }
    size_t words = table_size + module->code.count + module->loop_count + module->temporary_count;
    size_t size =
        words * sizeof(uint32_t) + module->strings.count + module->temporary_count * sizeof(bool);
    if (size <= SMALL_SCRATCH_WORDS * sizeof(uint32_t)) {
        verifier->string_table = memset(small, 0, size);
    } else {
        verifier->string_table = heap_allocate_zeroed(verifier->heap, size);
        verifier->allocated_size = size;
    }
    verifier->string_table_size = table_size;
    verifier->entries = verifier->string_table + table_size;
    verifier->fillers = verifier->entries + module->code.count;
    verifier->writers = verifier->fillers + module->loop_count;
    verifier->spellings = (uint8_t *)(verifier->writers + module->temporary_count);
    verifier->live = (bool *)(verifier->spellings + module->strings.count);
}

static void verify(Heap *heap, const Module *module, const Member *member) {
    Verifier verifier = {.heap = heap, .module = module, .member = member, .position = NOT_IN_CODE};
    uint32_t small[SMALL_SCRATCH_WORDS];
    check_outline(&verifier);
    allocate_scratch(&verifier, small);
    check_strings(&verifier);
    module_is_typed(module) ? check_typed_code(&verifier) : check_code(&verifier);
    heap_free(heap, verifier.string_table, verifier.allocated_size);
}

void verify_module(Heap *heap, const Module *module) {
    verify(heap, module, NULL);
}

void verify_member(Heap *heap, const Member *member) {
    verify(heap, &member->module, member);
}
