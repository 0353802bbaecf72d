/* Reading the names that the compiler gives to routines. */
#include "admit/typed/names.h"

Text names_plain(Text full_name, RoutineName *buffer) {
    const char *space = memmem(full_name.bytes, full_name.length, "..", 2);
    Text name = space != NULL ? text_between(space + 2, text_end(full_name)) : full_name;
    name.length = size_min(name.length, sizeof buffer->bytes);
    for (size_t index = 0; index < name.length; index++) {
        buffer->bytes[index] = (char)(name.bytes[index] == ':' ? '.' : name.bytes[index]);
    }
    return (Text){buffer->bytes, name.length};
}

static Text name_at(const Routine *routine, uint32_t position) {
    const Module *module = &routine->outline->image->module;
    return module_string(module, module->code.items[position].a);
}

Text names_full(const Routine *routine) {
    return name_at(routine, routine->header);
}

bool names_is_glue(const Routine *routine) {
    Text name = names_full(routine);
    return routine->kind >= ROUTINE_HANDLER ||
           (routine->owner != NULL && memchr(name.bytes, ':', name.length) != NULL);
}

Text names_of_register(const Routine *routine, uint32_t index) {
    return name_at(routine, routine->header + 1 + index);
}

uint32_t names_line(const Image *image, uint32_t position) {
    const Instruction *clause = module_clause(&image->module, position);
    if (clause != NULL || image->outline == NULL) {
        return clause != NULL ? clause->a : 0;
    }
    uint32_t offset = image->module.code.items[position].offset;
    size_t low = 0;
    for (size_t high = image->line_starts.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (image->line_starts.items[middle] <= offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (uint32_t)low;
}
