/* A hash table from Rexx values to values, which owns both. Keys match as == does.
 *
 * It is open-addressed and seeded. All zeros is an empty table. To remove an entry, set its value
 * to VALUE_NONE; the key stays until the table is next rebuilt. */
#pragma once

#include "value/runtime.h"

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

Value *table_find_object(Runtime *runtime, const Table *table, Value key);

/* Where the key's value is, or null. The place is valid until the next addition. */
ALWAYS_INLINE Value *table_find(Runtime *runtime, const Table *table, Value key) {
    if (table->size == 0) {
        return NULL;
    }
    if (value_is_object(key)) {
        return table_find_object(runtime, table, key);
    }
    for (uint32_t index = table_hash_inline(runtime, key);; index++) {
        TableEntry *entry = &table->entries[index & (table->size - 1)];
        if (entry->key == key) {
            return &entry->value;
        }
        if (entry->key == VALUE_NONE) {
            return NULL;
        }
    }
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

/* Leaves it empty. */
void table_destroy(Runtime *runtime, Table *table);
