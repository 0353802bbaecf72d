/* The text of error reports. */
#include "vm/report.h"

#include "base/symbol.h"
#include "base/utf8.h"
#include "compile/typed/typed.h"
#include "vm/options.h"
#include "vm/typed/stack.h"
#include "vm/variables.h"
#include "vm/walk.h"

#include <stdio.h>

enum {
    EXCERPT_REACH = 100, /* Bytes of a source line on each side of the caret. */
    SYMBOL_LIMIT = 250,
    INNERMOST_CALLS = 12,
    OUTERMOST_CALLS = 4,
};

static void put(Report *report, Text text) {
    text.length = size_min(text.length, REPORT_LIMIT - report->length);
    text_copy(report->bytes + report->length, text);
    report->length += text.length;
}

/* Each % in `pattern` stands for the next of the texts. */
static void put_filled(Report *report, const char *pattern, const Text *texts, size_t count) {
    for (const char *mark; count > 0 && (mark = strchr(pattern, '%')) != NULL; count--) {
        put(report, text_between(pattern, mark));
        put(report, *texts++);
        pattern = mark + 1;
    }
    put(report, text_of(pattern));
}

#define PUT(report, pattern, ...)                                \
    put_filled((report), (pattern), (const Text[]){__VA_ARGS__}, \
               COUNT_OF(((const Text[]){__VA_ARGS__})))

Text report_number(ErrorCode code, ReportNumber *number) {
    (void)snprintf(number->bytes, sizeof number->bytes, ERROR_MINOR(code) != 0 ? "%u.%u" : "%u",
                   ERROR_MAJOR(code), ERROR_MINOR(code));
    return text_of(number->bytes);
}

Text report_message(const Instance *instance, char buffer[FAULT_MESSAGE_LIMIT]) {
    Place place = late_current_place(instance);
    Text builtin = place.instruction->opcode == OP_CALL || place.instruction->opcode == OP_PRIMITIVE
                       ? module_string(place.module, place.instruction->b)
                       : text_of(signatures[instance->named_builtin].name);
    builtin.length = size_min(builtin.length, sizeof signatures[0].name);
    return fault_message(&instance->runtime.fault, builtin, buffer);
}

/* `line` and `column` are zero if there is none. */
static void put_heading(Report *report, const Fault *fault, Text message, Text name, size_t line,
                        size_t column) {
    unsigned major = ERROR_MAJOR(fault->code);
    report->line = line;
    PUT(report, "Error % running \"%\"", TEXT_OF_INTEGER(major), name);
    if (line > 0) {
        PUT(report, ", line %", TEXT_OF_INTEGER((int64_t)line));
    }
    if (column > 0) {
        PUT(report, ", column %", TEXT_OF_INTEGER((int64_t)column));
    }
    PUT(report, ": %\n", text_of(error_text(ERROR(major, 0))));
    if (ERROR_MINOR(fault->code) != 0) {
        PUT(report, "Error %: %\n", report_number(fault->code, &(ReportNumber){{0}}), message);
    }
}

/* Source lines */

static size_t line_at(const Module *module, size_t offset) {
    size_t line = 1;
    for (size_t index = 0; index < offset; index++) {
        line += module->source.items[index] == '\n';
    }
    return line;
}

/* The line around `offset`, or as much of it as is near. */
static Text excerpt(const Module *module, size_t offset) {
    Text source = vector_text(&module->source);
    const char *at = source.bytes + offset;
    const char *start = at;
    const char *end = at;
    while (start > source.bytes && start[-1] != '\n' &&
           (at - start < EXCERPT_REACH ||
            (utf8_is_continuation(*start) && at - start < EXCERPT_REACH + 3))) {
        start--;
    }
    while (end < text_end(source) && *end != '\n' && *end != '\r' &&
           (end - at < EXCERPT_REACH ||
            (utf8_is_continuation(*end) && end - at < EXCERPT_REACH + 3))) {
        end++;
    }
    while (start < at && text_is_blank(*start)) {
        start++;
    }
    return text_between(start, end);
}

static void put_margin(Report *report, Text label) {
    const char blanks[] = "      ";
    put(report, (Text){blanks, sizeof blanks - 1 - size_min(label.length, sizeof blanks - 1)});
    PUT(report, "% | ", label);
}

/* Interpreted text has no line number of its own. */
static void put_source(Report *report, const Module *module, size_t offset, bool is_interpreted) {
    Text line = excerpt(module, offset);
    put_margin(report, is_interpreted ? text_of("text")
                                      : TEXT_OF_INTEGER((int64_t)line_at(module, offset)));
    PUT(report, "%\n", line);
    put_margin(report, text_of(""));
    for (const char *at = line.bytes; at < vector_text(&module->source).bytes + offset; at++) {
        put(report, (Text){*at == '\t' ? "\t" : " ", !utf8_is_continuation(*at)});
    }
    put(report, text_of("^\n"));
}

static void put_advice(Report *report, const Fault *fault) {
    if (fault->advice != NULL) {
        PUT(report, "%\n", text_of(fault->advice));
    }
}

Text report_rejection(Report *report, const Fault *fault, Text name, const Module *module) {
    char buffer[FAULT_MESSAGE_LIMIT];
    bool has_place = fault->source_offset != FAULT_NO_OFFSET;
    report->length = 0;
    put_heading(
        report, fault, fault_message(fault, text_of(""), buffer), typed_rejected_file(fault, name),
        has_place ? line_at(module, fault->source_offset) : 0,
        has_place && fault->code == ERROR(92, 1) ? module_column(module, fault->source_offset) : 0);
    if (has_place) {
        put_source(report, module, fault->source_offset, false);
    }
    put_advice(report, fault);
    return (Text){report->bytes, report->length};
}

/* The offending variable */

/* Whether the load gave the value that the error is about, and if so says so. */
static bool put_culprit(Report *report, Instance *instance, const Module *module,
                        const Instruction *load, const Text *offending) {
    Runtime *runtime = &instance->runtime;
    Text source = vector_text(&module->source);
    Text written = text_between(source.bytes + load->offset, text_end(source));
    char symbol[SYMBOL_LIMIT];
    written.length = size_min(symbol_length(written), sizeof symbol);
    for (size_t index = 0; index < written.length; index++) {
        symbol[index] = text_upper(written.bytes[index]);
    }
    Text name = {symbol, written.length};
    if (symbol_kind(name) < SYMBOL_SIMPLE) {
        return false;
    }
    Value value = variables_get(instance, name);
    Value derived = variables_derived_name(instance, name);
    TextBuffer buffer;
    Text text = string_text(runtime, value != VALUE_NONE ? value : derived, &buffer);
    bool is_long = text.length > FAULT_INSERT_LIMIT;
    text.length = size_min(text.length, FAULT_INSERT_LIMIT);
    bool matches = offending == NULL || text_equal(text, *offending);
    if (matches) {
        TextBuffer name_buffer;
        name = string_text(runtime, derived, &name_buffer);
        name.length = size_min(name.length, SYMBOL_LIMIT);
        PUT(report,
            value == VALUE_NONE ? "% has no value\n"
                                : (is_long ? "% is \"%...\"\n" : "% is \"%\"\n"),
            name, text);
    }
    value_release(runtime, derived);
    return matches;
}

static void put_variable(Report *report, Instance *instance, Place place) {
    const Fault *fault = &instance->runtime.fault;
    unsigned major = ERROR_MAJOR(fault->code);
    bool is_zero_divisor = fault->code == ERROR(42, 3);
    if (!is_zero_divisor && (fault->insert_count == 0 || major <= 11)) {
        return;
    }
    Text offending = fault_insert(fault, major == 40 ? fault->insert_count - 1 : 0);
    for (const Instruction *load = place.instruction;
         load-- > place.module->code.items && opcodes_have_result(load->opcode, load->a);) {
        bool is_load = load->opcode >= OP_VARIABLE && load->opcode <= OP_ELEMENT;
        if ((is_load && put_culprit(report, instance, place.module, load,
                                    is_zero_divisor ? NULL : &offending)) ||
            is_zero_divisor) {
            return;
        }
    }
}

/* The chain of calls */

static void put_call(Report *report, Runtime *runtime, Place place, const Image *innermost) {
    const Instruction *clause = late_clause(place);
    if (clause == NULL) {
        return;
    }
    if (late_is_interpreted(place)) {
        put(report, text_of("  from interpreted text"));
    } else {
        PUT(report, "  from line %", TEXT_OF_INTEGER(clause->a));
    }
    if (place.image != innermost) {
        PUT(report, " of \"%\"", TEXT(runtime, place.image->name));
    }
    PUT(report, ": %\n", excerpt(place.module, place.instruction->offset));
}

/* What lies under these frames is not their caller. */
static bool is_outermost(const Walk *walk) {
    return (walk->frame->flags & (FRAME_PROMPT | FRAME_CALLED)) &&
           (walk->typed == NULL || stack_header(walk->typed)->site == NULL);
}

static bool find_caller(Walk *walk) {
    while (!is_outermost(walk) && walk_outward(walk)) {
        if (!walk_is_hidden(walk)) {
            return true;
        }
    }
    return false;
}

static void put_chain(Report *report, Instance *instance, Walk walk, const Image *innermost) {
    size_t count = 0;
    for (Walk ahead = walk; find_caller(&ahead);) {
        count++;
    }
    for (size_t index = 0; index < count && find_caller(&walk); index++) {
        if (index < INNERMOST_CALLS || index + OUTERMOST_CALLS >= count) {
            put_call(report, &instance->runtime, walk_place(&walk), innermost);
        } else if (index == INNERMOST_CALLS) {
            PUT(report, "  ... % more\n",
                TEXT_OF_INTEGER((int64_t)(count - INNERMOST_CALLS - OUTERMOST_CALLS)));
        }
    }
}

void report_compose(Report *report, Instance *instance) {
    Runtime *runtime = &instance->runtime;
    const Fault *fault = &runtime->fault;
    Walk walk = walk_start(instance);
    walk_past_library(&walk);
    Place place = walk_place(&walk);
    const Image *innermost = place.image;
    bool is_rejection = fault->source_offset != FAULT_NO_OFFSET;
    report->length = report->line = 0;
    if (is_rejection && instance->rejected_name != VALUE_NONE) {
        report_rejection(report, fault, TEXT(runtime, instance->rejected_name),
                         &instance->rejected);
        innermost = NULL;
    } else {
        char buffer[FAULT_MESSAGE_LIMIT];
        put_heading(report, fault, report_message(instance, buffer),
                    TEXT(runtime, place.image->name),
                    walk.typed != NULL ? line_at(place.module, place.instruction->offset)
                                       : late_current_line(instance),
                    0);
        if (is_rejection) {
            put_source(report, &instance->rejected, fault->source_offset, true);
        } else {
            put_source(report, place.module, place.instruction->offset, late_is_interpreted(place));
            put_variable(report, instance, place);
        }
        if (fault->advice == heap_at_limit) {
            PUT(report, "The memory limit is % bytes.\n",
                TEXT_OF_INTEGER((int64_t)instance->options.memory_limit));
        } else {
            put_advice(report, fault);
        }
    }
    if (is_rejection && frames_depth(instance) != instance->entry_depth) {
        put_call(report, runtime, place, innermost);
    }
    if (frames_depth(instance) != instance->entry_depth) {
        put_chain(report, instance, walk, innermost);
    }
}

void report_error(Instance *instance) {
    Report report;
    report_compose(&report, instance);
    options_report(instance, (Text){report.bytes, report.length});
}

void report_sentence(Report *report, ErrorCode code, Text sentence) {
    report->length = report->line = 0;
    PUT(report, "Error %: %\n", report_number(code, &(ReportNumber){{0}}), sentence);
}

Text report_backtrace(Report *report, Instance *instance, const Walk *walk) {
    report->length = 0;
    put_chain(report, instance, *walk, walk_place(walk).image);
    return (Text){report->bytes, report->length};
}
