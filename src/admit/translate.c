/* The translator's outer loops: over scopes, their segments, and the instructions of each. */
#include "admit/translator.h"

enum {
    COPIES_OF_THE_MODULE = 4,
    FREE_COPYING = 1 << 16,
};

void translate_raise(Translator *translator, const Instruction *at, ErrorCode code, Value insert) {
    EMIT_AT(translator, at, .action = DO_RAISE, .b = translator_use_value(translator, insert),
            .d = (int32_t)code);
}

void translate_poll(Translator *translator) {
    if (translator->must_poll && (translator->abilities & MAY_TRAP_BY_CALL)) {
        EMIT_AT(translator, translator->clause, .action = DO_POLL);
    }
    if (translator->must_pause) {
        EMIT_AT(translator, translator->clause, .action = DO_PAUSE);
    }
    translator->must_poll = translator->must_pause = false;
}

bool translate_reaches(Translator *translator, const Segment *segment) {
    Scope *scope = translator->growing;
    if (scope == NULL) {
        return false;
    }
    Value key = image_segment_key(translator->image, segment);
    if (table_find(translator->runtime, &scope->entries, key) != NULL) {
        return true;
    }
    if (translator->budget < segment->end - segment->start) {
        return false;
    }
    translator->budget -= segment->end - segment->start;
    table_add(translator->runtime, &scope->entries, key, 0);
    VECTOR_PUSH(&translator->runtime->heap, &translator->queue, (uint32_t)key);
    return true;
}

void translate_emit_entry(Translator *translator, const Instruction *at, const Segment *segment,
                          Op op) {
    if (op.action == DO_JUMP) {
        emitter_charge(&translator->emitter, translator_position(translator, at));
    }
    VECTOR_PUSH(&translator->runtime->heap, &translator->entry_jumps,
                (uint32_t)translator->emitter.ops.count);
    op.label = image_segment_key(translator->image, segment);
    emitter_emit(&translator->emitter, translator_position(translator, at), op);
}

static void mark_targets(Translator *translator, uint32_t end) {
    size_t count = end - translator->start + 1;
    translator->marks = heap_allocate_zeroed(&translator->runtime->heap, count);
    for (uint32_t position = translator->start; position < end; position++) {
        const Instruction *instruction = translator_at(translator, position);
        if (opcodes[instruction->opcode].operands[2] == OPERAND_JUMP) {
            *translator_mark(translator, instruction->c) = MARK_TARGET;
        }
    }
    emitter_add_labels(&translator->emitter, count);
}

/* A statement is counted whole before any of it, so that how it is ordered makes no difference. */
static void count_statement(Translator *translator) {
    const Instruction *first = translator_at(translator, translator->position);
    const Instruction *last = first;
    if (!translator->emitter.is_metered || translator->position < translator->counted) {
        return;
    }
    while (tree_has_result(last)) {
        last++;
    }
    emitter_count(&translator->emitter, first, last + 1);
    translator->counted = translator_position(translator, last + 1);
    if (translator->live_count == 0 &&
        (first->opcode == OP_CLAUSE || translator->position == translator->start ||
         (*translator_mark(translator, translator->position) & MARK_TARGET) ||
         opcodes_end_block(first[-1].opcode))) {
        emitter_mark_start(&translator->emitter, translator->position);
    }
}

static void arrive(Translator *translator) {
    if (translator->counted < translator->position) {
        emitter_count(&translator->emitter, translator_at(translator, translator->counted),
                      translator_at(translator, translator->position));
        translator->counted = translator->position;
    }
    bool is_target = *translator_mark(translator, translator->position) & MARK_TARGET;
    if (is_target || translator_at(translator, translator->position)->opcode == OP_CLAUSE) {
        translate_poll(translator);
    }
    translator->falls_through |= is_target;
    emitter_place(&translator->emitter, translator_label(translator, translator->position));
}

static void fall_into(Translator *translator, const Segment *next) {
    const Instruction *first = translator_at(translator, next->start);
    if (next->scope != NULL) {
        translate_raise(translator, translator_at(translator, next->header), ERROR(17, 1),
                        VALUE_NONE);
    } else if (translate_reaches(translator, next)) {
        translate_emit_entry(translator, first, next, (Op){.action = DO_JUMP});
    } else {
        EMIT_AT(translator, first, .action = DO_ENTER, .b = (int32_t)next->start);
    }
}

static void translate_segment(Translator *translator, const Segment *segment) {
    uint32_t count = (uint32_t)translator->module->code.count;
    uint32_t end = segment != NULL ? segment->end : count;
    translator->segment = segment;
    translator->start = translator->counted = segment != NULL ? segment->start : 0;
    translator->falls_through = true;
    mark_targets(translator, end);
    for (translator->position = translator->start; translator->position < end;
         translator->position++) {
        arrive(translator);
        count_statement(translator);
        Node *node = tree_read(translator, translator_at(translator, translator->position));
        if (tree_has_result(node->instruction)) {
            tree_define(translator, node);
        } else {
            statement_translate(translator, node);
        }
    }
    if (end < count) {
        arrive(translator);
        if (translator->falls_through) {
            fall_into(translator, segment + 1);
        } else {
            /* Code that nothing reaches may still jump here. */
            translate_raise(translator, translator_at(translator, end), ERROR(49, 0), VALUE_NONE);
        }
    }
    emitter_resolve(&translator->emitter);
    heap_free(&translator->runtime->heap, translator->marks, end - translator->start + 1);
}

static size_t working_size(const Module *module) {
    return module->temporary_count * sizeof(Node *) + module->loop_count + 1;
}

static void begin(Translator *translator, Code *code) {
    Heap *heap = &translator->runtime->heap;
    const Module *module = translator->module;
    translator->emitter = (Emitter){.runtime = translator->runtime,
                                    .code = code,
                                    .is_metered = translator->image->target.is_metered,
                                    .milepost.start = CODE_NO_START};
    translator->temporaries = heap_allocate_zeroed(heap, working_size(module));
    translator->slot_parts = (uint8_t *)(translator->temporaries + module->temporary_count);
}

static void finish(Translator *translator) {
    Heap *heap = &translator->runtime->heap;
    emitter_finish(&translator->emitter, &translator->image->target);
    heap_free(heap, (void *)translator->temporaries, working_size(translator->module));
    VECTOR_FREE(heap, &translator->queue);
    VECTOR_FREE(heap, &translator->entry_jumps);
    VECTOR_FREE(heap, &translator->nodes);
    VECTOR_FREE(heap, &translator->waiting);
    VECTOR_FREE(heap, &translator->operands);
}

/* Returns the index of its first instruction. */
static size_t translate_scope(Translator *translator, Scope *scope, const Segment *first) {
    Runtime *runtime = translator->runtime;
    Emitter *emitter = &translator->emitter;
    size_t entry = emitter->ops.count;
    translator->scope = translator->growing = scope;
    translator->layout = &scope->layout;
    translator->queue.count = translator->entry_jumps.count = 0;
    translate_segment(translator, first);
    for (size_t index = 0; index < translator->queue.count; index++) {
        uint32_t key = translator->queue.items[index];
        *table_find(runtime, &scope->entries, key) = emitter->ops.count;
        translate_segment(translator, &translator->image->segments.items[key]);
    }
    for (size_t index = 0; index < translator->entry_jumps.count; index++) {
        Op *op = &emitter->ops.items[translator->entry_jumps.items[index]];
        op->label = table_get(runtime, &scope->entries, op->label);
    }
    scope->size = layout_size(&scope->layout);
    return entry;
}

void translate_image(Runtime *home, Image *image) {
    Translator translator = {
        .runtime = home,
        .image = image,
        .module = &image->module,
        .strings = image->strings,
        .abilities = image->abilities,
        .budget = COPIES_OF_THE_MODULE * image->module.code.count + FREE_COPYING,
    };
    begin(&translator, &image->code);
    Segment *segments = image->segments.items;
    size_t count = image->segments.count;
    size_t *entries = heap_allocate(&home->heap, count * sizeof(size_t));
    translate_scope(&translator, &image->main, segments);
    for (size_t index = 0; index < count; index++) {
        Scope *scope = segments[index].scope;
        entries[index] = scope != NULL ? translate_scope(&translator, scope, &segments[index]) : 0;
    }
    finish(&translator);
    image->main.entry = image->code.ops;
    for (size_t index = 0; index < count; index++) {
        if (segments[index].scope != NULL) {
            segments[index].scope->entry = &image->code.ops[entries[index]];
        }
    }
    heap_free(&home->heap, entries, count * sizeof(size_t));
}

void translate_late(Runtime *runtime, const LateSource *source, Code *code) {
    const Image *image = source->scope->image;
    Translator translator = {
        .runtime = runtime,
        .image = image,
        .module = source->module,
        .strings = source->strings,
        .abilities = source->traced ? MAY_DO_ANYTHING : image->abilities,
        .traced = source->traced,
        .scope = source->scope,
        .layout = source->layout,
    };
    begin(&translator, code);
    translate_segment(&translator, source->segment);
    finish(&translator);
}
