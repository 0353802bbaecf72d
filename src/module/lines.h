/* Converting between offsets in a source and line numbers, which count from one. A source that is
 * empty or ends with a line feed has an empty last line, so that its end has a place too. */
#pragma once

#include "module/module.h"

/* All zeros before the first lines_extend(). */
typedef struct {
    VECTOR(uint32_t) starts;
    size_t scanned;
} Lines;

/* Takes in whatever has been added to `source` since the last time. */
void lines_extend(Heap *heap, Lines *lines, Text source);

/* Leaves all zeros. */
void lines_destroy(Heap *heap, Lines *lines);

uint32_t lines_number(const Lines *lines, size_t offset);

static inline size_t lines_start(const Lines *lines, size_t number) {
    return lines->starts.items[number - 1];
}

/* Past its line feed. */
static inline size_t lines_end(const Lines *lines, size_t number) {
    return number < lines->starts.count ? lines->starts.items[number] : lines->scanned;
}

/* The line that holds the last byte of `prefix`, a start of the source, less its outer blanks. */
Span lines_latest(const Lines *lines, Text prefix);
