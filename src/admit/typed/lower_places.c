/* Translating the instructions that read, write or lend a place.
 *
 * Each step but the last leaves the aggregate that it leads to in a scratch word, uncounted. */
#include "admit/typed/lowerer.h"

/* In the order of TYPED_ACCESSES. */
typedef enum {
    GET_WORD,
    GET_VALUE,
    PUT_WORD,
    PUT_VALUE,
    OWN,
} Access;

/* Where a place has led so far: to a register, or to what the action `first` would get. */
typedef struct {
    enum {
        AT_REGISTER = 0,
        AT_LENT = DO_GET_LENT_WORD,
        AT_ATTRIBUTE = DO_GET_ATTRIBUTE_WORD,
        AT_FIELD = DO_GET_FIELD_WORD,
        AT_ELEMENT = DO_GET_ELEMENT_WORD,
        AT_GLOBAL = DO_GET_GLOBAL_WORD,
        AT_SHARED = DO_GET_SHARED_WORD,
    } first;
    Op op; /* Its `b` is the register. */
    const Type *type;
    bool is_local; /* Its root is a register, so no loan can be leading through it. */
} Spot;

static Action action_at(const Spot *spot, Access access) {
    bool is_byte = spot->type->kind == TYPE_BOOLEAN;
    if (is_byte && spot->first == AT_LENT) {
        return access == GET_WORD ? DO_GET_LENT_BYTE : DO_PUT_LENT_BYTE;
    }
    if (is_byte && spot->first == AT_ELEMENT) {
        return access == GET_WORD ? DO_GET_ELEMENT_BYTE : DO_PUT_ELEMENT_BYTE;
    }
    return (Action)(spot->first + access);
}

/* A register that holds what is at the spot, for the length of this instruction. */
static int32_t borrow(Lowerer *lowerer, const Spot *spot, bool is_written) {
    if (spot->first == AT_REGISTER) {
        return spot->op.b;
    }
    Op op = spot->op;
    op.a = lower_scratch_word(lowerer, 0);
    lower_emit(lowerer, action_at(spot, is_written ? OWN : GET_WORD), op);
    return op.a;
}

/* A loan remembers the register of its reference, so only the routine may be able to change it. */
static int32_t keep_reference(Lowerer *lowerer, const Spot *spot) {
    Op op = spot->op;
    op.a = lower_scratch_value(lowerer);
    lower_emit(lowerer, spot->first == AT_REGISTER ? DO_MOVE : action_at(spot, GET_VALUE), op);
    return op.a;
}

static int32_t index_register(Lowerer *lowerer, uint32_t use) {
    return lower_in_register(lowerer, lower_operand(lowerer, use, TYPE_INT), 1);
}

static int32_t field_offset(Step step) {
    return (int32_t)(sizeof(Record) + step.index * sizeof(Value));
}

static Spot root_spot(Step root) {
    Spot spot = {AT_REGISTER, {.b = (int32_t)root.index}, root.type, root.kind == STEP_REGISTER};
    if (root.kind != STEP_REGISTER) {
        spot.first = root.kind == STEP_LENT ? AT_LENT : AT_GLOBAL;
    }
    return spot;
}

static void advance(Lowerer *lowerer, Spot *spot, Step step, bool is_written) {
    if (step.holder->kind == TYPE_SHARED) {
        *spot = (Spot){AT_SHARED, {.b = borrow(lowerer, spot, false)}};
    } else if (step.kind == STEP_FOLLOW) {
        int32_t reference = borrow(lowerer, spot, false);
        int32_t loan = lower_scratch_loan(lowerer);
        lower_emit(lowerer, DO_LEND_TARGET, (Op){.a = loan, .b = reference});
        *spot = (Spot){AT_LENT, {.b = loan}};
    } else if (step.kind == STEP_FIELD) {
        bool is_lent = spot->first == AT_LENT;
        spot->op = (Op){.b = is_lent ? spot->op.b : borrow(lowerer, spot, is_written),
                        .c = field_offset(step),
                        .heading = step.holder->class->heading};
        spot->first = is_lent ? AT_ATTRIBUTE : AT_FIELD;
    } else {
        int32_t array = borrow(lowerer, spot, is_written);
        spot->op = (Op){.b = array,
                        .c = index_register(lowerer, step.index),
                        .d = step.holder->high == TYPES_UNBOUNDED ? ACCESS_APPENDS : 0,
                        .integer = step.holder->low};
        spot->first = AT_ELEMENT;
    }
    spot->type = step.type;
}

/* How many of the place's items come before its last step through a reference, or zero. */
static uint32_t last_follow(const Lowerer *lowerer, OperandList place) {
    const Type *type = outline_root(lowerer->home, lowerer->routine, place.items[0]).type;
    uint32_t last = 0;
    for (uint32_t index = 1; index < place.count; index++) {
        Step step = outline_step(lowerer->home, lowerer->routine, type, place.items[index]);
        last = step.kind == STEP_FOLLOW ? index : last;
        type = step.type;
    }
    return last;
}

/* What comes before a reference is only read. */
static Spot walk(Lowerer *lowerer, OperandList place, bool is_written) {
    uint32_t follow = last_follow(lowerer, place);
    Spot spot = root_spot(outline_root(lowerer->home, lowerer->routine, place.items[0]));
    for (uint32_t index = 1; index < place.count; index++) {
        advance(lowerer, &spot,
                outline_step(lowerer->home, lowerer->routine, spot.type, place.items[index]),
                is_written && index > follow);
    }
    return spot;
}

static int32_t disturbs(const Spot *spot) {
    return outline_is_aggregate(spot->type) && !spot->is_local ? ACCESS_DISTURBS : 0;
}

int32_t lower_borrow(Lowerer *lowerer, uint32_t place) {
    Spot spot = walk(lowerer, module_list(lowerer->module, place), false);
    return borrow(lowerer, &spot, false);
}

static void lower_get(Lowerer *lowerer, const Instruction *instruction) {
    Spot spot = walk(lowerer, module_list(lowerer->module, instruction->b), false);
    if (lowerer->marks[lowerer->position] & POSITION_BORROWS) {
        spot.op.a = lower_scratch_loan(lowerer);
        lowerer->borrowed[lowerer->borrowed_count++] =
            (Borrowed){USE_ENCODE(USE_LAST, instruction->a), spot.op.a};
        lower_emit(lowerer, spot.first == AT_REGISTER ? DO_MOVE_WORD : action_at(&spot, GET_WORD),
                   spot.op);
        return;
    }
    bool is_counted = outline_is_counted(spot.type);
    Action copy = is_counted ? DO_MOVE : DO_MOVE_WORD;
    spot.op.d |= disturbs(&spot);
    lower_emit_result(
        lowerer,
        spot.first == AT_REGISTER ? copy : action_at(&spot, is_counted ? GET_VALUE : GET_WORD),
        spot.op, spot.type);
}

/* If the value might hold the place, it must count as shared before the place is made unshared. */
static bool may_hold(const Lowerer *lowerer, uint32_t use, OperandList place) {
    return USE_KIND(use) != USE_CONSTANT && place.count > 1 &&
           outline_is_aggregate(lower_register(lowerer, USE_INDEX(use))->type) &&
           ((USE_KIND(place.items[0]) != USE_CONSTANT &&
             USE_INDEX(place.items[0]) == USE_INDEX(use)) ||
            last_follow(lowerer, place) != 0);
}

static void lower_put(Lowerer *lowerer, const Instruction *instruction) {
    OperandList place = module_list(lowerer->module, instruction->a);
    uint32_t use = instruction->b;
    int32_t held = -1;
    if (may_hold(lowerer, use, place)) {
        held = lower_scratch_value(lowerer);
        lower_emit(lowerer, DO_MOVE, (Op){.a = held, .b = lower_any(lowerer, use, TYPE_OBJECT)});
    }
    Spot spot = walk(lowerer, place, true);
    if (spot.first == AT_REGISTER) {
        lower_copy(lowerer, spot.op.b, use, spot.type, false);
        return;
    }
    bool is_counted = outline_is_counted(spot.type);
    spot.op.a = held >= 0 ? held : lower_any(lowerer, use, spot.type->kind);
    spot.op.d |= disturbs(&spot) | (held >= 0 || USE_KIND(use) == USE_LAST ? ACCESS_TAKES : 0);
    lower_emit(lowerer, action_at(&spot, is_counted ? PUT_VALUE : PUT_WORD), spot.op);
    if (held >= 0 && USE_KIND(use) == USE_LAST) {
        lower_emit(lowerer, DO_LOAD, (Op){.a = lower_any(lowerer, use, TYPE_OBJECT)});
    }
}

/* Binary fields */

static Action peek_action(Field field) {
    return DO_PEEK_U8 + (field == FIELD_F64 ? FIELD_I64 : field);
}

static Op find_field(Lowerer *lowerer, uint32_t place, uint32_t use) {
    Op op = {.b = lower_borrow(lowerer, place)};
    op.c = index_register(lowerer, use);
    return op;
}

static void lower_peek(Lowerer *lowerer, const Instruction *instruction) {
    lower_emit_result(lowerer, peek_action(instruction->mode),
                      find_field(lowerer, instruction->b, instruction->c),
                      outline_type_of_letter('i'));
}

int32_t lower_read_field(Lowerer *lowerer, uint32_t place, uint32_t use, Field field) {
    Op op = find_field(lowerer, place, use);
    op.a = lower_scratch_word(lowerer, 0);
    lower_emit(lowerer, peek_action(field), op);
    return op.a;
}

void lower_write_field(Lowerer *lowerer, uint32_t place, uint32_t use, Field field, Operand value) {
    Spot spot = walk(lowerer, module_list(lowerer->module, place), true);
    Op op = {.b = borrow(lowerer, &spot, true)};
    op.c = index_register(lowerer, use);
    op.a = emitter_use(&lowerer->emitter, value);
    if (field < FIELD_I64) {
        op.integer = field % 2 != 0 ? INT64_C(1) << ((8 << field / 2) - 1) : 0;
        lower_emit(lowerer, DO_POKE_8 + field / 2, op);
    } else {
        lower_emit(lowerer, field == FIELD_F32 ? DO_POKE_F32 : DO_POKE_64, op);
    }
}

static void lower_poke(Lowerer *lowerer, const Instruction *instruction) {
    Field field = instruction->mode;
    Operand value =
        lower_operand(lowerer, instruction->c, field >= FIELD_F32 ? TYPE_FLOAT : TYPE_INT);
    lower_write_field(lowerer, instruction->a, instruction->b, field, value);
}

/* Loans */

static void lend_step(Lowerer *lowerer, Step step, int32_t parent, int32_t loan) {
    Op op = {.a = loan, .b = parent};
    if (step.kind == STEP_FIELD) {
        op.c = field_offset(step);
        op.d = (int32_t)(step.holder->class->number << OUTLINE_ATTRIBUTE_BITS | step.index);
        op.heading = step.holder->class->heading;
        lower_emit(lowerer, DO_LEND_FIELD, op);
    } else {
        op.c = index_register(lowerer, step.index);
        op.d = step.type->kind == TYPE_BOOLEAN ? ACCESS_BYTES : 0;
        op.integer = step.holder->low;
        lower_emit(lowerer, DO_LEND_ELEMENT, op);
    }
}

bool lower_lend(Lowerer *lowerer, uint32_t list, int32_t offset) {
    OperandList place = module_list(lowerer->module, list);
    uint32_t index = last_follow(lowerer, place);
    Spot spot = walk(lowerer, (OperandList){place.items, index != 0 ? index : 1}, false);
    const Type *type = index != 0 ? spot.type->inner : spot.type;
    bool follows = index != 0;
    bool is_whole = index + 1 == place.count;
    int32_t loan = spot.op.b;
    if (index != 0) {
        int32_t reference = keep_reference(lowerer, &spot);
        loan = is_whole ? offset : lower_scratch_loan(lowerer);
        lower_emit(lowerer, DO_LEND_TARGET, (Op){.a = loan, .b = reference});
    } else if (spot.first != AT_LENT || is_whole) {
        loan = is_whole ? offset : lower_scratch_loan(lowerer);
        Action action = spot.first == AT_LENT ? DO_LEND_AGAIN : DO_LEND_GLOBAL;
        lower_emit(lowerer, spot.first == AT_REGISTER ? DO_LEND_REGISTER : action,
                   (Op){.a = loan, .b = spot.op.b});
    }
    while (++index < place.count) {
        Step step = outline_step(lowerer->home, lowerer->routine, type, place.items[index]);
        int32_t parent = loan;
        loan = index + 1 == place.count ? offset : lower_scratch_loan(lowerer);
        lend_step(lowerer, step, parent, loan);
        type = step.type;
    }
    return follows;
}

void lower_access(Lowerer *lowerer, const Instruction *instruction) {
    switch (instruction->opcode) {
    case OP_GET:
        lower_get(lowerer, instruction);
        break;
    case OP_PUT:
        lower_put(lowerer, instruction);
        break;
    case OP_PEEK:
        lower_peek(lowerer, instruction);
        break;
    case OP_POKE:
        lower_poke(lowerer, instruction);
        break;
    case OP_COUNT:
        lower_emit_result(lowerer, DO_COUNT, (Op){.b = lower_borrow(lowerer, instruction->b)},
                          outline_type_of_letter('i'));
        break;
    default: {
        int32_t loan = lower_scratch_loan(lowerer);
        lower_lend(lowerer, instruction->b, loan);
        lower_emit_result(lowerer, DO_REFERENCE, (Op){.b = loan},
                          lower_register(lowerer, instruction->a)->type);
    }
    }
}
