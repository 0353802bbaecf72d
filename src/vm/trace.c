/* Choosing, formatting and pausing after trace lines. */
#include "vm/trace.h"

#include "value/number.h"
#include "vm/calls.h"
#include "vm/late.h"
#include "vm/options.h"
#include "vm/overrides.h"

static bool is_one_of(char letter, const char *letters) {
    while (*letters != '\0' && *letters != letter) {
        letters++;
    }
    return *letters != '\0';
}

static size_t count_question_marks(Text setting) {
    size_t count = 0;
    while (count < setting.length && setting.bytes[count] == '?') {
        count++;
    }
    return count;
}

bool trace_is_setting(Text setting) {
    size_t marks = count_question_marks(setting);
    return marks == setting.length || is_one_of(text_upper(setting.bytes[marks]), "ACEFILNOR");
}

bool trace_change(Instance *instance, Text setting) {
    if (!trace_is_setting(setting)) {
        return false;
    }
    size_t marks = count_question_marks(setting);
    bool interactive = setting.length > 0 && instance->settings.modes.interactive != marks % 2;
    char letter = setting.length > 0 ? instance->settings.modes.trace : 'N';
    letter = marks < setting.length ? text_upper(setting.bytes[marks]) : letter;
    interactive &= letter != 'O';
    instance->tracer.ends_pause = true;
    if (letter != instance->settings.modes.trace ||
        interactive != instance->settings.modes.interactive) {
        Settings *settings = settings_change(instance);
        instance->tracer.last_line = instance->is_traced ? instance->tracer.last_line : 0;
        instance->tracer.has_prompted &= settings->modes.interactive;
        settings->modes.trace = letter;
        settings->modes.interactive = interactive;
        settings_apply(instance);
    }
    return true;
}

void trace_instruction(Instance *instance, Value setting) {
    Runtime *runtime = &instance->runtime;
    Tracer *tracer = &instance->tracer;
    if (instance->settings.modes.interactive && !tracer->at_pause) {
        return;
    }
    setting = setting != VALUE_NONE ? setting : VALUE_EMPTY;
    if (number_of(runtime, setting) != VALUE_NONE) {
        int64_t count = 0;
        if (!number_to_whole(runtime, setting, false, &count)) {
            FAULT_RAISE(&runtime->fault, ERROR(26, 7), TEXT(runtime, setting));
        }
        *(count >= 0 ? &tracer->pauses_to_skip : &tracer->clauses_to_skip) =
            count >= 0 ? count : -count;
        tracer->ends_pause = true;
    } else if (!trace_change(instance, TEXT(runtime, setting))) {
        FAULT_RAISE(&runtime->fault, ERROR(24, 1), TEXT(runtime, setting));
    }
}

/* Output */

typedef struct {
    Heap *heap;
    Bytes bytes;
} Line;

static void put(Line *line, Text text) {
    vector_append_text(line->heap, &line->bytes, text);
}

/* The number is left out if the line before had the same. */
static Line begin_line(Instance *instance, uint32_t number, Text tag) {
    Line line = {.heap = &instance->runtime.heap};
    size_t width = (size_t)text_count_digits(frames_scope(instance)->image->line_starts.count);
    TextBuffer buffer;
    Text digits =
        number != instance->tracer.last_line ? text_of_integer(number, &buffer) : text_of("");
    instance->tracer.last_line = number;
    for (; width > digits.length; width--) {
        put(&line, text_of(" "));
    }
    put(&line, digits);
    put(&line, text_of(" "));
    put(&line, tag);
    put(&line, text_of(" "));
    return line;
}

static void end_line(Instance *instance, Line *line) {
    put(line, text_of("\n"));
    options_report(instance, vector_text(&line->bytes));
    VECTOR_FREE(line->heap, &line->bytes);
}

static void show_quoted(Instance *instance, uint32_t number, Text tag, const char *before,
                        Text text) {
    Line line = begin_line(instance, number, tag);
    put(&line, text_of(before));
    put(&line, text);
    put(&line, text_of("\""));
    end_line(instance, &line);
}

/* Each line of the clause keeps its columns, with other clauses blanked out. */
static void show_source(Instance *instance) {
    Place place = late_current_place(instance);
    const Instruction *clause = late_clause(place);
    const char *source = vector_text(&place.module->source).bytes;
    const char *at = source + clause->offset;
    const char *end = source + clause->b;
    const char *margin = at;
    while (margin > source && margin[-1] != '\n') {
        margin--;
    }
    uint32_t number = late_current_line(instance);
    for (const char *tag = "*-*";; tag = "*,*", number += !late_is_interpreted(place)) {
        Line line = begin_line(instance, number, text_of(tag));
        for (; margin < at; margin++) {
            put(&line, text_of(*margin == '\t' ? "\t" : " "));
        }
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        Text text = text_between(at, newline != NULL ? newline : end);
        text.length -= text.length > 0 && text_end(text)[-1] == '\r';
        put(&line, text);
        end_line(instance, &line);
        if (newline == NULL || newline + 1 == end) {
            return;
        }
        margin = at = newline + 1;
    }
}

static bool shows_clause(const Instance *instance, const Instruction *clause) {
    char letter = instance->settings.modes.trace;
    return is_one_of(letter, "AIR") || (letter == 'L' && clause->mode == CLAUSE_LABEL);
}

void trace_clause(Instance *instance) {
    Tracer *tracer = &instance->tracer;
    tracer->is_skipping = false;
    tracer->has_shown = false;
    tracer->read_unset = false;
    if (shows_clause(instance, late_current_place(instance).instruction)) {
        tracer->is_skipping = tracer->clauses_to_skip > 0;
        tracer->clauses_to_skip -= tracer->is_skipping;
        tracer->has_shown = !tracer->is_skipping;
    }
    if (tracer->has_shown) {
        show_source(instance);
    }
}

void trace_value(Instance *instance, TraceTag tag, Text text) {
    char letter = instance->settings.modes.trace;
    tag = tag == TAG_VARIABLE && instance->tracer.read_unset ? TAG_LITERAL : tag;
    instance->tracer.read_unset = false;
    bool is_result = tag == TAG_RESULT || tag == TAG_ASSIGNED || tag == TAG_PLACEHOLDER;
    if (letter != (is_result ? 'R' : 'I') || instance->tracer.is_skipping) {
        return;
    }
    show_quoted(instance, late_current_line(instance), (Text){(char[]){'>', (char)tag, '>'}, 3},
                "  \"", text);
}

static void show_command(Instance *instance, Value command, bool with_source) {
    if (with_source) {
        instance->tracer.last_line = instance->is_traced ? instance->tracer.last_line : 0;
        show_source(instance);
    }
    instance->tracer.has_shown = true;
    show_quoted(instance, late_current_line(instance), text_of(">>>"), "  \"",
                TEXT(&instance->runtime, command));
}

void trace_command(Instance *instance, Value command) {
    char letter = instance->settings.modes.trace;
    if (is_one_of(letter, "ACIR") && !instance->tracer.at_pause && !instance->tracer.is_skipping) {
        show_command(instance, command, letter == 'C');
    }
}

void trace_command_outcome(Instance *instance, Value command, CommandOutcome outcome, Value code) {
    char letter = instance->settings.modes.trace;
    if (letter == 'O' || letter == 'L' || (outcome == COMMAND_ERROR && is_one_of(letter, "FN"))) {
        return;
    }
    if (is_one_of(letter, "EFN") && !instance->tracer.at_pause) {
        show_command(instance, command, true);
    }
    show_quoted(instance, late_current_line(instance), text_of("+++"), "RC \"",
                TEXT(&instance->runtime, code));
}

/* Pauses */

static bool should_pause(Instance *instance) {
    Tracer *tracer = &instance->tracer;
    if (!instance->settings.modes.interactive || !tracer->has_shown) {
        return false;
    }
    if (tracer->pauses_to_skip > 0) {
        tracer->pauses_to_skip--;
        return false;
    }
    if (!tracer->has_prompted) {
        tracer->has_prompted = true;
        Line line = begin_line(instance, tracer->last_line, text_of("+++"));
        put(&line, text_of(error_text(ERROR(0, 3))));
        end_line(instance, &line);
    }
    return true;
}

void trace_pause(Instance *instance) {
    Runtime *runtime = &instance->runtime;
    Value input = VALUE_EMPTY;
    if (should_pause(instance) &&
        !overrides_offer(instance, STRING_SHORT("PAUSE"), NULL, 0, &input)) {
        host_read_line(instance->host, &input);
    }
    Text text = template_take(runtime, &instance->template, input);
    if (text.length == 0) {
        instance->pc++;
    } else if (text_is(text, "=")) {
        Place place = late_current_place(instance);
        instance->pc = code_at(&place.late->code, late_position(place));
    } else {
        instance->tracer.at_pause = true;
        instance->tracer.ends_pause = false;
        settings_apply(instance);
        calls_interpret(instance, input, FRAME_PAUSE);
    }
}
