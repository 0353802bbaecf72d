/* Stems: finding an element's place, and deciding how long the array should be. */
#include "value/stem.h"

#include "base/scan.h"
#include "value/charges.h"

enum {
    SHORTEST_ARRAY = 16,
    SPARSEST = 8, /* An array is worth having while one place in so many is used. */
    CHEAP_LENGTH = 128,
    BUSY_LENGTH = 4096, /* An array up to this long is worth having if it is updated often. */
    SIZE_CLASSES = 62,
};

Stem *stem_ensure(Runtime *runtime, Value *place) {
    if (value_is_marker(*place)) {
        Stem *stem = heap_allocate(&runtime->heap, sizeof(Stem));
        *stem = (Stem){
            .object = {.references = 1, .kind = OBJECT_STEM},
            .fallback = VALUE_NONE,
            .grid = VALUE_NONE,
            .shapes = VALUE_NONE,
        };
        *place = value_from_object(&stem->object);
    }
    return stem_of_value(*place);
}

static void vacate(Value *array, size_t start, size_t end) {
#pragma GCC unroll 8
    for (size_t index = start; index < end; index++) {
        array[index] = VALUE_NONE;
    }
}

static void empty(Runtime *runtime, Stem *stem, size_t longest_kept) {
    Value *array = stem->array;
#pragma GCC unroll 4
    for (size_t index = 0, length = stem->length; index < length; index++) {
        value_release(runtime, array[index]);
    }
    if (stem->length <= longest_kept) {
        vacate(array, 0, stem->length);
    } else {
        heap_free(&runtime->heap, array, stem->length * sizeof(Value));
        stem->array = NULL;
        stem->length = 0;
    }
    /* A few tallies that are reset in a loop keep their table, until a trip does not use it. */
    if (stem->table.count > 0 && stem->table.size <= longest_kept / SPARSEST) {
        table_clear(runtime, &stem->table);
    } else if (stem->table.size > 0) {
        table_destroy(runtime, &stem->table);
    }
    value_store(runtime, &stem->grid, VALUE_NONE);
    value_store(runtime, &stem->shapes, VALUE_NONE);
    stem->updates = 0;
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
#pragma GCC unroll 4
    for (size_t index = 0; index < stem->length; index++) {
        used += stem->array[index] != VALUE_NONE;
    }
    return used;
}

static void lengthen(Runtime *runtime, Stem *stem, size_t length) {
    Value *array = heap_resize(&runtime->heap, stem->array, stem->length * sizeof(Value),
                               length * sizeof(Value));
    vacate(array, stem->length, length);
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
    if (key < stem->length) {
        return &stem->array[key];
    }
    Value *place = table_find(runtime, &stem->table, key);
    return place != NULL ? place : add_key(runtime, stem, key);
}

static size_t count_entries(const Table *table) {
    size_t used = 0;
    for (size_t index = 0; index < table->size; index++) {
        used += table->entries[index].value != VALUE_NONE;
    }
    return used;
}

/* The table has room for them all before any element moves, so a lack of memory loses none. */
static void give_up_array(Runtime *runtime, Stem *stem, size_t used) {
    table_reserve(runtime, &stem->table, used);
    for (size_t index = 0; index < stem->length; index++) {
        if (stem->array[index] != VALUE_NONE) {
            table_add(runtime, &stem->table, index, stem->array[index]);
        }
    }
    heap_free(&runtime->heap, stem->array, stem->length * sizeof(Value));
    stem->array = NULL;
    stem->length = 0;
}

bool stem_shrink(Runtime *runtime, Stem *stem) {
    size_t used = count_used(stem);
    if (stem->length > BUSY_LENGTH && used < stem->length / SPARSEST / SPARSEST) {
        give_up_array(runtime, stem, used);
    }
    size_t entries = count_entries(&stem->table);
    if (stem->table.size > CHEAP_LENGTH && entries < stem->table.size / SPARSEST / SPARSEST) {
        table_rebuild(runtime, &stem->table);
    }
    return used + entries == 0;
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

/* The keys that lead from `root` to an element. */
typedef struct {
    Value *root;
    size_t count;
    Value keys[1 + STEM_MOST_PARTS];
} Path;

ALWAYS_INLINE bool is_one_part(Value part) {
    if (value_is_short(part)) {
        uint64_t marks = part ^ LANES_EACH('.');
        return ((marks - LANES_EACH(1)) & ~marks & LANES_EACH(0x80) >> 8) == 0;
    }
    return string_is_heap(part) &&
           scan_find_byte((Text){string_of(part)->bytes, string_of(part)->length}, '.') == NULL;
}

/* False if the parts do not lead through stems, or if `may_be_split` and only their text can tell.
 */
ALWAYS_INLINE bool trace_path(const Stem *stem, const Value *parts, size_t count, bool may_be_split,
                              Path *path) {
    if (count > STEM_MOST_PARTS) {
        return false;
    }
    size_t shape = 1U << count;
    size_t next = 1;
#pragma GCC unroll 3
    for (size_t index = 0; index < count; index++) {
        if (value_is_integer(parts[index])) {
            shape |= 1U << index;
        } else if (may_be_split && !is_one_part(parts[index])) {
            return false;
        } else {
            path->keys[next++] = parts[index];
        }
    }
    if (shape == STEM_GRID_SHAPE) {
        *path = (Path){(Value *)&stem->grid, 2, {parts[0], parts[1]}};
        return true;
    }
#pragma GCC unroll 3
    for (size_t index = 0; index < count; index++) {
        if (shape >> index & 1) {
            path->keys[next++] = parts[index];
        }
    }
    path->root = (Value *)&stem->shapes;
    path->count = count + 1;
    path->keys[0] = shape;
    return shape != 1U << count;
}

/* The parts of a tail's text, handed over, if they lead through stems; otherwise none. */
static size_t split(Runtime *runtime, Value tail, Value parts[STEM_MOST_PARTS]) {
    TextBuffer buffer;
    Text rest = string_text(runtime, tail, &buffer);
    Text texts[STEM_MOST_PARTS];
    size_t count = 0;
    for (const char *period; (period = scan_find_byte(rest, '.')) != NULL;) {
        if (count == STEM_MOST_PARTS - 1) {
            return 0;
        }
        texts[count++] = text_between(rest.bytes, period);
        rest = text_between(period + 1, text_end(rest));
    }
    texts[count++] = rest;
    bool has_number = false;
    for (size_t index = 0; count > 1 && index < count; index++) {
        has_number |= value_is_integer(string_inline(texts[index]));
    }
    for (size_t index = 0; has_number && index < count; index++) {
        parts[index] = string_from_text(runtime, texts[index]);
    }
    return has_number ? count : 0;
}

static void release_parts(Runtime *runtime, const Value *parts, size_t count) {
    for (size_t index = 0; index < count; index++) {
        value_release(runtime, parts[index]);
    }
}

ALWAYS_INLINE Value *find_path(Runtime *runtime, const Path *path) {
    Value *place = path->root;
    for (size_t index = 0; index < path->count; index++) {
        if (place == NULL || value_is_marker(*place)) {
            return NULL;
        }
        place = stem_find_key(runtime, stem_of_value(*place), path->keys[index]);
    }
    return place;
}

NOINLINE static Value *add_path(Runtime *runtime, const Path *path) {
    Value *place = path->root;
    for (size_t index = 0; index < path->count; index++) {
        place = make_key(runtime, stem_ensure(runtime, place), path->keys[index]);
    }
    return place;
}

/* Elements */

Value stem_get_spelt(Runtime *runtime, const Stem *stem, Value tail) {
    Value parts[STEM_MOST_PARTS];
    size_t count = split(runtime, tail, parts);
    Path path;
    const Value *place = count > 0 && trace_path(stem, parts, count, false, &path)
                             ? find_path(runtime, &path)
                             : NULL;
    release_parts(runtime, parts, count);
    return stem_element_at(stem, place);
}

NOINLINE static Value get_joined(Runtime *runtime, const Stem *stem, const Value *parts,
                                 size_t count) {
    return stem_get(runtime, stem, joined_key(runtime, parts, count));
}

ALWAYS_INLINE Value get_parts(Runtime *runtime, const Stem *stem, const Value *parts,
                              size_t count) {
    Path path;
    return trace_path(stem, parts, count, true, &path)
               ? stem_element_at(stem, find_path(runtime, &path))
               : get_joined(runtime, stem, parts, count);
}

Value stem_get_parts(Runtime *runtime, const Stem *stem, const Value *parts, size_t count) {
    return count == 2   ? get_parts(runtime, stem, parts, 2)
           : count == 3 ? get_parts(runtime, stem, parts, 3)
                        : get_joined(runtime, stem, parts, count);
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
static void prune(Runtime *runtime, Value *place, const Value *keys, size_t count) {
    if (count > 1) {
        prune(runtime, stem_find_key(runtime, stem_of_value(*place), keys[0]), keys + 1, count - 1);
    }
    if (is_small_and_empty(stem_of_value(*place))) {
        value_store(runtime, place, VALUE_NONE);
    }
}

ALWAYS_INLINE void set_path(Runtime *runtime, const Path *path, Value value) {
    Value *place = find_path(runtime, path);
    if (place != NULL || value != VALUE_NONE) {
        value_store(runtime, place != NULL ? place : add_path(runtime, path), value);
    }
    if (UNLIKELY(value == VALUE_NONE) && place != NULL) {
        prune(runtime, path->root, path->keys, path->count);
    }
}

NOINLINE static void set_absent(Runtime *runtime, Stem *stem, Value tail, Value value) {
    Value parts[STEM_MOST_PARTS];
    size_t count = value_is_integer(tail) || is_one_part(tail) ? 0 : split(runtime, tail, parts);
    Path path;
    if (count > 0 && trace_path(stem, parts, count, false, &path)) {
        set_path(runtime, &path, value);
    } else if (value != VALUE_NONE) {
        *add_key(runtime, stem, tail) = value;
    }
    release_parts(runtime, parts, count);
}

NOINLINE void stem_set(Runtime *runtime, Stem *stem, Value tail, Value value) {
    Value *place = stem_find_key(runtime, stem, tail);
    if (place != NULL) {
        value_store(runtime, place, stored_form(stem, value));
    } else {
        set_absent(runtime, stem, tail, stored_form(stem, value));
    }
}

ALWAYS_INLINE void set_parts(Runtime *runtime, Stem *stem, const Value *parts, size_t count,
                             Value value) {
    Path path;
    if (trace_path(stem, parts, count, true, &path)) {
        set_path(runtime, &path, stored_form(stem, value));
    } else {
        stem_set(runtime, stem, joined_key(runtime, parts, count), value);
    }
}

void stem_set_parts(Runtime *runtime, Stem *stem, const Value *parts, size_t count, Value value) {
    if (count == 2) {
        set_parts(runtime, stem, parts, 2, value);
    } else if (count == 3) {
        set_parts(runtime, stem, parts, 3, value);
    } else {
        stem_set(runtime, stem, joined_key(runtime, parts, count), value);
    }
}

/* Tails outside the array. Rare cases are kept out of line, so that the others need no frame. */

NOINLINE static Value get_by_text(Runtime *runtime, const Stem *stem, Value tail) {
    return stem_get_found(runtime, stem, tail, table_search_object(runtime, &stem->table, tail));
}

static COLD Value get_charged(Runtime *runtime, const Stem *stem, Value tail) {
    charges_owe_long(runtime, tail, RATE_SCAN);
    return stem_get(runtime, stem, tail);
}

static COLD void set_charged(Runtime *runtime, Stem *stem, Value tail, Value value) {
    charges_owe_long(runtime, tail, RATE_SCAN);
    stem_set(runtime, stem, tail, value);
}

Value stem_get_hashed(Runtime *runtime, const Stem *stem, Value tail) {
    if (value_is_object(tail) && charges_apply_to(runtime, tail)) {
        return get_charged(runtime, stem, tail);
    }
    if (stem->table.size == 0) {
        return stem_get_found(runtime, stem, tail, NULL);
    }
    if (!value_is_object(tail)) {
        return stem_get_found(runtime, stem, tail, table_find_inline(runtime, &stem->table, tail));
    }
    const Value *place = table_guess_object(runtime, &stem->table, tail);
    return place != NULL ? stem_element_at(stem, place) : get_by_text(runtime, stem, tail);
}

/* Counts by code or by year have few tails, far apart. Once updating them has cost more than an
 * array that covers them would, they get one, however empty it is. */
NOINLINE static void set_busy(Runtime *runtime, Stem *stem, Value index, Value value) {
    stem->updates = 0;
    lengthen(runtime, stem, (size_t)1 << (64 - __builtin_clzll(index | 1)));
    value_store(runtime, &stem->array[index], value);
}

void stem_set_hashed(Runtime *runtime, Stem *stem, Value tail, Value value) {
    if (value_is_object(tail) && charges_apply_to(runtime, tail)) {
        set_charged(runtime, stem, tail, value);
        return;
    }
    Value *place = NULL;
    if (stem->table.size > 0) {
        place = value_is_object(tail) ? table_guess_object(runtime, &stem->table, tail)
                                      : table_find_inline(runtime, &stem->table, tail);
    }
    if (place == NULL) {
        stem_set(runtime, stem, tail, value);
    } else if (tail < BUSY_LENGTH && ++stem->updates > BUSY_LENGTH + stem->table.size) {
        set_busy(runtime, stem, tail, value);
    } else {
        value_store(runtime, place, value);
    }
}
