/* Turning a template into source. Whoever compiles that finds the faults in a placeholder's name.
 */
#include "base/placeholders.h"

#include "base/scan.h"

typedef struct {
    Text name;
    char alignment; /* One of < > ^, or zero. */
    Text width;
    Text decimals;
} Placeholder;

static const char *past_digits(const char *at, const char *end) {
    while (at < end && text_is_digit(*at)) {
        at++;
    }
    return at;
}

/* Reads what is between the braces. False if the format is malformed. */
static bool read_placeholder(Text text, Placeholder *placeholder) {
    const char *end = text_end(text);
    const char *start = scan_past_blanks(text.bytes, end);
    const char *at = start;
    while (at < end && *at != ':' && !text_is_blank(*at)) {
        at++;
    }
    *placeholder = (Placeholder){.name = text_between(start, at)};
    at = scan_past_blanks(at, end);
    if (at < end && *at == ':') {
        at = scan_past_blanks(at + 1, end);
    }
    if (at < end && (*at == '<' || *at == '>' || *at == '^')) {
        placeholder->alignment = *at++;
    }
    placeholder->width = text_between(at, past_digits(at, end));
    at = text_end(placeholder->width);
    at += at < end && *at == '.';
    placeholder->decimals = text_between(at, past_digits(at, end));
    return scan_past_blanks(text_end(placeholder->decimals), end) == end;
}

static void put(Heap *heap, Bytes *source, const char *string) {
    vector_append_text(heap, source, text_of(string));
}

static void put_placeholder(Heap *heap, Bytes *source, const Placeholder *placeholder) {
    bool is_number = placeholder->decimals.length != 0;
    char alignment = placeholder->alignment;
    /* FORMAT aligns to the right by itself. */
    bool is_padded =
        placeholder->width.length != 0 && (!is_number || alignment == '<' || alignment == '^');
    if (is_padded) {
        put(heap, source, alignment == '>' ? "right(" : alignment == '^' ? "center(" : "left(");
    }
    put(heap, source, is_number ? "format(" : "");
    vector_append_text(heap, source, placeholder->name);
    if (is_number) {
        put(heap, source, ",");
        vector_append_text(heap, source, placeholder->width);
        put(heap, source, ",");
        vector_append_text(heap, source, placeholder->decimals);
        put(heap, source, ")");
    }
    if (is_padded) {
        put(heap, source, ",");
        vector_append_text(heap, source, placeholder->width);
        put(heap, source, ")");
    }
}

static bool is_doubled_brace(const char *at, const char *end) {
    return (*at == '{' || *at == '}') && end - at > 1 && at[1] == *at;
}

static bool starts_placeholder(const char *at, const char *end) {
    return *at == '{' && !is_doubled_brace(at, end);
}

/* Quotes the text up to the next placeholder, and gives its end. */
static const char *put_literal(Heap *heap, Bytes *source, const char *at, const char *end) {
    put(heap, source, "'");
    while (at < end && !starts_placeholder(at, end)) {
        vector_append_text(heap, source, *at == '\'' ? text_of("''") : (Text){at, 1});
        at += is_doubled_brace(at, end) ? 2 : 1;
    }
    put(heap, source, "'");
    return at;
}

const char *placeholders_expand(Heap *heap, Bytes *source, Text template) {
    const char *end = text_end(template);
    put(heap, source, template.length == 0 ? "''" : "");
    for (const char *at = template.bytes; at < end;) {
        put(heap, source, at != template.bytes ? "||" : "");
        if (!starts_placeholder(at, end)) {
            at = put_literal(heap, source, at, end);
            continue;
        }
        const char *close = scan_find_byte(text_between(at, end), '}');
        Placeholder placeholder;
        if (close == NULL) {
            return "a placeholder has no closing brace";
        }
        if (!read_placeholder(text_between(at + 1, close), &placeholder)) {
            return "a placeholder's format must be [<, > or ^][width][.decimals]";
        }
        if (placeholder.name.length == 0) {
            return "a placeholder has no name";
        }
        put_placeholder(heap, source, &placeholder);
        at = close + 1;
    }
    return NULL;
}
