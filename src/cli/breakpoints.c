/* Reading breakpoints, and finding their positions. */
#include "cli/breakpoints.h"

#include "admit/typed/names.h"
#include "value/string.h"

#include <stdlib.h>
#include <strings.h>

#define BREAKPOINT_NOWHERE UINT32_MAX

static bool is_named(Text text, const char *name) {
    return text.length == strlen(name) && strncasecmp(text.bytes, name, text.length) == 0;
}

static bool is_number(const char *word) {
    return *word != '\0' && word[strspn(word, "0123456789")] == '\0';
}

bool breakpoint_read(Breakpoint *breakpoint, const char *words) {
    char *copy = strdup(words);
    if (copy == NULL) {
        return false;
    }
    char *rest = copy + strcspn(copy, " \t");
    if (*rest != '\0') {
        *rest++ = '\0';
        rest += strspn(rest, " \t");
    }
    bool has_condition = strncasecmp(rest, "if", 2) == 0 && text_is_blank(rest[2]);
    char *colon = strrchr(copy, ':');
    *breakpoint =
        (Breakpoint){.words = copy, .place = copy, .condition = has_condition ? rest + 3 : NULL};
    if (colon != NULL) {
        *colon = '\0';
        breakpoint->file = copy;
        breakpoint->place = colon + 1;
    }
    const char *place = breakpoint->place;
    breakpoint->kind = is_number(place)
                           ? AT_LINE
                           : (place[0] == '*' && is_number(place + 1) ? AT_INSTRUCTION : AT_LABEL);
    if (place[0] == '\0' || (*rest != '\0' && !has_condition)) {
        free(copy);
        return false;
    }
    return true;
}

/* The name of a linked module is its file's path, and then its own in parentheses. */
static bool names_file(const char *file, Text path) {
    Text end = text_of(file);
    const char *member =
        path.length > 0 && text_end(path)[-1] == ')' ? memrchr(path.bytes, '(', path.length) : NULL;
    if (member != NULL && text_equal(end, text_between(member + 1, text_end(path) - 1))) {
        return true;
    }
    return end.length <= path.length &&
           text_equal(end, (Text){text_end(path) - end.length, end.length}) &&
           (end.length == path.length || text_end(path)[-1 - (ptrdiff_t)end.length] == '/');
}

/* The first clause on the line or after it. The repeats of a DO clause are not the first. */
static uint32_t position_of_line(const Module *module, unsigned long line) {
    for (uint32_t position = 0; position < module->code.count; position++) {
        const Instruction *instruction = &module->code.items[position];
        if (instruction->opcode == OP_CLAUSE && instruction->a >= line) {
            return position;
        }
    }
    return BREAKPOINT_NOWHERE;
}

/* Typed clauses come in any order. */
static uint32_t position_of_typed_line(const Outline *outline, unsigned long line) {
    const Instruction *code = outline->image->module.code.items;
    uint32_t best = BREAKPOINT_NOWHERE;
    for (uint32_t index = 0; index < outline->routine_count; index++) {
        const Routine *routine = &outline->routines[index];
        uint32_t end = names_is_glue(routine) ? routine->body : routine->end;
        for (uint32_t position = routine->body; position < end; position++) {
            if (code[position].opcode == OP_CLAUSE && code[position].a >= line &&
                (best == BREAKPOINT_NOWHERE || code[position].a < code[best].a)) {
                best = position;
            }
        }
    }
    return best;
}

/* A method's own name stands for it in every class. */
static bool names_routine(const char *name, const Routine *routine) {
    RoutineName buffer;
    Text plain = names_of_routine(routine, &buffer);
    const char *period = memrchr(plain.bytes, '.', plain.length);
    return is_named(plain, name) || is_named(names_full(routine), name) ||
           (period != NULL && is_named(text_between(period + 1, text_end(plain)), name));
}

static bool starts_routine(const char *name, Stretch stretch) {
    const Outline *outline = stretch.image->outline;
    const Routine *routine = outline_routine_at(outline, stretch.first);
    for (routine = routine != NULL ? routine : outline->routines;
         routine < outline->routines + outline->routine_count && routine->body <= stretch.last;
         routine++) {
        if (routine->body >= stretch.first && outline_has_code(routine) &&
            !names_is_glue(routine) && names_routine(name, routine)) {
            return true;
        }
    }
    return false;
}

static uint32_t position_of_label(const Module *module, const char *name) {
    for (size_t index = 0; index < module->labels.count; index++) {
        if (is_named(module_string(module, module->labels.items[index].name), name)) {
            return module->labels.items[index].position;
        }
    }
    return BREAKPOINT_NOWHERE;
}

static uint32_t find_position(const Breakpoint *breakpoint, const Image *image) {
    const Module *module = &image->module;
    if (breakpoint->kind == AT_LABEL) {
        return position_of_label(module, breakpoint->place);
    }
    unsigned long number =
        strtoul(breakpoint->place + (breakpoint->kind == AT_INSTRUCTION), NULL, 10);
    if (breakpoint->kind == AT_LINE) {
        return image->outline != NULL ? position_of_typed_line(image->outline, number)
                                      : position_of_line(module, number);
    }
    return number < module->code.count ? (uint32_t)number : BREAKPOINT_NOWHERE;
}

bool breakpoint_is_within(Breakpoint *breakpoint, Runtime *runtime, Stretch stretch,
                          const Image *program) {
    const Image *image = stretch.image;
    if (breakpoint->words == NULL || stretch.first > stretch.last) {
        return false;
    }
    if (image->outline != NULL && breakpoint->kind == AT_LABEL) {
        return starts_routine(breakpoint->place, stretch) &&
               (breakpoint->file == NULL ||
                names_file(breakpoint->file, TEXT(runtime, image->name)));
    }
    if (breakpoint->image != image) {
        bool is_its_file = breakpoint->file != NULL
                               ? names_file(breakpoint->file, TEXT(runtime, image->name))
                               : image == program;
        breakpoint->image = image;
        breakpoint->position = is_its_file ? find_position(breakpoint, image) : BREAKPOINT_NOWHERE;
    }
    return breakpoint->position >= stretch.first && breakpoint->position <= stretch.last;
}
