/* Finding values that need not be counted.
 *
 * In `substr(text, at, 1)`, where `text` is an attribute, nothing can happen to the string between
 * getting it and using it. That holds for a run of GETs and one instruction that only looks at its
 * operands. After a signal the whole run is tried again, so no GET in it may spoil another.
 *
 * A call only looks at the procedure value that it calls, and is done with it before the callee
 * runs. */
#include "admit/typed/lowerer.h"

static bool only_looks(const Lowerer *lowerer, const Instruction *user, const Type *type) {
    Callee callee;
    if (user->opcode == OP_INVOKE) {
        return type->kind == TYPE_PROCEDURE &&
               callee_find(lowerer->home, lowerer->outline, user, &callee) &&
               callee_is_signature(&callee);
    }
    if (user->opcode != OP_PRIMITIVE) {
        return user->opcode == OP_JOIN || user->opcode == OP_STRING_COMPARE ||
               user->opcode == OP_IS || user->opcode == OP_VALID;
    }
    /* An aggregate that came back as the result would be shared without its loans being told. */
    return !outline_is_aggregate(type) ||
           (callee_find(lowerer->home, lowerer->outline, user, &callee) &&
            !outline_is_aggregate(callee.result));
}

static bool is_last_use(const Lowerer *lowerer, const Instruction *user, uint32_t index) {
    uint32_t use = USE_ENCODE(USE_LAST, index);
    if (lower_count_reads(lowerer, user, index) != 1) {
        return false;
    }
    if (user->opcode == OP_INVOKE) {
        return module_list(lowerer->module, user->c).items[0] == use;
    }
    if (user->opcode != OP_JOIN && user->opcode != OP_PRIMITIVE) {
        return user->b == use || (user->opcode == OP_STRING_COMPARE && user->c == use);
    }
    OperandList uses = module_list(lowerer->module, user->opcode == OP_JOIN ? user->b : user->c);
    for (uint32_t item = 0; item < uses.count; item++) {
        if (uses.items[item] == use) {
            return true;
        }
    }
    return false;
}

/* Whether the GETs from `get` up to `user` can all be run again, given that the later ones can. */
static bool is_repeatable(const Lowerer *lowerer, const Instruction *get, const Instruction *user) {
    for (const Instruction *other = get; other < user; other++) {
        if (lower_count_reads(lowerer, other, get->a) + lower_count_reads(lowerer, get, other->a) !=
                0 ||
            (other != get && other->a == get->a)) {
            return false;
        }
    }
    return lower_register(lowerer, get->a)->is_temporary;
}

static bool has_index(const Lowerer *lowerer, const Instruction *get) {
    OperandList place = module_list(lowerer->module, get->b);
    Step step = outline_root(lowerer->home, lowerer->routine, place.items[0]);
    for (uint32_t index = 1; index < place.count && step.kind != STEP_ELEMENT; index++) {
        step = outline_step(lowerer->home, lowerer->routine, step.type, place.items[index]);
    }
    return step.kind == STEP_ELEMENT;
}

/* An index may make an array grow and move, so no aggregate is borrowed across one. */
static void mark_run(Lowerer *lowerer, uint32_t end) {
    const Instruction *user = lower_at(lowerer, end);
    bool may_grow = false;
    for (uint32_t position = end - 1;
         end - position <= LOWER_MOST_BORROWED && lower_at(lowerer, position)->opcode == OP_GET &&
         !(lowerer->marks[position + 1] & POSITION_IS_TARGET) &&
         is_repeatable(lowerer, lower_at(lowerer, position), user);
         position--) {
        const Instruction *get = lower_at(lowerer, position);
        const Type *type = lower_register(lowerer, get->a)->type;
        if (outline_is_counted(type) && !(may_grow && outline_is_aggregate(type)) &&
            only_looks(lowerer, user, type) && is_last_use(lowerer, user, get->a)) {
            lowerer->marks[position] |= POSITION_BORROWS;
        }
        may_grow |= has_index(lowerer, get);
    }
}

void lower_find_borrowings(Lowerer *lowerer) {
    for (uint32_t position = lowerer->routine->body + 1; position < lowerer->routine->end;
         position++) {
        if (lower_at(lowerer, position)->opcode != OP_GET) {
            mark_run(lowerer, position);
        }
    }
}
