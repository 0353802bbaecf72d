/* Patterns and targets, as in section 8.3.17 of the standard. */
#include "vm/template.h"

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
    const char *end = text_end(template->text);
    Text rest = text_between(template->match_end, end);
    TextBuffer buffer;
    Text needle = string_text(runtime, pattern, &buffer);
    const char *found =
        ignores_case ? find_ignoring_case(runtime, rest, pattern) : scan_find(rest, needle);
    template->match_start = found != NULL ? found : end;
    template->match_end = found != NULL ? found + needle.length : end;
    template->piece = text_between(rest.bytes, template->match_start);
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

ALWAYS_INLINE Text take_word(Text *piece) {
    const char *end = text_end(*piece);
    const char *start = scan_past_blanks(piece->bytes, end);
    const char *past = scan_past_word(start, end);
    *piece = text_between(past + (past < end), end);
    return text_between(start, past);
}

Text template_skip_word(Template *template) {
    return take_word(&template->piece);
}

Value template_word(Runtime *runtime, Template *template) {
    return pieces_part(runtime, template->subject, template->text, take_word(&template->piece));
}

Value template_rest(Runtime *runtime, const Template *template) {
    return pieces_part(runtime, template->subject, template->text, template->piece);
}

/* As take_word(), for a piece that ends less than LANES_BLOCK bytes from `base`. `letters` has a
 * bit for each byte of the piece that is not a blank. */
ALWAYS_INLINE Text take_masked_word(Text *piece, const char *base, uint64_t *letters) {
    const char *end = text_end(*piece);
    if (*letters == 0) {
        *piece = text_between(end, end);
        return *piece;
    }
    const char *start = base + lanes_lowest(*letters);
    uint64_t carried = *letters + (*letters & -*letters);
    const char *past = base + lanes_lowest(carried);
    *letters &= carried;
    *piece = text_between(past + (past < end), end);
    return text_between(start, past);
}

void template_split(Runtime *runtime, Template *template, Value subject, Value *registers,
                    const int32_t *targets, size_t count) {
    value_store(runtime, &template->subject, subject);
    Text text = string_text(runtime, subject, &template->buffer);
    Text rest = text;
    bool is_short = text.length < LANES_BLOCK;
    uint64_t letters =
        is_short ? lanes_test_block(text.bytes, text_end(text), lanes_not_blank, NULL) : 0;
    for (size_t index = 0; index < count; index++) {
        Text piece = rest;
        if (index + 1 < count) {
            piece = is_short ? take_masked_word(&rest, text.bytes, &letters) : take_word(&rest);
        }
        if (targets[index] >= 0) {
            value_store(runtime, (Value *)((char *)registers + targets[index]),
                        pieces_part(runtime, subject, text, piece));
        }
    }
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
