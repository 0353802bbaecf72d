/* Collecting and sorting tails. */
#include "value/tails.h"

#include "value/compare.h"

#include <stdlib.h>

typedef struct {
    Runtime *runtime;
    VECTOR(Value) tails;
    Value parts[STEM_MOST_DIMENSIONS];
} Collection;

static void collect(Collection *collection, const Stem *stem, size_t depth, size_t dimensions);

static void visit(Collection *collection, Value key, Value value, size_t depth, size_t dimensions) {
    if (value_is_marker(value)) {
        return;
    }
    Runtime *runtime = collection->runtime;
    collection->parts[depth] = key;
    if (depth + 1 < dimensions) {
        collect(collection, stem_of_value(value), depth + 1, dimensions);
        return;
    }
    VECTOR_PUSH(&runtime->heap, &collection->tails,
                dimensions == 1
                    ? value_retain(key)
                    : string_from_text(
                          runtime, stem_join(runtime, text_of(""), collection->parts, dimensions)));
}

static void collect(Collection *collection, const Stem *stem, size_t depth, size_t dimensions) {
    for (size_t index = 0; index < stem->length; index++) {
        visit(collection, index, stem->array[index], depth, dimensions);
    }
    for (size_t index = 0; index < stem->table.size; index++) {
        TableEntry entry = stem->table.entries[index];
        visit(collection, entry.key, entry.value, depth, dimensions);
    }
}

/* A large number's text was made when it was hashed, so nothing here can unwind. */
static int compare_tails(const void *first, const void *second, void *runtime) {
    Value a = *(const Value *)first;
    Value b = *(const Value *)second;
    if (value_is_integer(a) && value_is_integer(b)) {
        return (value_integer(a) > value_integer(b)) - (value_integer(a) < value_integer(b));
    }
    return value_is_integer(a) || value_is_integer(b) ? (value_is_integer(a) ? -1 : 1)
                                                      : compare_strict(runtime, a, b);
}

Value tails_list(Runtime *runtime, const Stem *stem, size_t *count) {
    Collection collection = {.runtime = runtime};
    Value list = VALUE_NONE;
    Stem *holder = stem_ensure(runtime, &list);
    collect(&collection, stem, 0, 1);
    for (size_t index = 0; index < COUNT_OF(stem->grids); index++) {
        if (stem->grids[index] != VALUE_NONE) {
            collect(&collection, stem_of_value(stem->grids[index]), 0, index + 2);
        }
    }
    Value *tails = collection.tails.items;
    *count = collection.tails.count;
    size_t sorted = 1;
    while (sorted < *count && compare_tails(&tails[sorted - 1], &tails[sorted], runtime) < 0) {
        sorted++;
    }
    if (sorted < *count) {
        qsort_r(tails, *count, sizeof(Value), compare_tails, runtime);
    }
    for (size_t index = 0; index < *count / 2; index++) {
        Value tail = tails[index];
        tails[index] = tails[*count - 1 - index];
        tails[*count - 1 - index] = tail;
    }
    for (size_t index = *count; index < collection.tails.capacity; index++) {
        tails[index] = VALUE_NONE;
    }
    holder->array = tails;
    holder->length = collection.tails.capacity;
    return list;
}
