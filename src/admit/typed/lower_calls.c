/* Translating calls and returns. Loans come first, since only they can fail; then the other
 * arguments, which belong to the callee from then on. */
#include "admit/typed/lower.h"
#include "admit/typed/lowerer.h"

enum {
    FARTHEST_PRODUCER = 16,
    DIRECT_OPERANDS = 3,
    LONGEST_PREPAID = 128, /* What is paid ahead can make fuel seem to run out that much early. */
};

typedef struct {
    const Instruction *instruction;
    uint32_t first; /* The position of its first LEND, or its own. */
    OperandList uses;
    Callee callee;
} Call;

static uint32_t position_of(const Lowerer *lowerer, const Instruction *instruction) {
    return (uint32_t)(instruction - lowerer->module->code.items);
}

/* Routines */

/* Has the instruction that computes a raw argument write it in place, if no call comes between. */
static bool redirect(Lowerer *lowerer, const Call *call, uint32_t use, int32_t to) {
    uint32_t index = USE_INDEX(use);
    if (USE_KIND(use) != USE_LAST || !lower_register(lowerer, index)->is_temporary ||
        outline_is_counted(lower_register(lowerer, index)->type) ||
        call->uses.count > FARTHEST_PRODUCER ||
        lower_count_reads(lowerer, call->instruction, index) != 1) {
        return false;
    }
    for (uint32_t position = lowerer->position; position > lowerer->routine->body &&
                                                lowerer->position - position < FARTHEST_PRODUCER &&
                                                !(lowerer->marks[position] & POSITION_IS_TARGET);) {
        const Instruction *earlier = lower_at(lowerer, --position);
        if (text_upper(opcodes[earlier->opcode].operands[0]) == OPERAND_REGISTER &&
            earlier->a == index) {
            if (lowerer->result_ops[position] == 0) {
                return false;
            }
            lowerer->emitter.ops.items[lowerer->result_ops[position] - 1].a = to;
            lowerer->outline->recoveries[position].vacant = to;
            return true;
        }
        if (earlier->opcode == OP_INVOKE || earlier->opcode == OP_FOREIGN ||
            opcodes[earlier->opcode].operands[2] == OPERAND_JUMP ||
            lower_count_reads(lowerer, earlier, index) != 0) {
            return false;
        }
    }
    return false;
}

/* Whether passing an argument shares or moves what one of the call's loans leads through. */
static bool disturbs_loan(const Lowerer *lowerer, const Call *call, uint32_t use) {
    for (const Instruction *lend = lower_at(lowerer, call->first); lend < call->instruction;
         lend++) {
        OperandList place = module_list(lowerer->module, lend->a);
        if (place.count > 1 && USE_KIND(place.items[0]) != USE_CONSTANT &&
            USE_INDEX(place.items[0]) == USE_INDEX(use)) {
            return true;
        }
    }
    return false;
}

static void emit_invocation(Lowerer *lowerer, const Call *call, int32_t base) {
    const Routine *routine = call->callee.routine;
    if (callee_is_signature(&call->callee)) {
        Op op = {.b = base,
                 .c = (int32_t)routine->parameters_end,
                 .d = lower_operand(lowerer, call->uses.items[0], TYPE_PROCEDURE).offset,
                 .routine = routine->signature};
        lower_emit_result(lowerer, DO_INVOKE_PROCEDURE, op, routine->result);
        return;
    }
    if (routine->owner == NULL || !routine->owner->is_interface) {
        lower_emit_result(
            lowerer, DO_INVOKE,
            (Op){.b = base, .d = (int32_t)routine->parameters_end, .routine = routine},
            routine->result);
        return;
    }
    OperandList place = module_list(lowerer->module, lower_at(lowerer, call->first)->a);
    Step receiver = outline_root(lowerer->home, lowerer->routine, place.items[0]);
    Op op = {.b = base,
             .c = (int32_t)routine->ordinal,
             .d = (int32_t)receiver.index,
             .routine = routine};
    lower_emit_result(lowerer,
                      place.count == 1 && receiver.kind == STEP_REGISTER ? DO_INVOKE_METHOD_OF
                                                                         : DO_INVOKE_METHOD,
                      op, routine->result);
}

/* A procedure value that is passed to itself must stay in its register until it is called. */
static uint32_t argument_use(const Call *call, uint32_t use) {
    uint32_t index = USE_INDEX(call->uses.items[0]);
    return callee_is_signature(&call->callee) && use == USE_ENCODE(USE_LAST, index)
               ? USE_ENCODE(USE_REGISTER, index)
               : use;
}

static void lower_invoke(Lowerer *lowerer, const Call *call) {
    const Routine *routine = call->callee.routine;
    int32_t base = (int32_t)(lowerer->routine->size + TYPED_HEADER_SIZE);
    lowerer->routine->reach =
        (uint32_t)size_max(lowerer->routine->reach, (size_t)base + routine->parameters_end);
    bool follows = false;
    for (uint32_t index = 0; index < routine->parameter_count; index++) {
        if (routine->registers[index].kind == REGISTER_LENT) {
            follows |= lower_lend(lowerer, lower_at(lowerer, lowerer->position)->a,
                                  base + routine->registers[index].offset);
            lowerer->position++;
        }
    }
    bool disturbs = false;
    const uint32_t *use = call->uses.items + callee_is_signature(&call->callee);
    for (uint32_t index = 0; index < routine->parameter_count; index++) {
        const Register *parameter = &routine->registers[index];
        if (parameter->kind == REGISTER_LENT) {
            continue;
        }
        if (!redirect(lowerer, call, *use, base + parameter->offset)) {
            lower_copy(lowerer, base + parameter->offset, argument_use(call, *use), parameter->type,
                       true);
        }
        disturbs |= outline_is_aggregate(parameter->type) &&
                    (follows || disturbs_loan(lowerer, call, *use));
        use++;
    }
    if (disturbs) {
        lower_emit(lowerer, DO_AGE_LOANS, (Op){0});
    }
    emit_invocation(lowerer, call, base);
}

/* Getters */

static const Instruction *past_clauses(const Instruction *instruction) {
    while (instruction->opcode == OP_CLAUSE) {
        instruction++;
    }
    return instruction;
}

/* An aggregate is left out, since sharing one may concern a loan. */
static const Variable *attribute_got(Runtime *home, const Routine *routine) {
    const Image *image = routine->outline->image;
    const Instruction *get = past_clauses(&image->module.code.items[routine->body]);
    if (routine->kind != ROUTINE_METHOD || routine->parameter_count != 1 || get->opcode != OP_GET ||
        routine->registers[0].type->class != routine->owner ||
        outline_is_aggregate(routine->result)) {
        return NULL;
    }
    const Instruction *give = past_clauses(get + 1);
    OperandList place = module_list(&image->module, get->b);
    bool is_getter = give->opcode == OP_GIVE && give->a == USE_ENCODE(USE_LAST, get->a) &&
                     place.count == 2 && place.items[0] == USE_ENCODE(USE_REGISTER, 0);
    return is_getter ? VALUE_POINTER(*table_find(home, &routine->owner->attributes,
                                                 image->strings[USE_INDEX(place.items[1])]))
                     : NULL;
}

void lower_find_getters(Runtime *home, Outline *outline) {
    for (uint32_t index = 0; index < outline->routine_count; index++) {
        outline->routines[index].gets = attribute_got(home, &outline->routines[index]);
    }
}

/* The inlined getter is counted as the caller's own, so a real call, which has paid, is refunded.
 */
static void count_getter(Lowerer *lowerer, const Routine *getter) {
    Emitter *emitter = &lowerer->emitter;
    const Instruction *body = &getter->outline->image->module.code.items[getter->body];
    const Instruction *end = past_clauses(past_clauses(body) + 1) + 1;
    if (emitter->is_metered) {
        lower_emit(lowerer, DO_CHARGE, (Op){.c = (int32_t)(body - end), .d = -1});
        emitter_count(emitter, body, end);
    }
}

static void lower_getter(Lowerer *lowerer, const Call *call) {
    const Routine *getter = call->callee.routine;
    Op op = {.a = lower_register(lowerer, call->instruction->a)->offset,
             .b = lower_borrow(lowerer, lower_at(lowerer, call->first)->a),
             .c = (int32_t)(sizeof(Record) + getter->gets->index * sizeof(Value)),
             .heading = getter->owner->heading};
    lower_emit(lowerer, outline_is_counted(getter->result) ? DO_TRY_FIELD_VALUE : DO_TRY_FIELD_WORD,
               op);
    size_t after = lowerer->emitter.ops.count;
    lower_invoke(lowerer, call);
    count_getter(lowerer, getter);
    lowerer->emitter.ops.items[after - 1].d = (int32_t)(lowerer->emitter.ops.count - after);
    lowerer->result_ops[lowerer->position] = 0;
}

/* Primitives */

static bool is_constant(const Lowerer *lowerer, uint32_t use, const char *spelling) {
    return USE_KIND(use) == USE_CONSTANT &&
           text_is(module_string(lowerer->module, USE_INDEX(use)), spelling);
}

/* An action that takes its operands directly, or DO_PRIMITIVE_MANY. */
static Action direct_action(const Lowerer *lowerer, const Call *call) {
    switch (call->callee.primitive) {
    case PRIMITIVE_vm_string_of_int:
        return DO_STRING_OF_INT;
    case PRIMITIVE_vm_int_of_string:
        return DO_INT_OF_STRING;
    case PRIMITIVE_vm_int_of_float:
        return DO_INT_OF_FLOAT;
    case PRIMITIVE_rxmath_sqrt:
        return DO_FLOAT_ROOT;
    case PRIMITIVE_rxfnsb_binlength:
        return USE_KIND(call->uses.items[0]) != USE_CONSTANT ? DO_COUNT : DO_PRIMITIVE_WORD;
    case PRIMITIVE_rxfnsb_length:
        return DO_TEXT_LENGTH;
    case PRIMITIVE_rxfnsb_c2d:
        return DO_TEXT_CODE;
    case PRIMITIVE_rxfnsb_substr:
        return is_constant(lowerer, call->uses.items[2], "1") ? DO_TEXT_CHARACTER
                                                              : DO_PRIMITIVE_MANY;
    default:
        if (call->callee.count > DIRECT_OPERANDS || call->callee.count > call->uses.count) {
            return DO_PRIMITIVE_MANY;
        }
        return outline_is_counted(call->callee.result) ? DO_PRIMITIVE_VALUE : DO_PRIMITIVE_WORD;
    }
}

static bool appends_one(const Lowerer *lowerer, const Call *call) {
    return (call->callee.primitive == PRIMITIVE_rxfnsb_arrayappend ||
            call->callee.primitive == PRIMITIVE_rxfnsb_objectarrayappend) &&
           call->instruction->a == OPERAND_ABSENT && is_constant(lowerer, call->uses.items[1], "1");
}

static void lower_primitive(Lowerer *lowerer, const Call *call) {
    const Callee *callee = &call->callee;
    Operand operands[PRIMITIVE_MOST_ARGUMENTS] = {{0}};
    int32_t flags = outline_is_counted(callee->result) ? PRIMITIVE_GIVES_VALUE : 0;
    const uint32_t *use = call->uses.items;
    for (uint32_t index = 0; index < callee->count; index++) {
        const Type *type = callee->parameters[index].type;
        if (callee->parameters[index].kind == REGISTER_LENT) {
            operands[index] = emitter_register(lower_scratch_loan(lowerer));
            lower_lend(lowerer, lower_at(lowerer, lowerer->position)->a, operands[index].offset);
            lowerer->position++;
            flags |= (PRIMITIVE_IS_LENT | (outline_is_aggregate(type) ? PRIMITIVE_DISTURBS : 0))
                     << index;
        } else {
            operands[index] = lower_operand(lowerer, *use++, type->kind);
        }
    }
    Emitter *emitter = &lowerer->emitter;
    if (appends_one(lowerer, call)) {
        lower_emit(lowerer, DO_TRY_APPEND,
                   (Op){.b = operands[0].offset, .c = emitter_use(emitter, operands[1])});
    }
    Action action = direct_action(lowerer, call);
    const Target *target = &lowerer->outline->image->target;
    Op op = {.primitive = target->primitive(callee->primitive, target->is_metered)};
    if (action == DO_PRIMITIVE_MANY) {
        op.b = (int32_t)callee->count;
        op.c = flags;
        op.d = emitter_open_list(emitter);
        for (uint32_t index = 0; index < callee->count; index++) {
            emitter_add_item(emitter, emitter_use(emitter, operands[index]));
        }
    } else {
        op.b = emitter_use(emitter, operands[0]);
        op.c = emitter_use(emitter, operands[1]);
        op.d = emitter_use(emitter, operands[action == DO_TEXT_CHARACTER ? 3 : 2]);
    }
    lower_emit_result(lowerer, action, op, callee->result);
    for (uint32_t index = 0; index < call->uses.count; index++) {
        lower_finish_use(lowerer, call->uses.items[index]);
    }
}

uint32_t lower_call(Lowerer *lowerer) {
    Call call = {callee_call_of(lower_at(lowerer, lowerer->position)), lowerer->position};
    call.uses = module_list(lowerer->module, call.instruction->c);
    callee_find(lowerer->home, lowerer->outline, call.instruction, &call.callee);
    const Target *target = &lowerer->outline->image->target;
    if (call.callee.routine != NULL && call.callee.routine->gets != NULL &&
        call.instruction->a != OPERAND_ABSENT && !target->keeps_calls && !target->keeps_clauses) {
        lower_getter(lowerer, &call);
    } else if (call.callee.routine != NULL) {
        lower_invoke(lowerer, &call);
    } else {
        lower_primitive(lowerer, &call);
    }
    return position_of(lowerer, call.instruction) + 1 - call.first;
}

/* The call itself is a Classic one, from a window that holds the arguments. */
void lower_foreign(Lowerer *lowerer, const Instruction *instruction) {
    Emitter *emitter = &lowerer->emitter;
    OperandList uses = module_list(lowerer->module, instruction->c);
    Op op = {
        .b = (int32_t)uses.count, .d = emitter_open_list(emitter), .routine = lowerer->routine};
    for (uint32_t index = 0; index < uses.count; index++) {
        emitter_add_item(emitter, lower_any(lowerer, uses.items[index], TYPE_STRING));
    }
    lower_emit(lowerer, DO_OPEN_FOREIGN, op);

    op = (Op){.a = FOREIGN_RESULT * sizeof(Value), .b = op.b, .d = emitter_open_list(emitter)};
    emitter_add_item(emitter,
                     CALL_SKIPS_LABELS | (instruction->a != OPERAND_ABSENT ? CALL_WANTS_VALUE : 0));
    for (uint32_t index = 0; index < uses.count; index++) {
        emitter_add_item(emitter, (int32_t)((FOREIGN_ARGUMENTS + index) * sizeof(Value)));
    }
    emitter_add_item(emitter,
                     lower_any(lowerer, USE_ENCODE(USE_CONSTANT, instruction->b), TYPE_STRING));
    lower_emit(lowerer, DO_CALL_EXTERNAL, op);
    lower_emit_result(lowerer, DO_CLOSE_FOREIGN, (Op){0}, outline_type_of_letter('s'));
}

/* Returns */

void lower_give(Lowerer *lowerer, const Instruction *instruction) {
    const Routine *routine = lowerer->routine;
    Op op = {.c = (int32_t)routine->counted_start, .d = (int32_t)routine->counted_end};
    Action action = DO_GIVE_NOTHING;
    if (instruction->a != OPERAND_ABSENT) {
        Operand result = lower_operand(lowerer, instruction->a, routine->result->kind);
        if (outline_is_counted(routine->result) || emitter_is_register(result)) {
            action = outline_is_counted(routine->result) ? DO_GIVE_VALUE : DO_GIVE_WORD;
            op.b = lower_in_register(lowerer, result, 0);
        } else {
            action = DO_GIVE_CONSTANT;
            op.integer = (int64_t)result.constant;
        }
    }
    Mileage mileage = lowerer->emitter.milepost.mileage;
    if (mileage.instructions > 0 && mileage.instructions <= LONGEST_PREPAID) {
        lowerer->to_give[lowerer->run] = mileage;
    }
    emitter_charge(&lowerer->emitter, lowerer->position);
    if (action != DO_GIVE_VALUE && op.c < op.d) {
        lower_emit(lowerer, DO_RELEASE, op);
    }
    lower_emit(lowerer, action, op);
}
