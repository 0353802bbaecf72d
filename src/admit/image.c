/* Admission: verifying a module, outlining it, and having its scopes translated. */
#include "admit/image.h"

#include "admit/translate.h"
#include "admit/verify.h"
#include "base/symbol.h"
#include "value/string.h"

static Value immortal(Runtime *home, Text text) {
    return string_make_immortal(home, string_from_text(home, text));
}

static void make_strings(Runtime *home, Image *image) {
    const Module *module = &image->module;
    image->strings = heap_allocate(&home->heap, (module->strings.count + 1) * sizeof(Value));
    for (uint32_t index = 0; index < module->strings.count; index++) {
        Text text = module_string(module, index);
        image->strings[index] = immortal(home, text);
        if (text_is(text, "SIGL") || text_is(text, "VALUE") || text_is(text, "SYMBOL")) {
            image->abilities |= MAY_READ_CALL_STATE;
        }
    }
}

static void find_lines(Runtime *home, Image *image) {
    Text source = vector_text(&image->module.source);
    for (const char *at = source.bytes; at < text_end(source);) {
        VECTOR_PUSH(&home->heap, &image->line_starts, (uint32_t)(at - source.bytes));
        const char *newline = memchr(at, '\n', (size_t)(text_end(source) - at));
        at = newline != NULL ? newline + 1 : text_end(source);
    }
}

Text image_line(const Image *image, size_t number) {
    Text source = vector_text(&image->module.source);
    const uint32_t *starts = image->line_starts.items;
    size_t end = number < image->line_starts.count ? starts[number] : source.length;
    Text line = text_between(source.bytes + starts[number - 1], source.bytes + end);
    line.length -= line.length > 0 && text_end(line)[-1] == '\n';
    line.length -= line.length > 0 && text_end(line)[-1] == '\r';
    return line;
}

static unsigned abilities_of(const Instruction *instruction) {
    switch (instruction->opcode) {
    case OP_INTERPRET:
        return MAY_DO_ANYTHING;
    case OP_RESERVED:
    case OP_CALL_VALUE:
        return MAY_READ_CALL_STATE;
    case OP_TRAP:
        if (instruction->mode == TRAP_CALL) {
            return MAY_TRAP_BY_CALL;
        }
        return instruction->a == CONDITION_NOVALUE || instruction->a == CONDITION_LOSTDIGITS
                   ? MAY_TRAP_READS
                   : 0;
    default:
        return 0;
    }
}

/* The position of the first clause from `position` that is not a label. */
static uint32_t past_labels(const Module *module, uint32_t position) {
    const Instruction *code = module->code.items;
    while (code[position].opcode == OP_CLAUSE && code[position].mode == CLAUSE_LABEL) {
        position += 2;
    }
    return position;
}

/* The names that come before any list or compound symbol are the same on every call. */
static void add_scope(Runtime *home, Image *image, Segment *segment, uint32_t header) {
    const Module *module = &image->module;
    Scope *scope = heap_allocate_zeroed(&home->heap, sizeof(Scope));
    OperandList items = module_list(module, module->code.items[header].a);
    uint32_t count = 0;
    for (; count < items.count && !(items.items[count] & OPERAND_MARK) &&
           symbol_kind(module_string(module, items.items[count])) != SYMBOL_COMPOUND;
         count++) {
        layout_bind(home, &scope->layout, image->strings[items.items[count]]);
    }
    scope->image = image;
    scope->exposed_count = (uint32_t)layout_count(&scope->layout);
    segment->header = header;
    segment->exposed_items = count;
    segment->scope = scope;
}

static void find_segments(Runtime *home, Image *image) {
    const Module *module = &image->module;
    Segment segment = {0};
    uint32_t body = 0;
    for (size_t index = 0; index < module->labels.count; index++) {
        Label label = module->labels.items[index];
        if (table_find(home, &image->labels, image->strings[label.name]) == NULL) {
            table_add(home, &image->labels, image->strings[label.name], index);
        }
        if (label.trace_only || label.position < body) {
            continue;
        }
        segment.end = label.position;
        VECTOR_PUSH(&home->heap, &image->segments, segment);
        segment = (Segment){.start = label.position};
        body = past_labels(module, label.position);
        if (module->code.items[body].opcode == OP_CLAUSE &&
            module->code.items[body + 1].opcode == OP_PROCEDURE) {
            add_scope(home, image, &segment, body + 1);
        }
    }
    segment.end = (uint32_t)module->code.count;
    VECTOR_PUSH(&home->heap, &image->segments, segment);
}

Image *image_create(Runtime *home, Module *module, Text name, Target target) {
    verify_module(&home->heap, module);
    Image *image = heap_allocate_zeroed(&home->heap, sizeof(Image));
    image->module = *module;
    *module = (Module){0};
    image->name = immortal(home, name);
    image->main.image = image;
    image->target = target;
    image->hash_seed = home->hash_seed;
    make_strings(home, image);
    find_lines(home, image);
    return image;
}

const Image *image_admit(Runtime *home, Module *module, Text name, Target target) {
    Image *image = image_create(home, module, name, target);
    for (size_t index = 0; index < image->module.code.count; index++) {
        image->abilities |= abilities_of(&image->module.code.items[index]);
    }
    find_segments(home, image);
    translate_image(home, image);
    return image;
}

const Label *image_label(Runtime *runtime, const Image *image, Value name) {
    Value index = table_get(runtime, &image->labels, name);
    return index != VALUE_NONE ? &image->module.labels.items[index] : NULL;
}

const Segment *image_segment_at(const Image *image, uint32_t position) {
    const Segment *first = image->segments.items;
    for (size_t count = image->segments.count; count > 1;) {
        size_t half = count / 2;
        first += first[half].start <= position ? half : 0;
        count -= half;
    }
    return first;
}
