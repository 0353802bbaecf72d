/* The linter's entry, and the look-ups that its parts share. */
#include "lint/lint.h"

#include "lint/lint_routines.h"
#include "lint/lint_variables.h"

#include <stdlib.h>

Text lint_written(const Linter *linter, uint32_t string, uint32_t offset) {
    Text source = vector_text(&linter->module->source);
    Text name = module_string(linter->module, string);
    for (size_t index = 0; index < name.length; index++) {
        if (offset + index >= source.length ||
            text_upper(source.bytes[offset + index]) != name.bytes[index]) {
            return name;
        }
    }
    return (Text){source.bytes + offset, name.length};
}

const Label *lint_target(const Linter *linter, const Instruction *instruction) {
    if (instruction->opcode == OP_CALL && instruction->mode != 0) {
        return NULL;
    }
    uint32_t name = instruction->opcode == OP_SIGNAL ? instruction->a : instruction->b;
    return image_label(linter->runtime, linter->image, linter->image->strings[name]);
}

Builtin lint_builtin(const Linter *linter, const Instruction *call) {
    return lint_target(linter, call) != NULL
               ? BUILTIN_COUNT
               : signatures_find(module_string(linter->module, call->b));
}

static int compare_places(const void *first, const void *second) {
    const Warning *a = first;
    const Warning *b = second;
    return a->offset != b->offset ? (a->offset > b->offset) - (a->offset < b->offset)
                                  : (int)a->kind - (int)b->kind;
}

Warnings lint_image(Runtime *runtime, Host *host, const Image *image) {
    Linter linter = {runtime, host, image, &image->module};
    lint_routines(&linter);
    lint_variables(&linter);
    if (linter.warnings.count > 1) {
        qsort(linter.warnings.items, linter.warnings.count, sizeof(Warning), compare_places);
    }
    return linter.warnings;
}
