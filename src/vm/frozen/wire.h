/* The bytes of a frozen file: its envelope, its sections, and the numbers and texts in those.
 * Reading checks every bound, and raises error 3.1 for a file that breaks one. */
#pragma once

#include "base/vector.h"

typedef struct {
    Heap *heap;
    Bytes bytes;
} WireOutput;

typedef struct {
    Fault *fault;
    const char *at;
    const char *end;
} WireInput;

/* The order is that of the file. */
typedef enum {
    SECTION_START,
    SECTION_MODULES,
    SECTION_STRINGS,
    SECTION_OBJECTS,
    SECTION_STATE,
    SECTION_FRAMES,
    SECTION_HOST,
    SECTION_COUNT
} Section;

void wire_put(WireOutput *output, uint64_t number);
void wire_put_signed(WireOutput *output, int64_t number);
void wire_put_bytes(WireOutput *output, Text bytes);
void wire_put_text(WireOutput *output, Text text);

/* A whole file, from malloc(). */
char *wire_seal(const WireOutput sections[SECTION_COUNT], size_t *length);

bool wire_recognises(Text file);
void wire_open(Fault *fault, Text file, WireInput sections[SECTION_COUNT]);

uint64_t wire_take(WireInput *input);
int64_t wire_take_signed(WireInput *input);
Text wire_take_bytes(WireInput *input, uint64_t length);
Text wire_take_text(WireInput *input);

/* A number below `limit`. `what` names it in the error. */
uint64_t wire_take_below(WireInput *input, uint64_t limit, const char *what);

/* The number of some things that follow, each of which takes at least a byte. */
size_t wire_take_count(WireInput *input);

static inline bool wire_take_flag(WireInput *input) {
    return wire_take_below(input, 2, "a flag") != 0;
}

static inline bool wire_has_more(const WireInput *input) {
    return input->at < input->end;
}

noreturn void wire_reject(const WireInput *input, const char *problem);

static inline void wire_require(const WireInput *input, bool condition, const char *problem) {
    if (!condition) {
        wire_reject(input, problem);
    }
}
