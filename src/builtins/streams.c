/* CHARIN, CHAROUT, CHARS, LINEIN, LINEOUT, LINES and QUALIFY. Each of the first six tries
 * the stream's buffer, and leaves everything else to a function of its own. */
#include "builtins/streams.h"

#include "builtins/argument.h"
#include "host/file.h"
#include "host/position.h"
#include "vm/conditions.h"
#include "vm/late.h"
#include "vm/options.h"

typedef struct {
    Instance *instance;
    Text name;
} NotReady;

static void raise_not_ready(void *context) {
    const NotReady *not_ready = context;
    conditions_raise(not_ready->instance, CONDITION_NOTREADY, not_ready->name);
}

/* A program that traps NOTREADY has been told of lost output. One that does not is stopped if it
 * could otherwise go on for ever with nobody listening. */
static void account_for_loss(Instance *instance, Stream *stream, int problem) {
    Catalog *catalog = &instance->host->catalog;
    if (stream->writer.lost != problem) {
        return;
    }
    if (instance->settings.modes.actions[CONDITION_NOTREADY] != TRAP_OFF) {
        stream->writer.lost = 0;
    } else if (problem == EPIPE || stream == &catalog->standard[STANDARD_OUTPUT]) {
        stream_abort(catalog, stream, problem);
    }
}

Value streams_conclude(Runtime *runtime, Stream *stream, Value name, int problem, Value result) {
    stream->problem = problem;
    if (problem == 0) {
        return result;
    }
    account_for_loss(instance_of(runtime), stream, problem);
    TextBuffer buffer;
    NotReady not_ready = {instance_of(runtime),
                          name == VALUE_NONE || name == VALUE_EMPTY
                              ? catalog_name(streams_catalog(runtime), stream, &buffer)
                              : string_text(runtime, name, &buffer)};
    Unwind reason = fault_protect(&runtime->fault, raise_not_ready, &not_ready);
    if (reason != UNWIND_NONE) {
        value_release(runtime, result);
        fault_unwind(&runtime->fault, reason);
    }
    return result;
}

int streams_close(Runtime *runtime, Value name) {
    Stream *stream = catalog_find(streams_catalog(runtime), name, SIDE_WRITE);
    int problem = stream != NULL ? stream_close(streams_catalog(runtime), stream) : 0;
    if (problem != 0) {
        streams_conclude(runtime, stream, name, problem, VALUE_EMPTY);
    }
    return problem;
}

/* Opens a side, and moves it to the position argument if there is one. */
static int start_at(Runtime *runtime, Stream *stream, Side side, Unit unit,
                    const Value *arguments) {
    Catalog *catalog = streams_catalog(runtime);
    size_t index = side == SIDE_READ ? 1 : 2;
    if (!argument_given(arguments, index)) {
        return stream_ready(catalog, stream, side);
    }
    int64_t position = (int64_t)argument_position(runtime, arguments, index, 1);
    int problem = position_set(catalog, stream, side, unit, position);
    if (problem == STREAM_OUT_OF_BOUNDS) {
        argument_reject(runtime, ERROR(40, 41), arguments, index);
    }
    if (problem == STREAM_TRANSIENT) {
        TextBuffer buffer;
        FAULT_RAISE(&runtime->fault, ERROR(40, 42), catalog_name(catalog, stream, &buffer));
    }
    return problem;
}

/* Reading */

static NOINLINE Value read_slowly(Runtime *runtime, Stream *stream, Unit unit,
                                  const Value *arguments) {
    Catalog *catalog = streams_catalog(runtime);
    argument_position(runtime, arguments, 1, 1);
    size_t count = argument_count(runtime, arguments, 2, 1);
    if (unit == UNIT_LINE && count > 1) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 39), TEXT(runtime, arguments[2]));
    }
    Value result = VALUE_EMPTY;
    int problem = start_at(runtime, stream, SIDE_READ, unit, arguments);
    if (problem == 0 && count > 0) {
        problem = unit == UNIT_LINE ? stream_read_line(catalog, stream, &result)
                                    : stream_read(catalog, stream, count, &result);
    }
    return streams_conclude(runtime, stream, arguments[0], problem, result);
}

Value builtin_linein(Runtime *runtime, const Value *arguments, size_t count) {
    Stream *stream = catalog_enter(streams_catalog(runtime), arguments[0], SIDE_READ);
    if (LIKELY(!argument_given(arguments, 1) && !argument_given(arguments, 2))) {
        Value line = reader_take_line(runtime, &stream->reader, 0);
        if (LIKELY(line != VALUE_NONE)) {
            stream->problem = 0;
            return line;
        }
    }
    return read_slowly(runtime, stream, UNIT_LINE, arguments);
}

Value builtin_charin(Runtime *runtime, const Value *arguments, size_t count) {
    Stream *stream = catalog_enter(streams_catalog(runtime), arguments[0], SIDE_READ);
    /* Any value but a positive whole number fails this comparison. */
    Value wanted = argument_given(arguments, 2) ? arguments[2] : value_from_integer(1);
    if (LIKELY(wanted - 1 < reader_available(&stream->reader) && !argument_given(arguments, 1))) {
        stream->problem = 0;
        return reader_take(runtime, &stream->reader, wanted);
    }
    return read_slowly(runtime, stream, UNIT_CHARACTER, arguments);
}

/* Unless it is asked to count, this waits to learn whether a transient stream has more. If it is
 * interrupted it does not know, and zero would promise that there is no more. */
static NOINLINE Value count_slowly(Runtime *runtime, Stream *stream, Unit unit,
                                   const Value *arguments) {
    Catalog *catalog = streams_catalog(runtime);
    bool counts = argument_option(runtime, arguments, 1, "CN", 'N') == 'C';
    int problem = counts ? 0 : stream_await(catalog, stream);
    int64_t count = problem == 0 || problem == EINTR;
    bool counts_files =
        unit == UNIT_CHARACTER || options_have(instance_of(runtime), OPTION_LINES_COUNTS);
    if (problem == 0 && (counts || (counts_files && stream->reader.port.kind == PORT_FILE))) {
        problem = position_remaining(catalog, stream, unit, &count);
    }
    if (problem == 0 || problem == STREAM_AT_END || problem == EINTR) {
        /* Reaching the end is no error, but having failed to open is no longer true. */
        stream->problem = stream->problem > 0 ? 0 : stream->problem;
        return value_from_integer(count);
    }
    return streams_conclude(runtime, stream, arguments[0], problem, value_from_integer(0));
}

Value builtin_lines(Runtime *runtime, const Value *arguments, size_t count) {
    Stream *stream = catalog_enter(streams_catalog(runtime), arguments[0], SIDE_READ);
    if (LIKELY(reader_available(&stream->reader) > 0 && !argument_given(arguments, 1) &&
               !options_have(instance_of(runtime), OPTION_LINES_COUNTS))) {
        return value_from_integer(1);
    }
    return count_slowly(runtime, stream, UNIT_LINE, arguments);
}

Value builtin_chars(Runtime *runtime, const Value *arguments, size_t count) {
    Stream *stream = catalog_enter(streams_catalog(runtime), arguments[0], SIDE_READ);
    const Reader *reader = &stream->reader;
    if (LIKELY(reader_available(reader) > 0 && !argument_given(arguments, 1))) {
        if (reader->port.kind != PORT_FILE) {
            return value_from_integer(1);
        }
        if (LIKELY(reader->known_size >= reader->end_offset)) {
            return value_from_integer(reader->known_size - reader_offset(reader));
        }
    }
    return count_slowly(runtime, stream, UNIT_CHARACTER, arguments);
}

/* Writing */

static bool reads_result(const Module *module, const Instruction *instruction) {
    return instruction->opcode == OP_VARIABLE
               ? text_is(module_string(module, instruction->b), "RESULT")
               : instruction->opcode == OP_RESERVED && instruction->mode == RESERVED_RESULT;
}

/* Whether the running call is a function's, or a CALL whose RESULT the clauses after it read. A
 * later CALL replaces RESULT, unless there is a way round it. */
static bool is_result_heeded(const Instance *instance) {
    Place place = late_current_place(instance);
    const Instruction *next = place.instruction;
    if (opcodes_have_result(next->opcode, next->a)) {
        return true;
    }
    const Instruction *end = place.module->code.items + place.module->code.count;
    bool has_jumped = false;
    for (next++; next < end && next->opcode != OP_LABEL; next++) {
        if (reads_result(place.module, next)) {
            return true;
        }
        has_jumped |= next->opcode == OP_JUMP;
        if (next->opcode == OP_CALL && next->a == OPERAND_ABSENT && !has_jumped) {
            break;
        }
    }
    return false;
}

/* Programs try a write to learn whether they may, so a file that will not open is held against them
 * only if they have no means of noticing. Asking STREAM afterwards also clears it. */
static void account_for_refusal(Instance *instance, Stream *stream, int problem) {
    if (stream->refusal == 0 && problem != EINTR &&
        instance->settings.modes.actions[CONDITION_NOTREADY] == TRAP_OFF &&
        !is_result_heeded(instance)) {
        stream->refusal = problem;
    }
}

static int write_text(Runtime *runtime, Stream *stream, Unit unit, Text text, bool is_placed) {
    Catalog *catalog = streams_catalog(runtime);
    bool truncates = unit == UNIT_LINE && (is_placed || stream->writer.has_moved) &&
                     options_have(instance_of(runtime), OPTION_LINEOUT_TRUNCATES);
    int problem = truncates ? stream_truncate(catalog, stream) : 0;
    return problem != 0 ? problem : stream_write(catalog, stream, text, unit == UNIT_LINE);
}

static NOINLINE Value write_slowly(Runtime *runtime, Stream *stream, Unit unit,
                                   const Value *arguments) {
    Text text = argument_given(arguments, 1) ? TEXT(runtime, arguments[1]) : text_of("");
    int problem = start_at(runtime, stream, SIDE_WRITE, unit, arguments);
    int64_t unwritten = unit == UNIT_LINE ? 1 : (int64_t)text.length;
    if (problem == 0 && argument_given(arguments, 1)) {
        problem = write_text(runtime, stream, unit, text, argument_given(arguments, 2));
    } else if (argument_given(arguments, 1) && unwritten > 0) {
        account_for_refusal(instance_of(runtime), stream, problem);
    }
    return streams_conclude(runtime, stream, arguments[0], problem,
                            value_from_integer(problem != 0 ? unwritten : 0));
}

ALWAYS_INLINE Value write_out(Runtime *runtime, Unit unit, const Value *arguments) {
    bool positions = argument_given(arguments, 2);
    if (UNLIKELY(!argument_given(arguments, 1) && !positions)) {
        return value_from_integer(streams_close(runtime, arguments[0]) != 0);
    }
    Stream *stream = catalog_enter(streams_catalog(runtime), arguments[0], SIDE_WRITE);
    TextBuffer buffer;
    if (LIKELY(!positions &&
               writer_try(&stream->writer, string_text(runtime, arguments[1], &buffer),
                          unit == UNIT_LINE))) {
        stream->problem = 0;
        return value_from_integer(0);
    }
    return write_slowly(runtime, stream, unit, arguments);
}

Value builtin_lineout(Runtime *runtime, const Value *arguments, size_t count) {
    return write_out(runtime, UNIT_LINE, arguments);
}

Value builtin_charout(Runtime *runtime, const Value *arguments, size_t count) {
    return write_out(runtime, UNIT_CHARACTER, arguments);
}

Value builtin_qualify(Runtime *runtime, const Value *arguments, size_t count) {
    const Stream *stream = catalog_find(streams_catalog(runtime), arguments[0], SIDE_READ);
    if (stream != NULL && stream->is_standard) {
        return argument_given(arguments, 0) ? value_retain(arguments[0]) : VALUE_EMPTY;
    }
    Value qualified = file_qualify(runtime, arguments[0]);
    if (qualified == VALUE_NONE) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 27), TEXT(runtime, arguments[0]));
    }
    return qualified;
}
