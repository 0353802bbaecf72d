/* Reading signatures. */
#include "admit/typed/callee.h"

static void read_letters(Callee *callee, const char *letters) {
    callee->parameters = callee->own;
    for (; *letters != '\0' && *letters != '*' && *letters != '+'; letters++) {
        bool is_lent = *letters == '&';
        letters += is_lent;
        callee->own[callee->count++] = (Register){
            .type = outline_type_of_letter(*letters == 'n' ? 'i' : *letters),
            .kind = is_lent ? REGISTER_LENT : REGISTER_PARAMETER,
        };
    }
}

bool callee_find(Runtime *runtime, const Outline *outline, const Instruction *call,
                 Callee *callee) {
    callee->routine = NULL;
    callee->primitive = PRIMITIVE_COUNT;
    callee->count = 0;
    if (call->opcode == OP_PRIMITIVE) {
        callee->primitive = primitives_find(module_string(&outline->image->module, call->b));
        if (callee->primitive == PRIMITIVE_COUNT) {
            return false;
        }
        callee->result = outline_type_of_letter(primitives[callee->primitive].result[0]);
        read_letters(callee, primitives[callee->primitive].parameters);
        return true;
    }
    const Routine *routine = outline_routine(runtime, outline, call->b);
    if (routine == NULL || routine->kind >= ROUTINE_HANDLER || routine->captures.field_count > 0) {
        return false;
    }
    callee->routine = routine;
    callee->result = routine->result;
    callee->count = routine->parameter_count;
    callee->parameters = routine->registers;
    return true;
}
