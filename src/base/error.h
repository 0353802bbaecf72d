/* Error numbers and their texts. Code names an error by the standard's number: ERROR(41, 1). */
#pragma once

#include "base/attributes.h"

typedef uint32_t ErrorCode;

#define ERROR(major, minor) ((ErrorCode)((major)*1000 + (minor)))
#define ERROR_MAJOR(code) ((code) / 1000)
#define ERROR_MINOR(code) ((code) % 1000)

/* The minor number of an error whose one insert is its whole message, as in ooRexx. */
enum {
    ERROR_OWN_WORDS = 900,
};

/* The text with its <inserts> unexpanded, or "" for a number that has none. */
const char *error_text(ErrorCode code);
