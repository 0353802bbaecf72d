/* The standard library's sources, which are built into the program. stdlib/embed.cmake writes
 * these definitions. They hold no pointers, so that starting has nothing to relocate. */
#pragma once

#include <stdint.h>

/* All are offsets in embedded_text, of strings that a zero ends. */
typedef struct {
    uint32_t space;
    uint32_t name;
    uint32_t exposed; /* In lower case, with a blank before and after each. */
    uint32_t source;  /* In embedded_sources instead. */
    uint32_t length;
} EmbeddedFile;

extern const EmbeddedFile embedded_files[];
extern const uint32_t embedded_file_count;
extern const char embedded_text[];
extern const char embedded_sources[] __attribute__((visibility("hidden")));
