/* The typed translator's passes over a module and its routines, and its simple instructions. */
#include "admit/typed/lower.h"

#include "admit/typed/lowerer.h"

static int32_t take_scratch(Scratch *scratch, size_t size) {
    uint32_t index = scratch->used++;
    scratch->most = (uint32_t)size_max(scratch->most, scratch->used);
    return (int32_t)(scratch->start + index * size);
}

int32_t lower_scratch_value(Lowerer *lowerer) {
    return take_scratch(&lowerer->values, sizeof(Value));
}

int32_t lower_scratch_loan(Lowerer *lowerer) {
    return take_scratch(&lowerer->loans, OUTLINE_LOAN_SIZE);
}

/* Operands */

static Value constant_of(Lowerer *lowerer, uint32_t string, TypeKind kind) {
    Text text = module_string(lowerer->module, string);
    Value word = 0;
    if (kind <= TYPE_BOOLEAN) {
        outline_number(text, kind, &word);
    } else if (kind <= TYPE_DECIMAL) {
        word = lowerer->outline->image->strings[string];
    } else if (text.length > 0) {
        word = aggregate_make_immortal(aggregate_make_binary(lowerer->home, text));
    }
    return word;
}

static const Borrowed *find_borrowed(const Lowerer *lowerer, uint32_t use) {
    for (uint32_t index = 0; index < lowerer->borrowed_count; index++) {
        if (lowerer->borrowed[index].use == use) {
            return &lowerer->borrowed[index];
        }
    }
    return NULL;
}

Operand lower_operand(Lowerer *lowerer, uint32_t use, TypeKind kind) {
    const Borrowed *borrowed = find_borrowed(lowerer, use);
    if (borrowed != NULL) {
        return emitter_register(borrowed->offset);
    }
    return USE_KIND(use) == USE_CONSTANT
               ? emitter_constant(constant_of(lowerer, USE_INDEX(use), kind))
               : emitter_register(lower_register(lowerer, USE_INDEX(use))->offset);
}

int32_t lower_in_register(Lowerer *lowerer, Operand operand, unsigned which) {
    if (emitter_is_register(operand)) {
        return operand.offset;
    }
    int32_t scratch = lower_scratch_word(lowerer, which);
    lower_emit(lowerer, DO_LOAD_WORD, (Op){.a = scratch, .value = operand.constant});
    return scratch;
}

void lower_emit_result(Lowerer *lowerer, Action action, Op op, const Type *type) {
    uint32_t result = lower_at(lowerer, lowerer->position)->a;
    bool is_dropped = result == OPERAND_ABSENT && outline_is_counted(type);
    if (result != OPERAND_ABSENT) {
        op.a = lower_register(lowerer, result)->offset;
        lowerer->result_ops[lowerer->position] = (uint32_t)lowerer->emitter.ops.count + 1;
    } else {
        op.a = is_dropped ? lower_scratch_value(lowerer) : lower_scratch_word(lowerer, 0);
    }
    lower_emit(lowerer, action, op);
    if (is_dropped) {
        lower_emit(lowerer, DO_LOAD, (Op){.a = op.a});
    }
}

void lower_copy(Lowerer *lowerer, int32_t to, uint32_t use, const Type *type, bool is_vacant) {
    Operand from = lower_operand(lowerer, use, type->kind);
    bool is_counted = outline_is_counted(type);
    if (!emitter_is_register(from)) {
        lower_emit(lowerer, is_counted && !is_vacant ? DO_LOAD : DO_LOAD_WORD,
                   (Op){.a = to, .value = from.constant});
        return;
    }
    Action action = is_vacant ? DO_PASS : DO_MOVE;
    if (USE_KIND(use) == USE_LAST) {
        action = is_vacant ? DO_PASS_LAST : DO_TAKE;
    }
    lower_emit(lowerer, is_counted ? action : DO_MOVE_WORD, (Op){.a = to, .b = from.offset});
}

void lower_finish_use(Lowerer *lowerer, uint32_t use) {
    const Instruction *instruction = lower_at(lowerer, lowerer->position);
    if (USE_KIND(use) == USE_LAST && USE_INDEX(use) != instruction->a &&
        find_borrowed(lowerer, use) == NULL &&
        outline_is_aggregate(lower_register(lowerer, USE_INDEX(use))->type)) {
        lower_emit(lowerer, DO_LOAD, (Op){.a = lower_register(lowerer, USE_INDEX(use))->offset});
    }
}

/* Instructions */

static void lower_object(Lowerer *lowerer, const Instruction *instruction) {
    bool is_test = instruction->opcode == OP_IS;
    const Class *class =
        outline_class(lowerer->home, lowerer->outline, is_test ? instruction->c : instruction->b);
    const Type *type = lower_register(lowerer, instruction->a)->type;
    if (is_test) {
        Op op = {.b = lower_any(lowerer, instruction->b, TYPE_OBJECT), .class = class};
        lower_emit_result(lowerer, DO_IS, op, type);
        lower_finish_use(lowerer, instruction->b);
    } else if (instruction->opcode == OP_PROVIDERS) {
        lower_emit_result(lowerer, DO_PROVIDERS, (Op){.class = class}, type);
    } else if (instruction->mode != 0) {
        lower_emit_result(lowerer, DO_LOAD, (Op){.value = class->blank}, type);
    } else {
        lower_emit_result(lowerer, DO_NEW, (Op){.class = class}, type);
    }
}

static void lower_share(Lowerer *lowerer, const Instruction *instruction) {
    const Type *type = lower_register(lowerer, instruction->a)->type;
    Op op = {.b = lower_any(lowerer, instruction->b, type->inner->kind), .type = type};
    lower_emit_result(lowerer, DO_SHARE, op, type);
    lower_finish_use(lowerer, instruction->b);
}

static void lower_enclose(Lowerer *lowerer, const Instruction *instruction) {
    const Routine *closure = outline_routine(lowerer->home, lowerer->outline, instruction->b);
    const Type *type = outline_type_of_letter('p');
    OperandList uses = module_list(lowerer->module, instruction->c);
    if (uses.count == 0) {
        lower_emit_result(lowerer, DO_LOAD, (Op){.value = outline_constant(closure)}, type);
        return;
    }
    Op op = {.d = emitter_open_list(&lowerer->emitter), .routine = closure};
    for (uint32_t index = 0; index < uses.count; index++) {
        emitter_add_item(&lowerer->emitter, lower_any(lowerer, uses.items[index], TYPE_SHARED));
    }
    lower_emit_result(lowerer, DO_ENCLOSE, op, type);
}

static void lower_control(Lowerer *lowerer, const Instruction *instruction) {
    Op op = {.b = (int32_t)instruction->a};
    switch (instruction->opcode) {
    case OP_JUMP:
        lower_emit_jump(lowerer, DO_JUMP, (Op){0}, instruction->c);
        break;
    case OP_GUARD:
        op.action = DO_GUARD;
        op.label = emitter_route(&lowerer->emitter, lowerer->labels + instruction->c, (Mileage){0});
        emitter_emit_jump(&lowerer->emitter, lowerer->position, op);
        break;
    case OP_UNGUARD:
        lower_emit(lowerer, DO_UNGUARD, op);
        break;
    case OP_HANDLE:
        if (instruction->b != OPERAND_ABSENT) {
            op.routine = outline_routine(lowerer->home, lowerer->outline, instruction->b);
        }
        lower_emit(lowerer, DO_HANDLE, op);
        break;
    case OP_RESUME:
        lower_emit(lowerer, DO_RESUME, (Op){.b = lower_any(lowerer, instruction->a, TYPE_INT)});
        break;
    default:
        op.b = instruction->a != OPERAND_ABSENT
                   ? lower_any(lowerer, instruction->a, TYPE_STRING)
                   : emitter_use(&lowerer->emitter, emitter_constant(VALUE_NONE));
        lower_emit(lowerer, DO_FINISH, op);
    }
}

/* A stop needs an instruction that no slow path starts again, and that no loop comes back to. */
static void lower_clause(Lowerer *lowerer, const Instruction *clause) {
    uint32_t next = lowerer->position + 1;
    if (lowerer->outline->image->target.keeps_clauses &&
        (clause[1].opcode != OP_CLAUSE || (lowerer->marks[next] & POSITION_IS_TARGET))) {
        lower_emit_jump(lowerer, DO_JUMP, (Op){0}, next);
    }
}

static void lower_single(Lowerer *lowerer, const Instruction *instruction) {
    switch (instruction->opcode) {
    case OP_CLAUSE:
        lower_clause(lowerer, instruction);
        break;
    case OP_COPY: {
        const Register *result = lower_register(lowerer, instruction->a);
        lowerer->result_ops[lowerer->position] = (uint32_t)lowerer->emitter.ops.count + 1;
        lower_copy(lowerer, result->offset, instruction->b, result->type, false);
        break;
    }
    case OP_GET:
    case OP_PUT:
    case OP_COUNT:
    case OP_PEEK:
    case OP_POKE:
    case OP_REFERENCE:
        lower_access(lowerer, instruction);
        break;
    case OP_NEW:
    case OP_IS:
    case OP_PROVIDERS:
        lower_object(lowerer, instruction);
        break;
    case OP_SHARE:
        lower_share(lowerer, instruction);
        break;
    case OP_ENCLOSE:
        lower_enclose(lowerer, instruction);
        break;
    case OP_INT_ADD ... OP_INT_SHIFT_RIGHT:
        lower_int_operator(lowerer, instruction);
        break;
    case OP_FLOAT_ADD ... OP_FLOAT_OF_INT:
        lower_float_operator(lowerer, instruction);
        break;
    case OP_INT_COMPARE ... OP_STRING_COMPARE:
        lower_comparison(lowerer, instruction);
        break;
    case OP_FLD ... OP_FDECSTP:
        lower_ring(lowerer, instruction);
        break;
    case OP_JUMP_IF:
        lower_jump_if(lowerer, instruction);
        break;
    case OP_JOIN:
        lower_join(lowerer, instruction);
        break;
    case OP_FOREIGN:
        lower_foreign(lowerer, instruction);
        break;
    case OP_GIVE:
        lower_give(lowerer, instruction);
        break;
    case OP_EXPIRE:
        lower_emit(lowerer, DO_EXPIRE, (Op){.b = lower_register(lowerer, instruction->a)->offset});
        break;
    case OP_VALID:
        lower_emit_result(lowerer, DO_VALID,
                          (Op){.b = lower_any(lowerer, instruction->b, TYPE_REFERENCE)},
                          outline_type_of_letter('b'));
        break;
    default:
        lower_control(lowerer, instruction);
    }
}

/* Returns how many instructions it took together. */
static uint32_t lower_next(Lowerer *lowerer) {
    const Instruction *instruction = lower_at(lowerer, lowerer->position);
    emitter_count(&lowerer->emitter, instruction, callee_call_of(instruction) + 1);
    if (instruction->opcode >= OP_LEND && instruction->opcode <= OP_PRIMITIVE) {
        return lower_call(lowerer);
    }
    uint32_t count = lower_fused_branch(lowerer);
    if (count == 0) {
        lower_single(lowerer, instruction);
    }
    return count != 0 ? count : 1;
}

uint32_t lower_group(Lowerer *lowerer, uint32_t first) {
    uint32_t end = first;
    lowerer->values.used = lowerer->loans.used = lowerer->borrowed_count = 0;
    do {
        lowerer->position = end;
        end += lower_next(lowerer);
    } while (lowerer->borrowed_count > 0 && lower_at(lowerer, end - 1)->opcode == OP_GET);
    for (uint32_t position = first; position < end; position++) {
        lowerer->outline->recoveries[position].first = first;
        lowerer->outline->recoveries[position].last = end - 1;
    }
    return end;
}

/* Routines */

/* Nothing falls into a run, so its Mileage may start anywhere. If it starts so as to be zero at its
 * GIVE, the jump or call that enters it pays for it all, and the return needs no charge. */
void lower_begin_run(Lowerer *lowerer, uint32_t position) {
    lowerer->run = position;
    if (lowerer->emitter.is_metered) {
        Mileage ahead = lowerer->to_give[position];
        lowerer->emitter.milepost.mileage = (Mileage){-ahead.instructions, -ahead.blocks};
    }
}

void lower_place_label(Lowerer *lowerer, uint32_t position) {
    Opcode before = lower_at(lowerer, position - 1)->opcode;
    if (before == OP_JUMP || before == OP_GIVE) {
        lower_begin_run(lowerer, position);
    }
    emitter_place(&lowerer->emitter, lowerer->labels + position);
    if (position == lowerer->routine->body || (lowerer->marks[position] & POSITION_IS_TARGET) ||
        opcodes_end_block(before)) {
        emitter_mark_start(&lowerer->emitter, position);
    }
}

static void lower_body(Lowerer *lowerer) {
    Routine *routine = lowerer->routine;
    lower_plan_frame(lowerer);
    lowerer->labels = emitter_add_labels(&lowerer->emitter, routine->end - routine->body);
    lowerer->labels -= routine->body;
    lowerer->position = routine->header;
    lower_begin_run(lowerer, routine->body);
    Mileage prepaid = lowerer->emitter.milepost.mileage;
    /* This never runs. A call takes its charge from it. */
    lower_emit(lowerer, DO_CHARGE,
               (Op){.charge = {(int16_t)-prepaid.instructions, (int16_t)-prepaid.blocks}});
    VECTOR_LAST(&lowerer->entries) = (uint32_t)lowerer->emitter.ops.count;
    if (routine->kind == ROUTINE_GATE) {
        lower_emit(lowerer, DO_ENTER_GATE, (Op){.routine = routine});
    }
    uint32_t cleared = outline_cleared_on_entry(routine);
    if (lowerer->clear_end > cleared) {
        lower_emit(lowerer, DO_CLEAR,
                   (Op){.c = (int32_t)cleared, .d = (int32_t)lowerer->clear_end});
    }
    for (uint32_t position = routine->body; position < routine->end; position++) {
        lowerer->marks[position] &= ~POSITION_IS_SWITCHED;
    }
    size_t regions = 0;
    for (uint32_t position = routine->body; position < routine->end;) {
        lower_place_label(lowerer, position);
        position =
            regions < lowerer->regions.count && lowerer->regions.items[regions].first == position
                ? lower_region(lowerer, &lowerer->regions.items[regions++])
                : lower_group(lowerer, position);
    }
    lower_link_snapshots(lowerer);
    emitter_resolve(&lowerer->emitter);
}

/* Only translating it tells how many scratch registers it needs, and how long its runs are, so that
 * may be done twice. */
static void lower_routine(Lowerer *lowerer) {
    Emitter *emitter = &lowerer->emitter;
    Emitter before = *emitter;
    size_t snapshots = lowerer->outline->snapshots.count;
    size_t arrivals = lowerer->outline->arrivals.count;
    lowerer->values = lowerer->loans = (Scratch){0};
    lower_find_borrowings(lowerer);
    lower_find_regions(lowerer);
    lower_body(lowerer);
    if (lowerer->values.most + lowerer->loans.most > 0 || emitter->is_metered) {
        emitter->ops.count = emitter->positions.count = before.ops.count;
        emitter->mileposts.count = before.mileposts.count;
        emitter->constants.count = before.constants.count;
        emitter->lists.count = before.lists.count;
        lowerer->outline->snapshots.count = snapshots;
        lowerer->outline->arrivals.count = arrivals;
        lower_body(lowerer);
    }
}

void lower_outline(Runtime *home, Outline *outline) {
    Heap *heap = &home->heap;
    Image *image = outline->image;
    size_t count = image->module.code.count;
    Lowerer lowerer = {home,
                       outline,
                       &image->module,
                       {home, &image->code, .is_metered = image->target.is_metered,
                        .milepost.start = CODE_NO_START}};
    lowerer.marks = heap_allocate_zeroed(heap, count);
    lowerer.result_ops = heap_allocate_zeroed(heap, count * sizeof(uint32_t));
    size_t run_bytes = image->target.is_metered ? count * sizeof(Mileage) : 0;
    lowerer.to_give = run_bytes > 0 ? heap_allocate_zeroed(heap, run_bytes) : NULL;
    outline->recoveries = heap_allocate(heap, count * sizeof(Recovery));
    for (uint32_t position = 0; position < count; position++) {
        const Instruction *instruction = lower_at(&lowerer, position);
        if (opcodes[instruction->opcode].operands[2] == OPERAND_JUMP) {
            lowerer.marks[instruction->c] = POSITION_IS_TARGET;
        }
    }
    /* The first instruction is the program of a module that has none. */
    lower_emit(&lowerer, DO_ENTER_GATE, (Op){0});
    for (uint32_t index = 0; index < outline->routine_count; index++) {
        lowerer.routine = &outline->routines[index];
        VECTOR_PUSH(heap, &lowerer.entries, (uint32_t)lowerer.emitter.ops.count);
        if (outline_has_code(lowerer.routine)) {
            lower_routine(&lowerer);
        }
    }
    emitter_finish(&lowerer.emitter, &image->target);

    image->main.entry = image->code.ops;
    for (uint32_t index = 0; index < outline->routine_count; index++) {
        Routine *routine = &outline->routines[index];
        routine->entry = image->code.ops + lowerer.entries.items[index];
        if (routine->scope != NULL) {
            routine->scope->entry = routine->entry;
        }
    }
    heap_free(heap, lowerer.marks, count);
    heap_free(heap, lowerer.to_give, run_bytes);
    heap_free(heap, lowerer.result_ops, count * sizeof(uint32_t));
    VECTOR_FREE(heap, &lowerer.entries);
    VECTOR_FREE(heap, &lowerer.regions);
    VECTOR_FREE(heap, &lowerer.heights);
}

void lower_bind_calls(Outline *outline) {
    const Code *code = &outline->image->code;
    for (size_t index = 0; index < code->count; index++) {
        Op *op = &code->ops[index];
        if (code->actions[index] == DO_INVOKE) {
            op->c = op->b + (int32_t)op->routine->reach;
            op->target = op->routine->entry;
        }
    }
}
