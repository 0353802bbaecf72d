/* Concatenation. Bit N of `blanks` puts a blank before value N. */
#pragma once

#include "value/string.h"

enum {
    CONCAT_MOST = 16,
};

Value concat_two(Runtime *runtime, Value left, Value right, bool blank);
Value concat_many(Runtime *runtime, const Value *values, size_t count, unsigned blanks);

/* Replace `*target`, which is not a marker, by itself and what follows. They change the string in
 * place where nothing else can see it. `values[0]` is `*target`. */
void concat_append_one(Runtime *runtime, Value *target, Value right, bool blank);
void concat_append_many(Runtime *runtime, Value *target, const Value *values, size_t count,
                        unsigned blanks);
