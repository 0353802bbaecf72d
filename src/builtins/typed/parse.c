/* PARSE: Classic's templates, with positions that count code points. */
#include "builtins/argument.h"
#include "builtins/typed/primitive.h"
#include "value/charges.h"
#include "value/pieces.h"
#include "value/unicode.h"
#include "vm/instance.h"

static Template *template_of(Runtime *runtime) {
    return &instance_of(runtime)->template;
}

/* A piece of ASCII need never be scanned to learn that. */
ALWAYS_INLINE Value value_of(Runtime *runtime, Text piece) {
    const Template *template = template_of(runtime);
    Value part = pieces_part(runtime, template->subject, template->text, piece);
    if (value_is_counted(part) && string_is_heap(template->subject) &&
        unicode_is_known_ascii(string_of(template->subject))) {
        value_object(part)->is_ascii = true;
    }
    return part;
}

/* The number that takes Classic's template to the same place, counting in bytes. */
NOINLINE static size_t in_bytes(const Template *template, size_t count, MoveKind kind) {
    const char *start = template->text.bytes;
    const char *end = text_end(template->text);
    const char *from = template->match_start;
    if (kind == MOVE_ABSOLUTE) {
        return count > 0 ? (size_t)(utf8_skip(start, end, count - 1) - start) + 1 : 0;
    }
    if (kind == MOVE_FORWARD) {
        return (size_t)(utf8_skip(from, end, count) - from);
    }
    const char *to = from;
    for (; count > 0 && to > start; count--) {
        to = utf8_previous(start, to);
    }
    return (size_t)(from - to);
}

ALWAYS_INLINE void move(Runtime *runtime, int64_t position, MoveKind kind) {
    Template *template = template_of(runtime);
    if (UNLIKELY(position < 0)) {
        signals_raise(&runtime->fault, SIGNAL_OUT_OF_RANGE,
                      "a position in a template must not be negative; found %lld",
                      (long long)position);
    }
    size_t count = size_min((size_t)position, template->text.length + 1);
    if (!unicode_is_ascii(runtime, template->subject)) {
        charges_owe(runtime, template->text.length, RATE_GLANCE);
        charges_owe(runtime, count, RATE_SCAN);
        count = in_bytes(template, count, kind);
    }
    template_move(runtime, template, value_from_integer((int64_t)count), kind);
}

PRIMITIVE(vm, parse_start) {
    template_take(runtime, template_of(runtime), value_retain(arguments[0]));
    return 0;
}

PRIMITIVE(vm, parse_find) {
    template_find(runtime, template_of(runtime), arguments[0], arguments[1]);
    return 0;
}

PRIMITIVE(vm, parse_move) {
    move(runtime, (int64_t)arguments[0], (MoveKind)arguments[1]);
    return 0;
}

PRIMITIVE(vm, parse_end) {
    template_to_end(template_of(runtime));
    return 0;
}

PRIMITIVE(vm, parse_word) {
    return value_of(runtime, template_take_word(runtime, &template_of(runtime)->piece));
}

PRIMITIVE(vm, parse_skip) {
    template_skip_word(runtime, template_of(runtime));
    return 0;
}

PRIMITIVE(vm, parse_rest) {
    return value_of(runtime, template_of(runtime)->piece);
}

PRIMITIVE(vm, parse_until_text) {
    Template *template = template_of(runtime);
    char mark = '\0';
    if (LIKELY(argument_is_byte(arguments[0], &mark) && !arguments[1])) {
        const char *found = scan_find_byte(template_unread(template), mark);
        Text piece = template_match(template, found, 1);
        charges_owe(runtime, piece.length, RATE_SCAN);
        return value_of(runtime, piece);
    }
    template_find(runtime, template, arguments[0], arguments[1]);
    return value_of(runtime, template->piece);
}

PRIMITIVE(vm, parse_until_position) {
    move(runtime, (int64_t)arguments[0], (MoveKind)arguments[1]);
    return value_of(runtime, template_of(runtime)->piece);
}

PRIMITIVE(vm, parse_until_end) {
    return value_of(runtime, template_unread(template_of(runtime)));
}
