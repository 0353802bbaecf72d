/* The classes of characters that DATATYPE knows in both languages. */
#pragma once

#include "base/lanes.h"

/* Whether there are some bytes, and none is `foreign`. */
ALWAYS_INLINE bool datatype_consists_without(Text text, LanesTest *foreign) {
    return text.length > 0 &&
           lanes_first(text.bytes, text_end(text), foreign, NULL) == text_end(text);
}

/* `type` is one of A, B, L, M, S, U and X. */
bool datatype_of_text(Text text, char type);
