/* Hash tables of values. */
#include "value/table.h"

#include "value/compare.h"
#include "value/string.h"

enum {
    SMALLEST_SIZE = 4,
    LARGEST_SIZE = 1 << 30,
};

ALWAYS_INLINE bool have_same_text(Runtime *runtime, Value a, Value b) {
    if (value_object(a)->kind != OBJECT_STRING || value_object(b)->kind != OBJECT_STRING) {
        return compare_objects_equal(runtime, a, b);
    }
    return text_equal((Text){string_of(a)->bytes, string_of(a)->length},
                      (Text){string_of(b)->bytes, string_of(b)->length});
}

NOINLINE static Value *find_by_text(Runtime *runtime, const Table *table, Value key) {
    uint32_t hash = string_hash(runtime, key);
    for (uint32_t index = hash;; index++) {
        TableEntry *entry = &table->entries[index & (table->size - 1)];
        if (entry->key == key ||
            (value_is_object(entry->key) && value_object(entry->key)->hash == hash &&
             have_same_text(runtime, entry->key, key))) {
            /* The next search for this tail can then go by address. */
            if (key == runtime->joined_tail.key) {
                value_store(runtime, &runtime->joined_tail.key, value_retain(entry->key));
            }
            runtime->latest_find = (LatestFind){hash, index};
            return &entry->value;
        }
        if (entry->key == VALUE_NONE) {
            return NULL;
        }
    }
}

/* True only for some equal strings: those that can be compared without a call or a loop. */
ALWAYS_INLINE bool are_plainly_equal(Value a, Value b) {
    if (!string_is_heap(a) || !string_is_heap(b)) {
        return false;
    }
    Text text = {string_of(a)->bytes, string_of(a)->length};
    return text.length >= 8 && text.length <= 16 &&
           text_equal(text, (Text){string_of(b)->bytes, string_of(b)->length});
}

/* Programs tend to use one key several times running, as in `total.key = total.key + 1`. */
Value *table_find_object(Runtime *runtime, const Table *table, Value key) {
    uint32_t hash = value_object(key)->hash;
    bool is_latest = hash == runtime->latest_find.hash;
    TableEntry *guess =
        &table->entries[(is_latest ? runtime->latest_find.index : hash) & (table->size - 1)];
    return guess->key == key || (is_latest && are_plainly_equal(guess->key, key))
               ? &guess->value
               : find_by_text(runtime, table, key);
}

static Value *insert(Runtime *runtime, Table *table, TableEntry added) {
    uint32_t index = value_is_object(added.key) ? string_hash(runtime, added.key)
                                                : table_hash_inline(runtime, added.key);
    while (table->entries[index & (table->size - 1)].key != VALUE_NONE) {
        index++;
    }
    TableEntry *entry = &table->entries[index & (table->size - 1)];
    *entry = added;
    table->count++;
    return &entry->value;
}

void table_rebuild(Runtime *runtime, Table *table) {
    Table old = *table;
    size_t kept = 0;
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
    *table = (Table){heap_allocate(&runtime->heap, size * sizeof(TableEntry)), (uint32_t)size, 0};
    for (size_t index = 0; index < size; index++) {
        table->entries[index] = (TableEntry){VALUE_NONE, VALUE_NONE};
    }
    for (size_t index = 0; index < old.size; index++) {
        if (old.entries[index].value != VALUE_NONE) {
            insert(runtime, table, old.entries[index]);
        } else {
            value_release(runtime, old.entries[index].key);
        }
    }
    heap_free(&runtime->heap, old.entries, old.size * sizeof(TableEntry));
}

Value *table_add(Runtime *runtime, Table *table, Value key, Value value) {
    if (table_is_full(table)) {
        table_rebuild(runtime, table);
    }
    return insert(runtime, table, (TableEntry){value_retain(key), value});
}

void table_destroy(Runtime *runtime, Table *table) {
    for (size_t index = 0; index < table->size; index++) {
        value_release(runtime, table->entries[index].key);
        value_release(runtime, table->entries[index].value);
    }
    heap_free(&runtime->heap, table->entries, table->size * sizeof(TableEntry));
    *table = (Table){0};
}
