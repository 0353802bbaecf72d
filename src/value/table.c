/* Hash tables of values. */
#include "value/table.h"

#include "value/compare.h"

enum {
    SMALLEST_SIZE = 4,
    LARGEST_SIZE = 1 << 30,
};

/* Tags */

static bool has_tags(size_t size) {
    return size >= LANES;
}

static char *tags_of(const Table *table) {
    return (char *)(table->entries + table->size);
}

/* Keys that collide share the low bits of their hashes, so all the bits are mixed in. */
static char tag_for(uint32_t hash) {
    return (char)(hash * 0x9E3779B1 >> 25 | 0x80);
}

/* The mask of the LANES entries from `index` on that may have the tag. */
ALWAYS_INLINE uint64_t tagged(const Table *table, uint32_t index, char tag) {
    return has_tags(table->size)
               ? lanes_test(tags_of(table) + (index & (table->size - 1)), lanes_equal, &tag)
               : (1U << table->size) - 1;
}

static void set_tag(Table *table, size_t index, char tag) {
    tags_of(table)[index] = tag;
    if (index < LANES) {
        tags_of(table)[table->size + index] = tag;
    }
}

static size_t tag_count(size_t size) {
    return has_tags(size) ? size + LANES : 0;
}

static size_t bytes_for(size_t size) {
    return size * sizeof(TableEntry) + tag_count(size);
}

/* Searching by text */

/* An object's hash has too few bits to reach all of the largest tables, so its lowest repeat. */
static uint32_t home_of(uint32_t hash) {
    return hash | hash << OBJECT_HASH_BITS;
}

ALWAYS_INLINE bool have_same_text(Runtime *runtime, Value a, Value b) {
    if (value_object(a)->kind != OBJECT_STRING || value_object(b)->kind != OBJECT_STRING) {
        return compare_objects_equal(runtime, a, b);
    }
    return text_equal((Text){string_of(a)->bytes, string_of(a)->length},
                      (Text){string_of(b)->bytes, string_of(b)->length});
}

ALWAYS_INLINE bool is_key(Runtime *runtime, Value stored, Value key, uint32_t hash) {
    if (stored == key || !value_is_object(stored)) {
        return stored == key;
    }
    /* A string's text is often in the cache line after its header. */
    __builtin_prefetch((const char *)value_object(stored) + offsetof(String, storage));
    return value_object(stored)->hash == hash && have_same_text(runtime, stored, key);
}

NOINLINE Value *table_search_object(Runtime *runtime, const Table *table, Value key) {
    uint32_t hash = string_hash(runtime, key);
    __builtin_prefetch(table_entry(table, hash));
    for (uint32_t start = home_of(hash);; start += LANES) {
        for (uint64_t mask = tagged(table, start, tag_for(hash)); mask != 0; mask &= mask - 1) {
            uint32_t index = start + (uint32_t)lanes_lowest(mask);
            TableEntry *entry = table_entry(table, index);
            if (is_key(runtime, entry->key, key, hash)) {
                /* The next search for this tail can then go by address. */
                if (key == runtime->joined_tail.key) {
                    value_store(runtime, &runtime->joined_tail.key, value_retain(entry->key));
                }
                runtime->latest_find = (LatestFind){hash, index};
                return &entry->value;
            }
        }
        if (tagged(table, start, 0) != 0) {
            return NULL;
        }
    }
}

Value *table_find_object(Runtime *runtime, const Table *table, Value key) {
    Value *place = table_guess_object(runtime, table, key);
    return place != NULL ? place : table_search_object(runtime, table, key);
}

/* Adding and rebuilding */

static Value *insert(Runtime *runtime, Table *table, TableEntry added) {
    uint32_t hash = value_is_object(added.key) ? string_hash(runtime, added.key)
                                               : table_hash_inline(runtime, added.key);
    size_t index = (value_is_object(added.key) ? home_of(hash) : hash) & (table->size - 1);
    while (table->entries[index].key != VALUE_NONE) {
        index = (index + 1) & (table->size - 1);
    }
    if (has_tags(table->size)) {
        set_tag(table, index, tag_for(hash));
    }
    table->entries[index] = added;
    table->count++;
    return &table->entries[index].value;
}

static void vacate(Table *table) {
    table->count = 0;
    memset(tags_of(table), 0, tag_count(table->size));
    for (size_t index = 0, size = table->size; index < size; index++) {
        table->entries[index] = (TableEntry){VALUE_NONE, VALUE_NONE};
    }
}

void table_reserve(Runtime *runtime, Table *table, size_t added) {
    Table old = *table;
    size_t kept = added;
    for (size_t index = 0; index < old.size; index++) {
        kept += old.entries[index].value != VALUE_NONE;
    }
    size_t size = SMALLEST_SIZE;
    while (size < kept * 5 / 2) {
        size *= 2;
    }
    if (size > LARGEST_SIZE) {
        heap_exhausted(&runtime->heap);
    }
    *table = (Table){heap_allocate(&runtime->heap, bytes_for(size)), (uint32_t)size, 0};
    vacate(table);
    for (size_t index = 0; index < old.size; index++) {
        if (old.entries[index].value != VALUE_NONE) {
            insert(runtime, table, old.entries[index]);
        } else {
            value_release(runtime, old.entries[index].key);
        }
    }
    heap_free(&runtime->heap, old.entries, bytes_for(old.size));
}

void table_rebuild(Runtime *runtime, Table *table) {
    table_reserve(runtime, table, 0);
}

Value *table_add(Runtime *runtime, Table *table, Value key, Value value) {
    if (table_is_full(table)) {
        table_rebuild(runtime, table);
    }
    return insert(runtime, table, (TableEntry){value_retain(key), value});
}

static void release_entries(Runtime *runtime, Table table) {
    for (size_t index = 0; index < table.size; index++) {
        value_release(runtime, table.entries[index].key);
        value_release(runtime, table.entries[index].value);
    }
}

void table_clear(Runtime *runtime, Table *table) {
    release_entries(runtime, *table);
    vacate(table);
}

void table_destroy(Runtime *runtime, Table *table) {
    release_entries(runtime, *table);
    heap_free(&runtime->heap, table->entries, bytes_for(table->size));
    *table = (Table){0};
}
