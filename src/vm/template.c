/* Patterns and targets, as in section 8.3.17 of the standard. */
#include "vm/template.h"

#include "base/edges.h"
#include "base/scan.h"
#include "value/number.h"
#include "value/pieces.h"

NOINLINE static const char *find_ignoring_case(Runtime *runtime, Text rest, Value pattern) {
    Value part = string_from_text(runtime, rest);
    Value haystack = string_upper(runtime, part);
    Value needle = string_upper(runtime, pattern);
    TextBuffer buffer;
    Text text = string_text(runtime, haystack, &buffer);
    const char *found = scan_find(text, TEXT(runtime, needle));
    found = found != NULL ? rest.bytes + (found - text.bytes) : NULL;
    value_release(runtime, part);
    value_release(runtime, haystack);
    value_release(runtime, needle);
    return found;
}

void template_find(Runtime *runtime, Template *template, Value pattern, bool ignores_case) {
    Text rest = template_unread(template);
    TextBuffer buffer;
    Text needle = string_text(runtime, pattern, &buffer);
    const char *found =
        ignores_case ? find_ignoring_case(runtime, rest, pattern) : scan_find(rest, needle);
    template_match(template, found, needle.length);
    if (UNLIKELY(runtime->fuel.is_metered) && needle.length > 0) {
        charges_owe(runtime, (size_t)(template->match_end - template->piece.bytes), RATE_SCAN);
    }
}

void template_move(Runtime *runtime, Template *template, Value position, MoveKind kind) {
    int64_t offset = value_integer(position);
    if (!value_is_integer(position) && !number_to_whole(runtime, position, true, &offset)) {
        FAULT_RAISE(&runtime->fault, ERROR(26, 4), TEXT(runtime, position));
    }
    Text text = template->text;
    const char *start = kind == MOVE_ABSOLUTE ? template->match_end : template->match_start;
    offset = kind == MOVE_ABSOLUTE
                 ? offset - 1
                 : (start - text.bytes) + (kind == MOVE_FORWARD ? offset : -offset);
    const char *mark = text.bytes + (offset > 0 ? size_min((size_t)offset, text.length) : 0);
    template->match_start = template->match_end = mark;
    template->piece = text_between(start, mark > start ? mark : text_end(text));
}

/* Traced code makes a placeholder's value to show it, so it costs what a target's would. */
static void charge_placeholder(Runtime *runtime, const Template *template, Text piece) {
    charges_owe(runtime, piece.length < template->text.length ? piece.length : 0, RATE_GLANCE);
}

void template_skip_rest(Runtime *runtime, const Template *template) {
    charge_placeholder(runtime, template, template->piece);
}

void template_skip_word(Runtime *runtime, Template *template) {
    charge_placeholder(runtime, template, template_take_word(runtime, &template->piece));
}

/* A template in a loop gives each target one piece after another of much the same length. */
ALWAYS_INLINE void store_piece(Runtime *runtime, Value *target, Value subject, Text text,
                               Text piece) {
    if (piece.length <= VALUE_SHORT_LIMIT || piece.length == text.length || *target == subject ||
        !string_overwrite(*target, piece)) {
        value_store(runtime, target, pieces_part(runtime, subject, text, piece));
    }
}

void template_word(Runtime *runtime, Template *template, Value *target) {
    store_piece(runtime, target, template->subject, template->text,
                template_take_word(runtime, &template->piece));
}

void template_rest(Runtime *runtime, const Template *template, Value *target) {
    store_piece(runtime, target, template->subject, template->text, template->piece);
}

/* The same steps as traced code takes, for their charges. */
static COLD void split_charged(Runtime *runtime, Template *template, Value *registers,
                               const int32_t *targets, size_t count) {
    template_take(runtime, template, value_retain(template->subject));
    for (size_t index = 0; index < count; index++) {
        bool is_last = index + 1 == count;
        if (targets[index] < 0 && is_last) {
            template_skip_rest(runtime, template);
        } else if (targets[index] < 0) {
            template_skip_word(runtime, template);
        } else if (is_last) {
            template_rest(runtime, template, (Value *)((char *)registers + targets[index]));
        } else {
            template_word(runtime, template, (Value *)((char *)registers + targets[index]));
        }
    }
}

void template_split(Runtime *runtime, Template *template, Value subject, Value *registers,
                    const int32_t *targets, size_t count) {
    value_store(runtime, &template->subject, subject);
    Text text = string_text(runtime, subject, &template->buffer);
    if (charges_apply(runtime, text.length, RATE_SCAN)) {
        split_charged(runtime, template, registers, targets, count);
        return;
    }
    Edges edges = edges_start(text);
    size_t past = 0;
    const int32_t *last = targets + count - 1;
    for (const int32_t *target = targets; target < last; target++) {
        Text word = edges_take_word(&edges, text);
        past = (size_t)(text_end(word) - text.bytes);
        if (*target >= 0) {
            store_piece(runtime, (Value *)((char *)registers + *target), subject, text, word);
        }
    }
    if (*last >= 0) {
        store_piece(runtime, (Value *)((char *)registers + *last), subject, text,
                    pieces_after(text, past + (count > 1)));
    }
}

void template_columns(Runtime *runtime, Value *target, Value subject, size_t start, size_t length) {
    TextBuffer buffer;
    Text text = string_text(runtime, subject, &buffer);
    Text piece = pieces_after(text, start);
    piece.length = size_min(piece.length, length);
    store_piece(runtime, target, subject, text, piece);
}

Value template_last_bytes(Runtime *runtime, Value subject, size_t count) {
    if (subject <= VALUE_INTEGER_MAX && count - 1 < COUNT_OF(text_powers_of_ten) - 1) {
        Value last = subject % text_powers_of_ten[count];
        if (last == subject || last >= text_powers_of_ten[count - 1]) {
            return last;
        }
    }
    TextBuffer buffer;
    Text text = string_text(runtime, subject, &buffer);
    return pieces_part(runtime, subject, text,
                       pieces_after(text, text.length - size_min(count, text.length)));
}
