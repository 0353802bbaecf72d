/* Whatever is accepted also survives the way through assembly. */
#pragma once

#include "check.h"

#include "admit/load.h"
#include "module/disassembler.h"
#include "module/format.h"

/* Returns the assembly. It and the working memory stay in the heap. */
static inline Bytes round_trip_check(Heap *heap, const Bundle *bundle) {
    Bytes saved = {0};
    Bytes assembly = {0};
    Bundle again = {0};
    Bytes saved_again = {0};
    format_write(heap, bundle, &saved);
    disassembler_bundle(heap, bundle, &assembly);
    load_bundle(heap, text_of("again.rga"), vector_text(&assembly), &again, &(Module){0});
    format_write(heap, &again, &saved_again);
    CHECK(text_equal(vector_text(&saved), vector_text(&saved_again)));
    return assembly;
}
