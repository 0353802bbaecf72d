/* A hash table from Rexx values to values, which owns both. Keys match as == does.
 *
 * It is open-addressed and seeded. All zeros is an empty table. To remove an entry, set its value
 * to VALUE_NONE; the key stays until the table is next rebuilt.
 *
 * In a table of LANES entries or more, they are followed by a byte for each, its tag: zero if it is
 * vacant, and otherwise some bits of its key's hash. A search by text tests LANES tags at once, so
 * it seldom reads the wrong key's text. The first tags are repeated after the last, so that the
 * test need not wrap round. */
#pragma once

#include "value/string.h"

typedef struct {
    Value key; /* VALUE_NONE in a vacant entry. */
    Value value;
} TableEntry;

typedef struct {
    TableEntry *entries;
    uint32_t size; /* Zero or a power of two. */
    uint32_t count;
} Table;

static inline uint32_t table_hash_inline(const Runtime *runtime, Value key) {
    __uint128_t product = (__uint128_t)(key ^ runtime->hash_seed) * 0x9E3779B97F4A7C15;
    return (uint32_t)(((uint64_t)product ^ (uint64_t)(product >> 64)) * 0xD6E8FEB86659FD93 >> 32);
}

static inline TableEntry *table_entry(const Table *table, size_t index) {
    return &table->entries[index & (table->size - 1)];
}

/* The parts of table_find(), for a table whose size is not zero. */

ALWAYS_INLINE Value *table_find_inline(const Runtime *runtime, const Table *table, Value key) {
    for (uint32_t index = table_hash_inline(runtime, key);; index++) {
        TableEntry *entry = table_entry(table, index);
        if (entry->key == key) {
            return &entry->value;
        }
        if (entry->key == VALUE_NONE) {
            return NULL;
        }
    }
}

/* True only for some equal strings: those that can be compared without a call or a loop. */
ALWAYS_INLINE bool table_is_plainly_key(Value stored, Value key) {
    if (!string_is_heap(stored) || value_object(key)->kind != OBJECT_STRING) {
        return false;
    }
    Text text = {string_of(key)->bytes, string_of(key)->length};
    return text.length >= 8 && text.length <= 16 &&
           text_equal(text, (Text){string_of(stored)->bytes, string_of(stored)->length});
}

/* Looks in one likely entry, without a call; null proves nothing. Programs tend to use one key
 * several times running, as in `total.key = total.key + 1`. */
ALWAYS_INLINE Value *table_guess_object(const Runtime *runtime, const Table *table, Value key) {
    uint32_t hash = value_object(key)->hash;
    if (hash == runtime->latest_find.hash) {
        TableEntry *latest = table_entry(table, runtime->latest_find.index);
        return latest->key == key || table_is_plainly_key(latest->key, key) ? &latest->value : NULL;
    }
    TableEntry *home = table_entry(table, hash);
    return home->key == key ? &home->value : NULL;
}

Value *table_search_object(Runtime *runtime, const Table *table, Value key);

/* A guess, and then a search. */
Value *table_find_object(Runtime *runtime, const Table *table, Value key);

/* Where the key's value is, or null. The place is valid until the next addition. */
ALWAYS_INLINE Value *table_find(Runtime *runtime, const Table *table, Value key) {
    if (table->size == 0) {
        return NULL;
    }
    return value_is_object(key) ? table_find_object(runtime, table, key)
                                : table_find_inline(runtime, table, key);
}

/* Borrowed; VALUE_NONE if there is none. */
static inline Value table_get(Runtime *runtime, const Table *table, Value key) {
    const Value *place = table_find(runtime, table, key);
    return place != NULL ? *place : VALUE_NONE;
}

/* Whether the next addition will rebuild the table. */
static inline bool table_is_full(const Table *table) {
    return table->count >= table->size / 2 + table->size / 8;
}

/* Adds a key that is not there, and takes over `value`. */
Value *table_add(Runtime *runtime, Table *table, Value key, Value value);

/* Drops removed entries, and leaves room for half as many again as remain. */
void table_rebuild(Runtime *runtime, Table *table);

/* The same, as if it had so many more. */
void table_reserve(Runtime *runtime, Table *table, size_t added);

/* Both leave it empty. The first keeps its room. */
void table_clear(Runtime *runtime, Table *table);
void table_destroy(Runtime *runtime, Table *table);
