/* Finding a value in a JSON string by its path, such as choices.1.message or choices[1].message.
 *
 * Programs ask one string many things, so an instance remembers the latest few that were valid,
 * and where the members of their large containers start. */
#pragma once

#include "value/string.h"

typedef enum {
    JSON_FOUND,
    JSON_MISSING,
    JSON_MALFORMED, /* The document or the path. */
} JsonVerdict;

typedef struct JsonDocument JsonDocument;

/* It is valid until the next search. */
typedef struct {
    const char *at;
    const char *limit;      /* The value ends by here. */
    JsonDocument *document; /* Null if its containers are not to be indexed. */
} JsonPlace;

/* `text` is the text of `json`. */
JsonVerdict json_path_find(Runtime *runtime, Value json, Text text, Text path, JsonPlace *place);

/* The members of the container at a place. */
size_t json_path_count(Runtime *runtime, const JsonPlace *place);

/* The string that a literal, with its quotes, stands for. It lies in the text of `json`. */
Value json_path_string(Runtime *runtime, Value json, Text literal);

static inline bool json_path_is_container(const JsonPlace *place) {
    return *place->at == '[' || *place->at == '{';
}
