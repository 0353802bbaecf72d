/* Scanning JSON text (RFC 8259) without recursion, and without building anything.
 *
 * All but the first of these need text that is valid, and rely on its brackets and quotes to stop
 * them. */
#pragma once

#include "base/lanes.h"
#include "base/vector.h"

/* Whether `text` is one value, with nothing around it but white space. It uses `stack` from its
 * count on, and leaves the count as it was. */
bool json_scan_is_valid(Heap *heap, Bytes *stack, Text text);

static inline const char *json_scan_past_space(const char *at, const char *end) {
    while (at < end && (unsigned char)*at <= ' ' &&
           (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')) {
        at++;
    }
    return at;
}

/* The text of the value that starts at `at`. */
Text json_scan_value(const char *at, const char *end);

/* The members of an object, or the elements of an array, in order. */
typedef struct {
    const char *at; /* The opening bracket, then the start of each member, then the closing one. */
    const char *end;
    bool has_keys;
    Text key; /* With its quotes. */
    const char *value;
} JsonMembers;

static inline JsonMembers json_scan_members(const char *container, const char *end) {
    return (JsonMembers){.at = container, .end = end, .has_keys = *container == '{'};
}

/* Moves to the next member, and only then passes the value of the last. False at the end. */
bool json_scan_next(JsonMembers *members);

/* Appends what a string means. `literal` has its quotes. */
void json_scan_decode(Heap *heap, Bytes *bytes, Text literal);

/* What cannot stand for itself in a string. */
static inline Lanes json_scan_special(Lanes bytes, const void *unused) {
    return (Lanes)(bytes == '"') | (Lanes)(bytes == '\\') | (Lanes)(bytes < ' ');
}

/* The letters that may follow a backslash, apart from u, and what each stands for. */
#define JSON_ESCAPE_LETTERS "\"\\bfnrt/"
#define JSON_ESCAPED_BYTES "\"\\\b\f\n\r\t/"
