/* Recognising the queue's markers at the two ends of a command. */
#include "host/markers.h"

#include "base/scan.h"

static bool take_first(Text *text, const char *word) {
    size_t length = strlen(word);
    if (text->length < length || !text_is_word((Text){text->bytes, length}, word)) {
        return false;
    }
    *text = text_between(text->bytes + length, text_end(*text));
    return true;
}

static bool take_last(Text *text, const char *word) {
    size_t length = strlen(word);
    if (text->length < length || !text_is_word((Text){text_end(*text) - length, length}, word)) {
        return false;
    }
    text->length -= length;
    return true;
}

static bool take_last_word(Text *text, const char *word) {
    *text = scan_strip_end(*text, ' ');
    return take_last(text, word);
}

/* The shell's own >> and || are no markers, and nor is an escaped > or |. */
static bool take_operator(Text *text, const char *sign) {
    return take_last(text, sign) && !take_last(text, sign) && !take_last(text, "\\");
}

static bool take_redirection(Text *text, bool *pushes) {
    *pushes = take_last(text, "LIFO");
    return (*pushes || take_last(text, "FIFO")) && take_operator(text, ">");
}

static bool take_pipe(Text *text, bool *pushes) {
    *pushes = !take_last_word(text, "/FIFO") && take_last_word(text, "/LIFO");
    if (!take_last_word(text, "RXQUEUE")) {
        return false;
    }
    *text = scan_strip_end(*text, ' ');
    return take_operator(text, "|");
}

Markers markers_find(Text text) {
    bool reads = take_first(&text, "LIFO>") || take_first(&text, "FIFO>");
    bool pushes = false;
    Text rest = text;
    if (!take_redirection(&rest, &pushes)) {
        rest = text;
        if (!take_pipe(&rest, &pushes)) {
            return (Markers){text, reads};
        }
    }
    return (Markers){rest, reads, true, pushes};
}
