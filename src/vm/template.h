/* The cursor of the PARSE template that is running. No call can happen within a template, so an
 * instance needs only one. */
#pragma once

#include "base/scan.h"
#include "module/opcodes.h"
#include "value/charges.h"

typedef struct {
    Value subject; /* Held until the next template. */
    Text text;
    const char *match_start; /* Of the latest pattern. */
    const char *match_end;
    Text piece; /* What is left for the targets. */
    TextBuffer buffer;
} Template;

/* Takes over `subject`, selects all of it, and returns its text. */
static inline Text template_take(Runtime *runtime, Template *template, Value subject) {
    value_store(runtime, &template->subject, subject);
    Text text = string_text(runtime, subject, &template->buffer);
    /* Copying a Text whole would load what has only just been stored in halves, which stalls. */
    template->text.bytes = template->piece.bytes = text.bytes;
    template->text.length = template->piece.length = text.length;
    template->match_start = template->match_end = text.bytes;
    return text;
}

static inline Text template_unread(const Template *template) {
    return text_between(template->match_end, text_end(template->text));
}

/* Selects what is before a match, which is null if there is none, and returns that. */
ALWAYS_INLINE Text template_match(Template *template, const char *found, size_t length) {
    const char *end = text_end(template->text);
    Text piece = text_between(template->match_end, found != NULL ? found : end);
    template->match_start = text_end(piece);
    template->match_end = found != NULL ? found + length : end;
    template->piece = piece;
    return piece;
}

void template_find(Runtime *runtime, Template *template, Value pattern, bool ignores_case);
void template_move(Runtime *runtime, Template *template, Value position, MoveKind kind);

static inline void template_to_end(Template *template) {
    template->piece = template_unread(template);
}

ALWAYS_INLINE Text template_take_word(Runtime *runtime, Text *piece) {
    const char *end = text_end(*piece);
    const char *start = scan_past_blanks(piece->bytes, end);
    const char *past = scan_past_word(start, end);
    charges_owe(runtime, (size_t)(past - piece->bytes), RATE_SCAN);
    *piece = text_between(past + (past < end), end);
    return text_between(start, past);
}

void template_skip_word(Runtime *runtime, Template *template);
void template_skip_rest(Runtime *runtime, const Template *template); /* It only charges. */
void template_word(Runtime *runtime, Template *template, Value *target);
void template_rest(Runtime *runtime, const Template *template, Value *target);

/* Takes over `subject`, and parses it by a template that has only targets, at least one. Each of
 * those is a byte offset from `registers`, or negative for a placeholder. */
void template_split(Runtime *runtime, Template *template, Value subject, Value *registers,
                    const int32_t *targets, size_t count);

/* It may say no of a long one, which has to be parsed to be charged for. */
static inline bool template_is_one_word(Runtime *runtime, Value value) {
    if (charges_apply_to(runtime, value)) {
        return false;
    }
    if (!value_is_short(value) && !string_is_heap(value)) {
        return true;
    }
    TextBuffer buffer;
    Text text = string_text(runtime, value, &buffer);
    return text.length > 0 && scan_past_word(text.bytes, text_end(text)) == text_end(text);
}

/* Gives the target what `subject`, which may be its own value, has of these columns. */
void template_columns(Runtime *runtime, Value *target, Value subject, size_t start, size_t length);

/* What the template `'' -count target` gives its target. */
Value template_last_bytes(Runtime *runtime, Value subject, size_t count);
