/* The profiler's slow path: sheets of tallies, samples of the stack, and adding it all up. */
#include "observe/tally.h"

#include "admit/typed/names.h"
#include "host/ticker.h"
#include "value/string.h"
#include "vm/walk.h"

enum {
    MOST_SHEETS = 1024,
    DEEPEST_SAMPLE = 200,    /* Procedures in it. */
    MOST_FRAMES_SEEN = 2000, /* In a deeper stack, the outer frames are left out. */
};

void tally_start(Tallies *tallies) {
    tallies->sampled_at = ticker_nanoseconds();
}

static size_t file_of(Tallies *tallies, Heap *heap, const Image *image) {
    Profile *profile = &tallies->profile;
    size_t index = 0;
    while (index < profile->files.count && profile->files.items[index].image != image) {
        index++;
    }
    if (index == profile->files.count) {
        /* The lines are followed by a count for each canonical position. */
        size_t size = (image->line_starts.count + 1) * sizeof(Measure) +
                      image->module.code.count * sizeof(uint64_t);
        VECTOR_PUSH(heap, &profile->files, (ProfileFile){image, heap_allocate_zeroed(heap, size)});
    }
    return index;
}

static uint64_t *position_counts(ProfileFile file) {
    return (uint64_t *)(file.lines + file.image->line_starts.count + 1);
}

/* What is on no line, such as the end of an empty program, goes to a spare one after the last. */
static Measure *line_at(ProfileFile file, size_t line) {
    return &file.lines[size_min(line - 1, file.image->line_starts.count)];
}

#define NO_PROCEDURE SIZE_MAX

/* A short name is spelt into a buffer that lasts as long as the profile. */
static ProfileProcedure file_as_procedure(Runtime *runtime, const Image *image) {
    Text path =
        string_text(runtime, image->name, heap_allocate(&runtime->heap, sizeof(TextBuffer)));
    const char *slash = memrchr(path.bytes, '/', path.length);
    return (ProfileProcedure){image, slash != NULL ? text_between(slash + 1, text_end(path)) : path,
                              1};
}

/* `start` is the position of a typed routine or of a label's clause. */
static ProfileProcedure describe(Runtime *runtime, const Image *image, uint32_t start) {
    const Instruction *first = &image->module.code.items[start];
    if (image->outline == NULL) {
        return (ProfileProcedure){image, module_string(&image->module, first[1].a), first->a};
    }
    Bytes name = {0};
    vector_append_text(&runtime->heap, &name,
                       names_plain(module_string(&image->module, first->a), &(RoutineName){{0}}));
    return (ProfileProcedure){image, vector_text(&name), names_line(image, start)};
}

/* The gate of a typed program stands for its file. Other glue is part of whatever called it. */
static size_t procedure_of(Tallies *tallies, Runtime *runtime, const Image *image,
                           uint32_t position) {
    const Segment *segment = image->outline == NULL ? image_segment_at(image, position) : NULL;
    const Routine *routine = segment == NULL ? outline_routine_at(image->outline, position) : NULL;
    bool is_file = segment != NULL ? segment == image->segments.items
                                   : routine == NULL || routine->scope == &image->main;
    if (!is_file && routine != NULL && names_is_glue(routine)) {
        return NO_PROCEDURE;
    }
    uint32_t start = is_file ? 0 : (segment != NULL ? segment->start : routine->header);
    Value key =
        is_file ? VALUE_FROM_POINTER(image) : VALUE_FROM_POINTER(&image->module.code.items[start]);
    const Value *known = table_find(runtime, &tallies->procedures, key);
    if (known != NULL) {
        return *known;
    }
    ProfileProcedure procedure =
        is_file ? file_as_procedure(runtime, image) : describe(runtime, image, start);
    VECTOR_PUSH(&runtime->heap, &tallies->profile.procedures, procedure);
    return *table_add(runtime, &tallies->procedures, key, tallies->profile.procedures.count - 1);
}

/* Sheets */

static size_t sheet_size(size_t count) {
    return sizeof(Sheet) + count * (sizeof(Tally) + sizeof(uint32_t) + sizeof(uint16_t));
}

static void add_to_lines(Tallies *tallies, Runtime *runtime, const Sheet *sheet, size_t index,
                         uint64_t count) {
    ProfileFile file = tallies->profile.files.items[sheet->file];
    const Tally *tally = &sheet->tallies[index];
    uint32_t position = sheet->positions[index];
    if ((index == 0 || sheet->positions[index - 1] != position) &&
        file.image->module.code.items[position].opcode != OP_END) {
        position_counts(file)[position] += count;
    }
    if (tally->nanoseconds > 0) {
        line_at(file, names_line(file.image, position))->nanoseconds += tally->nanoseconds;
    }
    size_t procedure =
        tally->calls > 0 ? procedure_of(tallies, runtime, file.image, position) : NO_PROCEDURE;
    if (procedure != NO_PROCEDURE) {
        tallies->profile.procedures.items[procedure].self.count += tally->calls;
    }
}

static void add_up(Tallies *tallies, Runtime *runtime, const Sheet *sheet) {
    Profile *profile = &tallies->profile;
    uint64_t count = 0;
    for (size_t index = 0; index < sheet->count; count -= sheet->tallies[index++].departures) {
        Tally tally = sheet->tallies[index];
        count += tally.arrivals;
        uint16_t action = sheet->actions[index];
        profile->actions[action].count += count;
        profile->actions[action].nanoseconds += tally.nanoseconds;
        profile->transitions[TRANSITION_NEXT] += count - tally.departures;
        profile->transitions[TRANSITION_BRANCH] += tally.departures;
        profile->transitions[TRANSITION_CALL] += tally.calls;
        if (index + 1 < sheet->count) {
            profile->pairs[action][sheet->actions[index + 1]] += count - tally.departures;
        }
        if (!sheet->is_interpreted) {
            add_to_lines(tallies, runtime, sheet, index, count);
        }
    }
}

static void add_up_all(Tallies *tallies, Runtime *runtime) {
    for (size_t index = 0; index < tallies->sheets.size; index++) {
        if (tallies->sheets.entries[index].value != VALUE_NONE) {
            Sheet *sheet = VALUE_POINTER(tallies->sheets.entries[index].value);
            add_up(tallies, runtime, sheet);
            heap_free(&runtime->heap, sheet, sheet_size(sheet->count));
        }
    }
    table_destroy(runtime, &tallies->sheets);
    tallies->sheet = NULL;
    tallies->recent_count = 0;
    tallies->size = 0;
}

static Sheet *sheet_for(Tallies *tallies, Runtime *runtime, Place place) {
    Value key = place.late != NULL ? 0 - place.late->serial : VALUE_FROM_POINTER(place.image);
    const Value *known = table_find(runtime, &tallies->sheets, key);
    if (known != NULL) {
        return VALUE_POINTER(*known);
    }
    const Code *code = late_code(place);
    if (tallies->sheets.count > 0 &&
        tallies->sheets.count >= MOST_SHEETS + tallies->profile.files.items[0].image->code.count) {
        add_up_all(tallies, runtime);
    }
    Sheet *sheet = heap_allocate_zeroed(&runtime->heap, sheet_size(code->count));
    sheet->count = code->count;
    sheet->is_interpreted = late_is_interpreted(place);
    sheet->file = file_of(tallies, &runtime->heap, place.image);
    sheet->positions =
        memcpy(sheet->tallies + code->count, code->positions, code->count * sizeof(uint32_t));
    sheet->actions =
        memcpy(sheet->positions + code->count, code->actions, code->count * sizeof(uint16_t));
    table_add(runtime, &tallies->sheets, key, VALUE_FROM_POINTER(sheet));
    return sheet;
}

/* Samples */

static size_t call_under(Tallies *tallies, Runtime *runtime, size_t parent, size_t procedure) {
    Value key = (parent + 1) << 30 | procedure;
    const Value *known = table_find(runtime, &tallies->calls, key);
    if (known != NULL) {
        return *known;
    }
    VECTOR_PUSH(&runtime->heap, &tallies->profile.calls, (ProfileCall){parent, procedure});
    return *table_add(runtime, &tallies->calls, key, tallies->profile.calls.count - 1);
}

/* Innermost first. */
static size_t list_procedures(Tallies *tallies, Instance *instance, const Op *pc,
                              size_t *procedures) {
    Walk walk = walk_start(instance);
    walk.pc = pc;
    size_t count = 0;
    for (size_t seen = 0; pc != NULL && seen < MOST_FRAMES_SEEN && count < DEEPEST_SAMPLE; seen++) {
        Place place = walk_place(&walk);
        size_t procedure =
            late_is_interpreted(place)
                ? NO_PROCEDURE
                : procedure_of(tallies, &instance->runtime, place.image, late_position(place));
        if (procedure != NO_PROCEDURE && (count == 0 || procedure != procedures[count - 1])) {
            procedures[count++] = procedure;
        }
        pc = walk_outward(&walk) ? walk.pc : NULL;
    }
    return count;
}

static void sample_stack(Tallies *tallies, Instance *instance, const Op *pc, uint64_t elapsed) {
    size_t procedures[DEEPEST_SAMPLE];
    size_t count = list_procedures(tallies, instance, pc, procedures);
    size_t call = PROFILE_ROOT;
    for (size_t index = count; index-- > 0;) {
        call = call_under(tallies, &instance->runtime, call, procedures[index]);
        tallies->profile.calls.items[call].total_nanoseconds += elapsed;
        size_t inner = 0;
        while (procedures[inner] != procedures[index]) {
            inner++;
        }
        tallies->profile.procedures.items[procedures[index]].total_nanoseconds +=
            inner == index ? elapsed : 0;
    }
    if (count > 0) {
        tallies->profile.calls.items[call].self_nanoseconds += elapsed;
        tallies->profile.procedures.items[procedures[0]].self.nanoseconds += elapsed;
    }
}

/* The time of interpreted text goes to the line of its INTERPRET. */
void tally_sample(Tallies *tallies, Instance *instance, const Op *last, const Op *pc) {
    int64_t now = ticker_nanoseconds();
    uint64_t elapsed = (uint64_t)(now - tallies->sampled_at);
    instance->wants_sample = false;
    tallies->sampled_at = now;
    tallies->profile.nanoseconds += elapsed;
    if (tally_is_current(tallies, last)) {
        tally_of(tallies, last)->nanoseconds += elapsed;
    }
    instance->pc = pc;
    if (tallies->sheet->is_interpreted) {
        size_t file = file_of(tallies, &instance->runtime.heap, frames_scope(instance)->image);
        line_at(tallies->profile.files.items[file], late_current_line(instance))->nanoseconds +=
            elapsed;
    }
    sample_stack(tallies, instance, pc, elapsed);
}

static RecentSheet sheet_at(Tallies *tallies, Instance *instance, const Op *op) {
    for (size_t index = 0; index < size_min(tallies->recent_count, TALLY_RECENT); index++) {
        if (code_contains(tallies->recent[index].code, op)) {
            return tallies->recent[index];
        }
    }
    Place place = late_place(instance, instance->frame, instance->registers, op);
    RecentSheet found = {late_code(place), sheet_for(tallies, &instance->runtime, place)};
    if (place.image->outline != NULL) {
        tallies->recent[tallies->recent_count++ % TALLY_RECENT] = found;
    }
    return found;
}

void tally_move_to(Tallies *tallies, Instance *instance, const Op *op) {
    instance->pc = op;
    RecentSheet found = sheet_at(tallies, instance, op);
    tallies->sheet = found.sheet;
    tallies->start = (uintptr_t)found.code->ops;
    tallies->size = found.code->count * sizeof(Op);
    tallies->distance = (uintptr_t)tallies->sheet->tallies - tallies->start;
}

static void count_lines(ProfileFile file) {
    const Module *module = &file.image->module;
    Measure *line = line_at(file, 0);
    for (size_t position = 0; position < module->code.count; position++) {
        const Instruction *instruction = &module->code.items[position];
        if (instruction->opcode == OP_CLAUSE || instruction->opcode == OP_ROUTINE) {
            line = line_at(file, names_line(file.image, (uint32_t)position));
        }
        line->count = size_max(line->count, position_counts(file)[position]);
    }
}

/* The heading of a typed routine may have no code, but it is passed at each call. */
static void count_heading(Tallies *tallies, Runtime *runtime, ProfileProcedure procedure) {
    const Outline *outline = procedure.image->outline;
    if (outline != NULL && procedure.line > 1) {
        size_t file = file_of(tallies, &runtime->heap, procedure.image);
        Measure *line = line_at(tallies->profile.files.items[file], procedure.line);
        line->count = size_max(line->count, procedure.self.count);
    }
}

void tally_finish(Tallies *tallies, Instance *instance) {
    tally_sample(tallies, instance, instance->ended_at, instance->ended_at);
    instance->pc = NULL;
    add_up_all(tallies, &instance->runtime);
    uint64_t *transitions = tallies->profile.transitions;
    transitions[TRANSITION_BRANCH] -= tallies->other_departures + transitions[TRANSITION_RETURN];
    transitions[TRANSITION_CALL] -=
        transitions[TRANSITION_ENTRY] + transitions[TRANSITION_INTERRUPT];
    for (size_t index = 0; index < tallies->profile.files.count; index++) {
        count_lines(tallies->profile.files.items[index]);
    }
    for (size_t index = 0; index < tallies->profile.procedures.count; index++) {
        count_heading(tallies, &instance->runtime, tallies->profile.procedures.items[index]);
    }
}
