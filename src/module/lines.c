/* A table of where a source's lines start. */
#include "module/lines.h"

void lines_extend(Heap *heap, Lines *lines, Text source) {
    if (lines->starts.count == 0) {
        VECTOR_PUSH(heap, &lines->starts, 0);
    }
    for (const char *at = source.bytes + lines->scanned;
         (at = memchr(at, '\n', (size_t)(text_end(source) - at))) != NULL;) {
        at++;
        VECTOR_PUSH(heap, &lines->starts, (uint32_t)(at - source.bytes));
    }
    lines->scanned = source.length;
}

void lines_destroy(Heap *heap, Lines *lines) {
    VECTOR_FREE(heap, &lines->starts);
    lines->scanned = 0;
}

uint32_t lines_number(const Lines *lines, size_t offset) {
    size_t first = 0;
    for (size_t count = lines->starts.count; count > 1;) {
        size_t half = count / 2;
        first += lines->starts.items[first + half] <= offset ? half : 0;
        count -= half;
    }
    return (uint32_t)first + 1;
}

Span lines_latest(const Lines *lines, Text prefix) {
    size_t end = prefix.length;
    size_t start = lines_start(lines, lines_number(lines, end - (end > 0)));
    while (end > start && text_is_blank(prefix.bytes[end - 1])) {
        end--;
    }
    while (start < end && text_is_blank(prefix.bytes[start])) {
        start++;
    }
    return (Span){(uint32_t)start, (uint32_t)(end - start)};
}
