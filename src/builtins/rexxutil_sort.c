/* SYSSTEMSORT and REGMULTISTEMSORT. The keys are cut and folded once, into the scratch space. */
#include "builtins/extras.h"
#include "builtins/stem_array.h"
#include "value/charges.h"
#include "value/pieces.h"
#include "value/sorting.h"

typedef struct {
    size_t first; /* The elements. */
    size_t count;
    size_t offset; /* The columns. */
    size_t width;
    bool descends;
    bool ignores_case;
} Sort;

typedef struct {
    size_t index;
    size_t length;
    char bytes[]; /* Eight zeros follow them. */
} Key;

/* Most comparisons are settled by `head`, the first bytes in which keys may differ. */
typedef struct {
    uint64_t head;
    const Key *key;
} Entry;

static size_t key_size(size_t length) {
    return sizeof(Key) + (length / 8 + 2) * 8;
}

static Text key_text(const Key *key) {
    return (Text){key->bytes, key->length};
}

static int compare_entries(const void *left_entry, const void *right_entry, void *sort) {
    const Entry *left = left_entry;
    const Entry *right = right_entry;
    int order = left->head != right->head ? (left->head > right->head ? 1 : -1)
                                          : text_compare(key_text(left->key), key_text(right->key));
    if (order == 0) {
        return (left->key > right->key) - (left->key < right->key);
    }
    return ((const Sort *)sort)->descends == (order < 0) ? 1 : -1;
}

/* Returns how many bytes all the keys start with in common. */
static size_t gather_keys(StemArray *array, const Sort *sort) {
    Runtime *runtime = array->runtime;
    Bytes *keys = &runtime->scratch;
    keys->count = 0;
    size_t shared = SIZE_MAX;
    for (size_t index = sort->first; index < sort->first + sort->count; index++) {
        runtime_poll(runtime);
        stem_array_require(runtime, 1);
        Value value = stem_array_get(array, index);
        Text text =
            pieces_fitted(pieces_after(TEXT(runtime, value), sort->offset), sort->width).text;
        charges_owe(runtime, text.length, RATE_STEP);
        VECTOR_RESERVE(&runtime->heap, keys, key_size(text.length));
        Key *key = (Key *)(keys->items + keys->count);
        *key = (Key){index, text.length};
        memset(text_copy(key->bytes, text), 0, 8);
        if (sort->ignores_case) {
            string_put_in_case(key->bytes, text, false);
        }
        keys->count += key_size(text.length);
        shared = scan_common_prefix(((const Key *)keys->items)->bytes, key->bytes,
                                    size_min(shared, text.length));
        value_release(runtime, value);
    }
    return shared;
}

static void reorder(StemArray *array, const Sort *sort, const Entry *entries) {
    Value *values = stem_array_allocate(array->runtime, sort->count);
    for (size_t index = 0; index < sort->count; index++) {
        values[index] = stem_array_get(array, entries[index].head);
    }
    stem_array_store(array, sort->first, values, sort->count);
}

/* Sorts the first of the named arrays, keeping equal keys in order, and moves the others alike. */
static void sort_arrays(Runtime *runtime, const Value *names, size_t count, Sort sort) {
    if (sort.count < 2) {
        return;
    }
    fuel_charge(runtime, FUEL_SIZED, charges_sorting(sort.count));
    StemArray array;
    stem_array_open(runtime, names[0], &array);
    size_t shared = gather_keys(&array, &sort);
    Entry *entries = heap_allocate(&runtime->heap, sort.count * sizeof(Entry));
    const char *next = runtime->scratch.items;
    for (size_t index = 0; index < sort.count; index++) {
        const Key *key = (const Key *)next;
        uint64_t head = 0;
        memcpy(&head, key->bytes + shared, sizeof head);
        entries[index] = (Entry){be64toh(head), key};
        next += key_size(key->length);
    }
    Unwind unwind = sorting_sort(&(Sorting){runtime, sizeof(Entry), compare_entries, &sort},
                                 entries, sort.count);
    if (unwind != UNWIND_NONE) {
        heap_free(&runtime->heap, entries, sort.count * sizeof(Entry));
        fault_unwind(&runtime->fault, unwind);
    }
    /* Setting elements may use the scratch space, so the heads now say where each comes from. */
    for (size_t index = 0; index < sort.count; index++) {
        entries[index].head = entries[index].key->index;
    }
    for (size_t index = 0; index < count; index++) {
        stem_array_open(runtime, names[index], &array);
        reorder(&array, &sort, entries);
    }
    heap_free(&runtime->heap, entries, sort.count * sizeof(Entry));
}

/* Two pairs of arguments: the order and the case, and the first and last columns. */
static Sort sort_options(Runtime *runtime, const Value *arguments, size_t manner, size_t columns) {
    Sort sort = {.first = 1};
    sort.descends = argument_option(runtime, arguments, manner, "AD", 'A') == 'D';
    sort.ignores_case = argument_option(runtime, arguments, manner + 1, "CIS", 'C') == 'I';
    sort.offset = argument_position(runtime, arguments, columns, 1) - 1;
    size_t last = argument_position(runtime, arguments, columns + 1, SIZE_MAX);
    sort.width = last - size_min(last, sort.offset);
    return sort;
}

Value builtin_sysstemsort(Runtime *runtime, const Value *arguments, size_t count) {
    Value padded[7];
    extras_pad_arguments(runtime, arguments, count, padded, COUNT_OF(padded));
    Sort sort = sort_options(runtime, padded, 1, 5);
    StemArray array;
    size_t length = 0;
    bool is_array = stem_array_open_measured(runtime, padded[0], &array, &length);
    sort.first = argument_position(runtime, padded, 3, 1);
    size_t last = argument_count(runtime, padded, 4, length);
    if (!is_array || last > length || sort.first > last + 1) {
        return STEM_ARRAY_FAILED;
    }
    sort.count = last + 1 - sort.first;
    sort_arrays(runtime, padded, 1, sort);
    return STEM_ARRAY_SUCCEEDED;
}

Value builtin_regmultistemsort(Runtime *runtime, const Value *arguments, size_t count) {
    enum {
        FIRST_NAME = 4
    };
    Sort sort = sort_options(runtime, arguments, 0, 2);
    for (size_t index = FIRST_NAME; index < size_max(count, FIRST_NAME + 1); index++) {
        if (!argument_given(arguments, index)) {
            FAULT_RAISE(&runtime->fault, ERROR(40, 5), TEXT_OF_INTEGER((int64_t)index + 1));
        }
        StemArray array;
        size_t length = 0;
        if (!stem_array_open_measured(runtime, arguments[index], &array, &length) ||
            (index > FIRST_NAME && length != sort.count)) {
            return STEM_ARRAY_FAILED;
        }
        sort.count = length;
    }
    sort_arrays(runtime, arguments + FIRST_NAME, count - FIRST_NAME, sort);
    return STEM_ARRAY_SUCCEEDED;
}
