/* Checks a Module in one pass over its code, driven by the opcode table.
 *
 * Two facts flow along the code. Temporaries never cross a jump, so one set of live ones is enough.
 * Loop slots do, so each position notes how many are filled on every way into it: a forward jump
 * may lower that number before the position is reached, and a backward jump must satisfy it. */
#include "admit/verify.h"

#include "base/symbol.h"

enum {
    SMALL_SCRATCH_WORDS = 128,
    SPARE_TEMPORARIES = 100, /* Assembly need not number them from zero. */
    NO_ENTRY = 0, /* No jump has arrived at a later position; none may at an earlier one. */
    LOOP_LIMIT = UINT16_MAX - 1,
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
    uint16_t *entries;     /* For each position, NO_ENTRY or its filled loop slots plus one. */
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
    verifier->live_count++;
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

static void check_jump(Verifier *verifier, uint32_t target) {
    require(verifier, target < verifier->module->code.count, "jump outside the code");
    require(verifier, verifier->live_count == 0, "temporary live at a jump");
    require(verifier, target >= verifier->earliest_target, "jump across a callable label");
    uint16_t *entry = &verifier->entries[target];
    uint16_t arriving = (uint16_t)(verifier->filled_loops + 1);
    if (target <= verifier->position) {
        require(verifier, *entry != NO_ENTRY, "jump into unfinished work");
        require(verifier, arriving >= *entry, "jump into a loop");
        return;
    }
    if (*entry == NO_ENTRY || arriving < *entry) {
        *entry = arriving;
    }
    verifier->furthest_target = size_max(verifier->furthest_target, target);
}

/* Merges the forward jumps to this position, and notes what a backward jump must satisfy. */
ALWAYS_INLINE void check_entry(Verifier *verifier) {
    uint16_t *entry = &verifier->entries[verifier->position];
    if (*entry != NO_ENTRY) {
        require(verifier, verifier->live_count == 0, "jump into unfinished work");
        verifier->in_template = false;
        verifier->filled_loops = (uint32_t)size_min(verifier->filled_loops, *entry - 1U);
    }
    bool is_open = verifier->live_count == 0 && !verifier->in_template;
    *entry = is_open ? (uint16_t)(verifier->filled_loops + 1) : NO_ENTRY;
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
    case OPERAND_NUMBER:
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

static void check_loop_begin(Verifier *verifier, const Instruction *begin) {
    require(verifier,
            begin->opcode == OP_LOOP_OVER || module_list(verifier->module, begin->b).count == 3,
            "loop without three numbers");
    require(verifier, begin->a <= verifier->filled_loops, "loop slot skipped");
    verifier->filled_loops = begin->a + 1;
}

static void check_call(const Verifier *verifier, const Instruction *call) {
    OperandList arguments = module_list(verifier->module, call->c);
    require(verifier,
            arguments.count == 0 || arguments.items[arguments.count - 1] != OPERAND_ABSENT,
            "omitted last argument");
}

static void check_redirect(const Verifier *verifier, const Instruction *redirect) {
    unsigned resource = redirect->mode % RESOURCE_APPEND;
    const Instruction *next = redirect + 1;
    require(verifier, redirect->a < CHANNEL_COUNT, "no such channel");
    require(verifier, resource <= RESOURCE_LIFO, "no such resource");
    require(verifier, (resource == RESOURCE_NORMAL) == (redirect->b == OPERAND_ABSENT),
            "resource and name disagree");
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
    case OP_LOOP_STEP:
    case OP_LOOP_TAIL:
        require(verifier,
                (opcode >= OP_LOOP_STEP ? instruction->c : instruction->a) < verifier->filled_loops,
                "loop slot used while empty");
        break;
    case OP_CALL:
    case OP_CALL_VALUE:
        check_call(verifier, instruction);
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
    check_entry(verifier);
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
            OPCODES(X)
#undef X
        default:
            reject(verifier, "no such opcode");
        }
    }
    verifier->position = NOT_IN_CODE;
    require(verifier, verifier->next_label == module->labels.count, "label missing from the code");
}

/* The module as a whole. */

static void check_outline(const Verifier *verifier) {
    const Module *module = verifier->module;
    size_t count = module->code.count;
    require(verifier, count > 0 && VECTOR_LAST(&module->code).opcode == OP_END, "no END");
    require(verifier, count == 1 || module->code.items[0].opcode == OP_CLAUSE,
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
    size_t size = table_size * sizeof(uint32_t) + module->code.count * sizeof(uint16_t) +
                  module->strings.count + module->temporary_count * sizeof(bool);
    if (size <= SMALL_SCRATCH_WORDS * sizeof(uint32_t)) {
        verifier->string_table = memset(small, 0, size);
    } else {
        verifier->string_table = heap_allocate_zeroed(verifier->heap, size);
        verifier->allocated_size = size;
    }
    verifier->string_table_size = table_size;
    verifier->entries = (uint16_t *)(verifier->string_table + table_size);
    verifier->spellings = (uint8_t *)(verifier->entries + module->code.count);
    verifier->live = (bool *)(verifier->spellings + module->strings.count);
}

static void verify(Heap *heap, const Module *module, const Member *member) {
    Verifier verifier = {.heap = heap, .module = module, .member = member, .position = NOT_IN_CODE};
    uint32_t small[SMALL_SCRATCH_WORDS];
    check_outline(&verifier);
    allocate_scratch(&verifier, small);
    check_strings(&verifier);
    check_code(&verifier);
    heap_free(heap, verifier.string_table, verifier.allocated_size);
}

void verify_module(Heap *heap, const Module *module) {
    verify(heap, module, NULL);
}

void verify_member(Heap *heap, const Member *member) {
    verify(heap, &member->module, member);
}
