/* Stems: finding an element's place, and deciding how long the array should be. */
#include "value/stem.h"

enum {
    SHORTEST_ARRAY = 16,
    SPARSEST = 8, /* An array is worth having while one place in so many is used. */
    CHEAP_LENGTH = 128,
    SIZE_CLASSES = 62,
};

Stem *stem_ensure(Runtime *runtime, Value *place) {
    if (value_is_marker(*place)) {
        Stem *stem = heap_allocate(&runtime->heap, sizeof(Stem));
        *stem = (Stem){
            .object = {.references = 1, .kind = OBJECT_STEM},
            .fallback = VALUE_NONE,
            .grids = {VALUE_NONE, VALUE_NONE},
        };
        *place = value_from_object(&stem->object);
    }
    return stem_of_value(*place);
}

static void empty(Runtime *runtime, Stem *stem, size_t longest_kept) {
    Value *array = stem->array;
    for (size_t index = 0, length = stem->length; index < length; index++) {
        value_store(runtime, &array[index], VALUE_NONE);
    }
    if (stem->length > longest_kept) {
        heap_free(&runtime->heap, array, stem->length * sizeof(Value));
        stem->array = NULL;
        stem->length = 0;
    }
    if (stem->table.size > 0) {
        table_destroy(runtime, &stem->table);
    }
    for (size_t index = 0; index < COUNT_OF(stem->grids); index++) {
        value_store(runtime, &stem->grids[index], VALUE_NONE);
    }
    stem->is_sparse = false;
}

void stem_destroy(Runtime *runtime, Stem *stem) {
    empty(runtime, stem, 0);
    value_release(runtime, stem->fallback);
    heap_free(&runtime->heap, stem, sizeof(Stem));
}

void stem_reset(Runtime *runtime, Stem *stem, Value fallback) {
    empty(runtime, stem, CHEAP_LENGTH);
    value_store(runtime, &stem->fallback, fallback);
}

/* The array */

static size_t count_used(const Stem *stem) {
    size_t used = 0;
    for (size_t index = 0; index < stem->length; index++) {
        used += stem->array[index] != VALUE_NONE;
    }
    return used;
}

static void lengthen(Runtime *runtime, Stem *stem, size_t length) {
    Value *array = heap_resize(&runtime->heap, stem->array, stem->length * sizeof(Value),
                               length * sizeof(Value));
    for (size_t index = stem->length; index < length; index++) {
        array[index] = VALUE_NONE;
    }
    for (size_t index = 0; index < stem->table.size; index++) {
        TableEntry *entry = &stem->table.entries[index];
        if (entry->key < length && entry->value != VALUE_NONE) {
            array[entry->key] = entry->value;
            entry->value = VALUE_NONE;
        }
    }
    stem->array = array;
    stem->length = length;
}

/* Doubles the array for an index just past it, as filling a stem in order needs. */
static void consider_doubling(Runtime *runtime, Stem *stem, Value index) {
    size_t length = size_max(2 * stem->length,
                             index < SHORTEST_ARRAY / 4 ? SHORTEST_ARRAY / 4 : SHORTEST_ARRAY);
    if (index < length && !stem->is_sparse) {
        stem->is_sparse = count_used(stem) * SPARSEST + SHORTEST_ARRAY < length;
        if (!stem->is_sparse) {
            lengthen(runtime, stem, length);
        }
    }
}

/* Before the table grows, moves to the array as many of its entries as are dense enough. */
static void rebalance(Runtime *runtime, Stem *stem) {
    uint32_t counts[SIZE_CLASSES] = {0};
    size_t candidates = 0;
    for (size_t index = 0; index < stem->table.size; index++) {
        TableEntry entry = stem->table.entries[index];
        if (entry.key <= VALUE_INTEGER_MAX && entry.value != VALUE_NONE) {
            counts[64 - __builtin_clzll(entry.key | 1)]++;
            candidates++;
        }
    }
    /* Counting the array must not cost much more than the entries that led to it. */
    if (candidates > 0 && candidates >= stem->length / SPARSEST / SPARSEST) {
        size_t used = count_used(stem);
        size_t most = (used + candidates) * SPARSEST + CHEAP_LENGTH;
        size_t best = 0;
        for (size_t bits = 0, length = 1; length <= most; bits++, length *= 2) {
            used += counts[bits];
            best = counts[bits] > 0 && length <= used * SPARSEST + CHEAP_LENGTH ? length : best;
        }
        if (best > stem->length) {
            lengthen(runtime, stem, best);
            stem->is_sparse = false;
        }
    }
    table_rebuild(runtime, &stem->table);
}

/* Single keys */

NOINLINE static Value *add_key(Runtime *runtime, Stem *stem, Value key) {
    consider_doubling(runtime, stem, key);
    if (key >= stem->length && table_is_full(&stem->table)) {
        rebalance(runtime, stem);
    }
    return key < stem->length ? &stem->array[key]
                              : table_add(runtime, &stem->table, key, VALUE_NONE);
}

ALWAYS_INLINE Value *make_key(Runtime *runtime, Stem *stem, Value key) {
    Value *place = stem_find_key(runtime, stem, key);
    return place != NULL ? place : add_key(runtime, stem, key);
}

/* Tails of several parts */

Text stem_join(Runtime *runtime, Text prefix, const Value *parts, size_t count) {
    Bytes *bytes = &runtime->scratch;
    bytes->count = 0;
    vector_append_text(&runtime->heap, bytes, prefix);
    for (size_t index = 0; index < count; index++) {
        VECTOR_RESERVE(&runtime->heap, bytes, string_length(runtime, parts[index]) + sizeof(Value));
        char *end = string_put(runtime, bytes->items + bytes->count, parts[index]);
        *end = '.';
        bytes->count = (size_t)(end + 1 - bytes->items);
    }
    return (Text){bytes->items, bytes->count - 1};
}

/* The count of whole numbers that `text` is made of, if a grid takes so many; else zero. */
static size_t split_text(Text text, Value indices[STEM_MOST_DIMENSIONS]) {
    const char *start = text.bytes;
    size_t count = 0;
    for (const char *at = start;; at++) {
        bool is_last = at == text_end(text);
        if (!is_last && *at != '.') {
            if (!string_may_start_number(*at)) {
                return 0;
            }
            continue;
        }
        Value index = string_inline(text_between(start, at));
        if (!value_is_integer(index) || count == STEM_MOST_DIMENSIONS) {
            return 0;
        }
        indices[count++] = index;
        start = at + 1;
        if (is_last) {
            return count;
        }
    }
}

NOINLINE static void join_afresh(Runtime *runtime, const Value *parts, size_t count) {
    JoinedTail *joined = &runtime->joined_tail;
    value_store(runtime, &joined->key,
                string_from_text(runtime, stem_join(runtime, text_of(""), parts, count)));
    joined->count = count <= COUNT_OF(joined->parts) ? count : 0;
    for (size_t index = 0; index < joined->count; index++) {
        value_store(runtime, &joined->parts[index], value_retain(parts[index]));
    }
}

/* Programs tend to use one tail several times running, as in `n.key.i = n.key.i + 1`. */
ALWAYS_INLINE Value joined_key(Runtime *runtime, const Value *parts, size_t count) {
    const JoinedTail *joined = &runtime->joined_tail;
    bool is_known = joined->count == count;
    for (size_t index = 0; is_known && index < count; index++) {
        is_known = joined->parts[index] == parts[index];
    }
    if (!is_known) {
        join_afresh(runtime, parts, count);
    }
    return joined->key;
}

ALWAYS_INLINE bool are_indices(const Value *parts, size_t count) {
    bool all_whole = count - 2 <= STEM_MOST_DIMENSIONS - 2;
    for (size_t index = 0; all_whole && index < count; index++) {
        all_whole = value_is_integer(parts[index]);
    }
    return all_whole;
}

ALWAYS_INLINE Value *find_in_grid(Runtime *runtime, const Stem *stem, const Value *indices,
                                  size_t count) {
    Value *place = (Value *)&stem->grids[count - 2];
    for (size_t index = 0; index < count; index++) {
        if (place == NULL || value_is_marker(*place)) {
            return NULL;
        }
        place = stem_find_key(runtime, stem_of_value(*place), indices[index]);
    }
    return place;
}

static Value *add_to_grid(Runtime *runtime, Stem *stem, const Value *indices, size_t count) {
    Value *place = &stem->grids[count - 2];
    for (size_t index = 0; index < count; index++) {
        place = make_key(runtime, stem_ensure(runtime, place), indices[index]);
    }
    return place;
}

/* Elements */

Value stem_get_spelt(Runtime *runtime, const Stem *stem, Value tail) {
    Value indices[STEM_MOST_DIMENSIONS];
    size_t count = split_text(TEXT(runtime, tail), indices);
    return stem_element_at(stem, count > 1 ? find_in_grid(runtime, stem, indices, count)
                                           : stem_find_key(runtime, stem, tail));
}

ALWAYS_INLINE Value get_parts(Runtime *runtime, const Stem *stem, const Value *parts,
                              size_t count) {
    return are_indices(parts, count)
               ? stem_element_at(stem, find_in_grid(runtime, stem, parts, count))
               : stem_get(runtime, stem, joined_key(runtime, parts, count));
}

Value stem_get_parts(Runtime *runtime, const Stem *stem, const Value *parts, size_t count) {
    return count == 2 ? get_parts(runtime, stem, parts, 2) : get_parts(runtime, stem, parts, count);
}

/* What to store for `value`. If that is VALUE_NONE, an absent element need not be made. */
static Value stored_form(const Stem *stem, Value value) {
    return value == VALUE_NONE && stem->fallback != VALUE_NONE ? VALUE_VOID : value;
}

static bool is_small_and_empty(const Stem *row) {
    if (row->length + row->table.size > 2 * SHORTEST_ARRAY || count_used(row) > 0) {
        return false;
    }
    for (size_t index = 0; index < row->table.size; index++) {
        if (row->table.entries[index].value != VALUE_NONE) {
            return false;
        }
    }
    return true;
}

/* Frees the rows that a drop has emptied, so that a queue of records does not grow. */
static void prune(Runtime *runtime, Value *place, const Value *indices, size_t count) {
    if (count > 1) {
        prune(runtime, stem_find_key(runtime, stem_of_value(*place), indices[0]), indices + 1,
              count - 1);
    }
    if (is_small_and_empty(stem_of_value(*place))) {
        value_store(runtime, place, VALUE_NONE);
    }
}

static void set_in_grid(Runtime *runtime, Stem *stem, const Value *indices, size_t count,
                        Value value) {
    Value *place = find_in_grid(runtime, stem, indices, count);
    value = stored_form(stem, value);
    if (place != NULL || value != VALUE_NONE) {
        value_store(runtime, place != NULL ? place : add_to_grid(runtime, stem, indices, count),
                    value);
    }
    if (place != NULL && value == VALUE_NONE) {
        prune(runtime, &stem->grids[count - 2], indices, count);
    }
}

NOINLINE static void set_absent(Runtime *runtime, Stem *stem, Value tail, Value value) {
    Value indices[STEM_MOST_DIMENSIONS];
    size_t count = stem_is_single_key(tail) ? 0 : split_text(TEXT(runtime, tail), indices);
    if (count > 1) {
        set_in_grid(runtime, stem, indices, count, value);
    } else if (stored_form(stem, value) != VALUE_NONE) {
        *add_key(runtime, stem, tail) = stored_form(stem, value);
    }
}

void stem_set(Runtime *runtime, Stem *stem, Value tail, Value value) {
    Value *place = stem_find_key(runtime, stem, tail);
    if (place != NULL) {
        value_store(runtime, place, stored_form(stem, value));
    } else {
        set_absent(runtime, stem, tail, value);
    }
}

void stem_set_parts(Runtime *runtime, Stem *stem, const Value *parts, size_t count, Value value) {
    if (are_indices(parts, count)) {
        set_in_grid(runtime, stem, parts, count, value);
    } else {
        stem_set(runtime, stem, joined_key(runtime, parts, count), value);
    }
}
