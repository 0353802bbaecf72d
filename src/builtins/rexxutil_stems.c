/* RexxUtil's functions on stems. Those that change an array give 0, or -1 if it has no length or a
 * position lies outside it. */
#include "base/symbol.h"
#include "builtins/extras.h"
#include "builtins/stem_array.h"
#include "host/transfer.h"
#include "value/charges.h"
#include "value/compare.h"
#include "value/concat.h"
#include "value/tails.h"
#include "vm/variables.h"

static void check_variable(Runtime *runtime, Value name) {
    if (name != VALUE_NONE && symbol_kind(TEXT(runtime, name)) < SYMBOL_SIMPLE) {
        extras_refuse(runtime, "needs the name of a variable", name);
    }
}

/* Takes over both. */
static void set_variable(Runtime *runtime, Value name, Value value) {
    value_store(runtime, &name, string_upper(runtime, name));
    variables_set(instance_of(runtime), TEXT(runtime, name), value);
    value_release(runtime, name);
}

/* Inserting, deleting and copying */

Value builtin_syssteminsert(Runtime *runtime, const Value *arguments, size_t count) {
    size_t index = argument_count(runtime, arguments, 1, 0);
    StemArray array;
    size_t length = 0;
    if (!stem_array_open_measured(runtime, arguments[0], &array, &length) || index - 1 > length) {
        return STEM_ARRAY_FAILED;
    }
    fuel_require(runtime, length + 1 - index);
    stem_array_splice(&array, length, index, 0, 1);
    stem_array_set(&array, index, value_retain(arguments[2]));
    return STEM_ARRAY_SUCCEEDED;
}

Value builtin_sysstemdelete(Runtime *runtime, const Value *arguments, size_t count) {
    size_t index = argument_count(runtime, arguments, 1, 0);
    size_t removed = argument_count(runtime, arguments, 2, 1);
    StemArray array;
    size_t length = 0;
    if (!stem_array_open_measured(runtime, arguments[0], &array, &length) || index == 0 ||
        index - 1 + removed > length) {
        return STEM_ARRAY_FAILED;
    }
    fuel_require(runtime, length + 1 - index);
    stem_array_splice(&array, length, index, removed, 0);
    return STEM_ARRAY_SUCCEEDED;
}

Value builtin_sysstemcopy(Runtime *runtime, const Value *arguments, size_t count) {
    Value padded[6];
    extras_pad_arguments(runtime, arguments, count, padded, COUNT_OF(padded));
    size_t from = argument_position(runtime, padded, 2, 1);
    size_t to = argument_position(runtime, padded, 3, 1);
    size_t copied = argument_count(runtime, padded, 4, SIZE_MAX);
    bool inserts = argument_option(runtime, padded, 5, "IO", 'O') == 'I';
    StemArray source;
    StemArray target;
    size_t source_length = 0;
    size_t length = 0;
    stem_array_open_measured(runtime, padded[1], &target, &length);
    if (!stem_array_open_measured(runtime, padded[0], &source, &source_length) ||
        from - 1 > source_length) {
        return STEM_ARRAY_FAILED;
    }
    bool replaces_all = from == 1 && to == 1 && copied == SIZE_MAX && !inserts;
    copied = size_min(copied, source_length + 1 - from);
    stem_array_require(runtime, copied + (size_max(length, to) - size_min(length, to)) /
                                             CHARGES_PER_ELEMENT);
    while (length + 1 < to) {
        runtime_poll(runtime);
        stem_array_set(&target, ++length, VALUE_EMPTY);
    }
    /* The two may be one array, so all is read before anything moves. */
    Value *values = stem_array_allocate(runtime, copied);
    for (size_t index = 0; index < copied; index++) {
        values[index] = stem_array_get(&source, from + index);
    }
    size_t covered = replaces_all ? length : size_min(inserts ? 0 : copied, length + 1 - to);
    stem_array_splice(&target, length, to, covered, copied);
    stem_array_store(&target, to, values, copied);
    return STEM_ARRAY_SUCCEEDED;
}

/* Searching */

typedef struct {
    Runtime *runtime;
    bool ignores_case;
    Text needle;
} Matcher;

/* The template keeps the needle alive. */
static Matcher matcher_for(Runtime *runtime, Value needle, Value options) {
    Matcher matcher = {runtime, !extras_has_letter(runtime, options, 'C')};
    matcher.needle =
        template_take(runtime, &instance_of(runtime)->template,
                      matcher.ignores_case ? string_lower(runtime, needle) : value_retain(needle));
    return matcher;
}

/* Zero for a match. If that must be `exact`, the sign says how the text sorts against the needle.
 */
static int match(const Matcher *matcher, Text text, bool exact) {
    if (matcher->ignores_case) {
        Bytes *folded = &matcher->runtime->scratch;
        folded->count = 0;
        VECTOR_RESERVE(&matcher->runtime->heap, folded, text.length + 1);
        charges_owe(matcher->runtime, text.length, RATE_SCAN);
        string_put_in_case(folded->items, text, false);
        text.bytes = folded->items;
    }
    return exact ? text_compare(text, matcher->needle)
                 : matcher->needle.length > 0 && scan_find(text, matcher->needle) == NULL;
}

static int match_element(const Matcher *matcher, StemArray *array, size_t index, bool exact) {
    runtime_poll(matcher->runtime);
    stem_array_require(matcher->runtime, 1);
    Value value = stem_array_get(array, index);
    int order = match(matcher, TEXT(matcher->runtime, value), exact);
    value_release(matcher->runtime, value);
    return order;
}

Value builtin_regstemsearch(Runtime *runtime, const Value *arguments, size_t count) {
    size_t index = argument_position(runtime, arguments, 2, 1);
    bool exact = extras_has_letter(runtime, arguments[3], 'E');
    StemArray array;
    size_t last = 0;
    stem_array_open_measured(runtime, arguments[1], &array, &last);
    Matcher matcher = matcher_for(runtime, arguments[0], arguments[3]);
    if (exact && extras_has_letter(runtime, arguments[3], 'S')) {
        while (index < last) {
            size_t middle = index + (last - index) / 2;
            if (match_element(&matcher, &array, middle, true) < 0) {
                index = middle + 1;
            } else {
                last = middle;
            }
        }
    }
    while (index <= last && match_element(&matcher, &array, index, exact) != 0) {
        index++;
    }
    return value_from_integer(index <= last ? (int64_t)index : 0);
}

/* Walking. The walk is over the tails that the stem had when it began. */

static Value next_tail(const HostExtras *extras, size_t skipped) {
    return value_retain(
        stem_of_value(extras->walked_tails)->array[extras->walked_left - 1 - skipped]);
}

static void begin_walk(Runtime *runtime, HostExtras *extras, Value name, Value list_name) {
    StemArray walked;
    StemArray list;
    stem_array_open_whole(runtime, name, &walked);
    if (list_name != VALUE_NONE) {
        stem_array_open(runtime, list_name, &list);
    }
    value_store(runtime, &extras->walked_tails,
                tails_list(runtime, walked.stem, &extras->walked_left));
    value_store(runtime, &extras->walked_name, value_retain(name));
    if (list_name != VALUE_NONE) {
        for (size_t index = 0; index < extras->walked_left; index++) {
            stem_array_set(&list, index + 1, next_tail(extras, index));
        }
        stem_array_set_length(&list, extras->walked_left);
    }
}

Value builtin_regstemdoover(Runtime *runtime, const Value *arguments, size_t count) {
    HostExtras *extras = &instance_of(runtime)->host->extras;
    check_variable(runtime, arguments[1]);
    if (!compare_strict_equal(runtime, extras->walked_name, arguments[0]) ||
        !value_is_object(extras->walked_tails)) {
        begin_walk(runtime, extras, arguments[0], arguments[2]);
    }
    if (extras->walked_left == 0) {
        value_store(runtime, &extras->walked_tails, VALUE_NONE);
        return value_from_integer(0);
    }
    set_variable(runtime, value_retain(arguments[1]), next_tail(extras, 0));
    extras->walked_left--;
    return value_from_integer(1);
}

/* Arrays and files */

typedef struct {
    StemArray array;
    const Matcher *matcher; /* Or null, to keep every line. */
    bool numbers_lines;
    size_t kept;
    size_t shortest;
    size_t longest;
} Reading;

static void note_line(Reading *reading, int64_t number, Text text) {
    Runtime *runtime = reading->array.runtime;
    fuel_owe(&runtime->fuel, FUEL_SIZED, CHARGES_PER_ELEMENT);
    charges_owe(runtime, text.length, RATE_SCAN);
    reading->shortest = number == 1 ? text.length : size_min(reading->shortest, text.length);
    reading->longest = size_max(reading->longest, text.length);
    if (reading->matcher != NULL && match(reading->matcher, text, false) != 0) {
        return;
    }
    Value line = string_from_text(runtime, text);
    if (reading->numbers_lines) {
        const Value parts[] = {value_from_integer(number), value_from_byte(':'), line};
        value_store(runtime, &line, concat_many(runtime, parts, COUNT_OF(parts), 0));
    }
    stem_array_set(&reading->array, ++reading->kept, line);
}

/* A line that is whole in the buffer is looked at there. */
static int read_lines(Catalog *catalog, Stream *stream, void *context) {
    Reading *reading = context;
    Runtime *runtime = reading->array.runtime;
    int problem = 0;
    for (int64_t number = 1; problem == 0; number++) {
        runtime_poll(runtime);
        Text text;
        Value line = VALUE_NONE;
        size_t passed = reader_find_line(&stream->reader, 0, &text);
        if (passed > 0) {
            stream->reader.next += passed;
            note_line(reading, number, text);
        } else if ((problem = stream_read_line(catalog, stream, &line)) == 0) {
            note_line(reading, number, TEXT(runtime, line));
            value_release(runtime, line);
        }
    }
    if (problem != STREAM_AT_END) {
        return problem;
    }
    stem_array_set_length(&reading->array, reading->kept);
    return 0;
}

Value builtin_sysfilesearch(Runtime *runtime, const Value *arguments, size_t count) {
    enum {
        UNREADABLE = 3
    };
    Matcher matcher = matcher_for(runtime, arguments[0], arguments[3]);
    Reading reading = {.matcher = &matcher,
                       .numbers_lines = extras_has_letter(runtime, arguments[3], 'N')};
    stem_array_open(runtime, arguments[2], &reading.array);
    int problem = transfer_with(streams_catalog(runtime), arguments[1], read_lines, &reading);
    return value_from_integer(problem != 0 ? UNREADABLE : 0);
}

Value builtin_regstemread(Runtime *runtime, const Value *arguments, size_t count) {
    check_variable(runtime, arguments[2]);
    check_variable(runtime, arguments[3]);
    Reading reading = {0};
    stem_array_open(runtime, arguments[1], &reading.array);
    if (transfer_with(streams_catalog(runtime), arguments[0], read_lines, &reading) != 0) {
        return value_from_integer(1);
    }
    /* Setting the first variable may release the name of the second. */
    const Value names[] = {value_retain(arguments[2]), value_retain(arguments[3])};
    const size_t lengths[] = {reading.shortest, reading.longest};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        if (names[index] != VALUE_NONE) {
            set_variable(runtime, names[index], value_from_integer((int64_t)lengths[index]));
        }
    }
    return STEM_ARRAY_SUCCEEDED;
}

/* The template keeps each line alive while it is written, which may unwind. */
static int write_lines(Catalog *catalog, Stream *stream, void *context) {
    StemArray *array = context;
    Runtime *runtime = array->runtime;
    size_t length = 0;
    int problem = stem_array_length(array, &length) ? stream_replace(catalog, stream) : EINVAL;
    for (size_t index = 1; problem == 0 && index <= length; index++) {
        runtime_poll(runtime);
        Text line =
            template_take(runtime, &instance_of(runtime)->template, stem_array_get(array, index));
        if (!writer_try(&stream->writer, line, true)) {
            problem = stream_write(catalog, stream, line, true);
        }
    }
    return problem;
}

Value builtin_regstemwrite(Runtime *runtime, const Value *arguments, size_t count) {
    StemArray array;
    size_t length = 0;
    stem_array_open_measured(runtime, arguments[1], &array, &length);
    stem_array_require(runtime, length);
    return value_from_integer(
        transfer_with(streams_catalog(runtime), arguments[0], write_lines, &array) != 0);
}
