/* Translating calls, SIGNAL and PROCEDURE. */
#include "admit/translator.h"

#include "value/string.h"

enum {
    MOST_LISTED_TEMPORARIES = 64, /* Lists at every call in a huge clause would be quadratic. */
};

static int32_t special_variable(Translator *translator, const char *name) {
    return layout_bind(translator->runtime, translator->layout, string_inline(text_of(name)));
}

void call_resolve(Translator *translator, Node *node) {
    const Instruction *call = node->instruction;
    if (call->opcode == OP_CALL) {
        node->label = call->mode == 0 ? image_label(translator->runtime, translator->image,
                                                    translator->strings[call->b])
                                      : NULL;
        if (node->label == NULL) {
            node->builtin = signatures_find(module_string(translator->module, call->b));
            node->builtin = signatures_yields(node->builtin) ? BUILTIN_COUNT : node->builtin;
        }
    }
    if (node->builtin == BUILTIN_COUNT) {
        node->traits |= NODE_HAS_EFFECTS | (node->label == NULL ? NODE_USES_HOST : 0);
    } else if (signatures[node->builtin].effect != EFFECT_NONE) {
        node->traits |= NODE_HAS_EFFECTS;
        node->traits |= signatures[node->builtin].effect == EFFECT_HOST ? NODE_USES_HOST : 0;
    }
}

/* An instruction with the list of a call: its traits, and the operands pushed from `first`. */
static Op with_arguments(Translator *translator, const Node *node, size_t first, int32_t traits,
                         int32_t destination) {
    const Instruction *call = node->instruction;
    Op op = {.a = destination, .d = emitter_open_list(&translator->emitter)};
    emitter_add_item(&translator->emitter, traits | (tree_has_result(call) ? CALL_WANTS_VALUE : 0) |
                                               (call->mode != 0 ? CALL_SKIPS_LABELS : 0));
    op.b = expression_list_operands(translator, first);
    return op;
}

static void emit(Translator *translator, const Node *node, Action action, Op op) {
    op.action = action;
    emitter_emit(&translator->emitter, translator_position(translator, node->instruction), op);
}

static int32_t list_live_work(Translator *translator, uint32_t temporaries) {
    size_t before = translator->emitter.lists.count;
    for (uint32_t index = 0; index < temporaries; index++) {
        emitter_add_item(&translator->emitter, translator_temporary(translator, index));
    }
    for (uint32_t slot = 0; slot < translator->clause->c; slot++) {
        for (SlotPart part = 0; part < SLOT_PARTS; part++) {
            if (translator_has_part(translator, slot, part)) {
                emitter_add_item(&translator->emitter, translator_slot(translator, slot, part));
            }
        }
    }
    return (int32_t)(translator->emitter.lists.count - before);
}

/* The name is looked up as the call runs, which also finds any fault in it. If it may be a label's,
 * the call is given all that it needs to go there directly the next time. */
static void call_named(Translator *translator, const Node *node, size_t first, Operand name,
                       uint32_t live, int32_t destination) {
    bool may_be_label = node->label != NULL || node->instruction->opcode == OP_CALL_VALUE;
    bool lists_work = may_be_label && !translator->traced && translator->segment != NULL &&
                      live <= MOST_LISTED_TEMPORARIES;
    if (may_be_label && (translator->abilities & MAY_READ_CALL_STATE)) {
        special_variable(translator, "SIGL");
    }
    bool goes_outside = !may_be_label && node->builtin == BUILTIN_COUNT;
    int32_t traits = (lists_work ? CALL_LISTS_WORK : 0) | (goes_outside ? CALL_GOES_OUTSIDE : 0);
    Op op = with_arguments(translator, node, first, traits, destination);
    op.c = lists_work ? list_live_work(translator, live) : 0;
    emitter_add_item(&translator->emitter, translator_use(translator, name));
    bool is_external = translator->growing != NULL && goes_outside &&
                       signatures_find(TEXT(translator->runtime, name.constant)) == BUILTIN_COUNT;
    emit(translator, node, is_external ? DO_CALL_EXTERNAL : DO_CALL_NAMED, op);
    translator->must_poll = true;
}

/* Built-in functions */

static bool fits_signature(const Node *node) {
    Signature signature = signatures[node->builtin];
    size_t count = 0;
    for (const Node *argument = node->child; argument != NULL; argument = argument->sibling) {
        if (count++ < signature.required && argument->constant == VALUE_NONE) {
            return false;
        }
    }
    return count >= signature.required &&
           (signature.most == BUILTIN_ANY || count <= signature.most);
}

/* The action for one to three arguments. */
static Action action_for(Builtin builtin, const Operand *arguments, size_t count,
                         int32_t destination) {
    if (builtin == BUILTIN_LENGTH) {
        return DO_LENGTH;
    }
    if (builtin == BUILTIN_ABS) {
        return DO_ABS;
    }
    if (builtin == BUILTIN_SUBSTR && count == 3 && arguments[2].constant == 1) {
        return DO_CHARACTER;
    }
    if (builtin == BUILTIN_OVERLAY && count == 3 && emitter_is_register(arguments[1]) &&
        arguments[1].offset == destination) {
        return DO_OVERLAY;
    }
    if ((builtin == BUILTIN_MIN || builtin == BUILTIN_MAX) && count == 2) {
        return builtin == BUILTIN_MIN ? DO_MIN : DO_MAX;
    }
    return (Action)(DO_BUILTIN_ONE + count - 1);
}

static void call_builtin(Translator *translator, const Node *node, size_t first,
                         int32_t destination) {
    Effect effect = signatures[node->builtin].effect;
    const Target *target = &translator->image->target;
    BuiltinBody *body = target->builtins(node->builtin, target->is_metered);
    size_t count = translator->operands.count - first;
    if (effect == EFFECT_CLOCK && !translator->has_reset_clock) {
        translator->has_reset_clock = true;
        EMIT(translator, node, .action = DO_RESET_CLOCK);
    }
    translator->must_poll |= effect == EFFECT_HOST;
    bool is_stateful = effect == EFFECT_VARIABLES || effect == EFFECT_TRACE;
    if (is_stateful || count == 0 || count > 3) {
        Op op = with_arguments(translator, node, first, 0, destination);
        op.body = body;
        emit(translator, node, is_stateful ? DO_BUILTIN_STATEFUL : DO_BUILTIN_MANY, op);
        return;
    }
    const Operand *arguments = &translator->operands.items[first];
    translator->operands.count = first;
    if (node->builtin == BUILTIN_ARG && count == 1 && arguments[0].constant - 1 < IMMEDIATE_LIMIT) {
        EMIT(translator, node, .action = DO_ARGUMENT, .a = destination,
             .b = (int32_t)arguments[0].constant - 1);
        return;
    }
    int32_t fields[3] = {0};
    for (size_t index = 0; index < count; index++) {
        fields[index] = translator_use(translator, arguments[index]);
    }
    EMIT(translator, node, .action = action_for(node->builtin, arguments, count, destination),
         .a = destination, .b = fields[0], .c = fields[1], .d = fields[2], .body = body);
}

/* Labels */

static void set_sigl(Translator *translator, const Node *node) {
    if (translator->abilities & MAY_READ_CALL_STATE) {
        EMIT(translator, node, .action = DO_SET_SIGL, .a = special_variable(translator, "SIGL"),
             .b = (int32_t)translator->clause->a);
    }
}

/* An argument that is SIGL itself must be read before the call sets it. */
static void protect_sigl(Translator *translator, const Node *node, size_t first) {
    if (!(translator->abilities & MAY_READ_CALL_STATE)) {
        return;
    }
    for (size_t index = first; index < translator->operands.count; index++) {
        Operand *argument = &translator->operands.items[index];
        if (argument->offset == special_variable(translator, "SIGL")) {
            int32_t copy = translator_temporary(translator, translator->scratch++);
            expression_move(translator, node, copy, *argument);
            *argument = emitter_register(copy);
        }
    }
}

static int32_t list_exposed(Translator *translator, const Scope *callee) {
    for (uint32_t index = 0; index < callee->exposed_count; index++) {
        Value name = callee->layout.names.items[index];
        emitter_add_item(&translator->emitter,
                         layout_bind(translator->runtime, translator->layout, name));
    }
    return (int32_t)callee->exposed_count;
}

/* Returns false, having done nothing, if the label must be found as the call runs. */
static bool call_label(Translator *translator, const Node *node, size_t first, uint32_t live,
                       int32_t destination) {
    const Segment *segment = image_segment_at(translator->image, node->label->position);
    if (node->label->trace_only || translator->traced || translator->segment == NULL ||
        (segment->scope == NULL &&
         (live > MOST_LISTED_TEMPORARIES || !translate_reaches(translator, segment)))) {
        return false;
    }
    protect_sigl(translator, node, first);
    set_sigl(translator, node);
    Op op = with_arguments(translator, node, first, 0, destination);
    if (segment->scope != NULL) {
        op.c = list_exposed(translator, segment->scope);
        op.scope = segment->scope;
        emit(translator, node, DO_CALL_PROCEDURE, op);
    } else {
        op.c = list_live_work(translator, live);
        op.action = DO_CALL_SHARED;
        translate_emit_entry(translator, node->instruction, segment, op);
    }
    return true;
}

void call_into(Translator *translator, const Node *node, int32_t destination) {
    const Instruction *call = node->instruction;
    uint32_t live = translator->scratch;
    size_t first = expression_push_operands(translator, node->child);
    if (call->opcode == OP_CALL_VALUE) {
        call_named(translator, node, first + 1, translator->operands.items[first], live,
                   destination);
        translator->operands.count = first;
    } else if (node->builtin != BUILTIN_COUNT && fits_signature(node)) {
        call_builtin(translator, node, first, destination);
    } else if (node->label == NULL || !call_label(translator, node, first, live, destination)) {
        call_named(translator, node, first, emitter_constant(translator->strings[call->b]), live,
                   destination);
    }
}

void call_statement(Translator *translator, const Node *node) {
    int32_t result = special_variable(translator, "RESULT");
    call_into(translator, node, result);
    if (translator->abilities & MAY_READ_CALL_STATE) {
        EMIT(translator, node, .action = DO_KEEP_RESULT, .b = result);
    }
}

void call_procedure(Translator *translator, const Node *node) {
    const Segment *segment = translator->segment;
    if (segment == NULL || segment->scope == NULL || segment->header != translator->position) {
        translate_raise(translator, node->instruction, ERROR(17, 1), VALUE_NONE);
        return;
    }
    OperandList items = module_list(translator->module, node->instruction->a);
    for (uint32_t index = segment->exposed_items; index < items.count; index++) {
        Value symbol = translator->strings[items.items[index] & ~OPERAND_MARK];
        EMIT(translator, node, .action = DO_EXPOSE, .b = translator_use_value(translator, symbol),
             .c = (items.items[index] & OPERAND_MARK) != 0);
    }
}

void call_signal(Translator *translator, const Node *node) {
    Operand name = node->child != NULL
                       ? expression_operand(translator, node->child)
                       : emitter_constant(translator->strings[node->instruction->a]);
    const Label *label = node->child == NULL
                             ? image_label(translator->runtime, translator->image, name.constant)
                             : NULL;
    const Segment *segment = label != NULL && !label->trace_only
                                 ? image_segment_at(translator->image, label->position)
                                 : NULL;
    if (segment != NULL && segment->scope == NULL && translate_reaches(translator, segment)) {
        set_sigl(translator, node);
        translate_emit_entry(translator, node->instruction, segment, (Op){.action = DO_JUMP});
    } else {
        EMIT(translator, node, .action = DO_SIGNAL, .b = translator_use(translator, name));
    }
}
