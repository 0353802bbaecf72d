/* Searching and sorting arrays of strings. Equality and order are the normal comparison's. */
#include "base/scan.h"
#include "builtins/typed/arrays.h"
#include "builtins/typed/ranks.h"
#include "value/charges.h"
#include "value/pieces.h"

typedef bool Test(Runtime *runtime, Value item, Value wanted);

static bool is_equal(Runtime *runtime, Value item, Value wanted) {
    return unicode_compare(runtime, item, wanted) == 0;
}

static bool has_part(Runtime *runtime, Value item, Value wanted) {
    return charges_find(runtime, TEXT(runtime, item), TEXT(runtime, wanted)) != NULL;
}

static Value folded(Runtime *runtime, Value value, bool keeps_case) {
    return keeps_case ? value_retain(value) : primitive_rxfnsb_upper(runtime, &value);
}

ALWAYS_INLINE size_t search(Runtime *runtime, Value array, Test *test, Value value, int64_t start,
                            bool keeps_case) {
    FuelAttempt outer = fuel_begin(&runtime->fuel, FUEL_REPEATABLE);
    Value wanted = folded(runtime, value, keeps_case);
    size_t found = 0;
    size_t at = start < 1 ? 1 : start;
    for (; found == 0 && at <= aggregate_count(array) && fuel_lasts(&runtime->fuel); at++) {
        fuel_owe(&runtime->fuel, FUEL_SIZED, 1);
        Value item = folded(runtime, aggregate_array(array)->items[at - 1], keeps_case);
        found = test(runtime, item, wanted) ? at : 0;
        value_release(runtime, item);
    }
    value_release(runtime, wanted);
    fuel_require(runtime, found == 0 && at <= aggregate_count(array));
    fuel_end(&runtime->fuel, outer);
    return found;
}

PRIMITIVE(rxfnsb, arrayfind) {
    return search(runtime, arguments[1], has_part, arguments[0], arguments[2], arguments[3] == 1);
}

/* Whether an item plainly differs from a word: a string that is no number and has no outer space.
 */
ALWAYS_INLINE bool is_unlike(Value item, Value word) {
    if (!string_is_heap(item)) {
        return item != word && !value_is_object(item) && !string_has_outer_space(item);
    }
    const String *a = string_of(item);
    const String *b = string_of(word);
    size_t tail = a->length - sizeof(Value);
    return a->bytes[a->length - 1] != ' ' &&
           (!string_is_heap(word) || a->length != b->length ||
            memcmp(a->bytes + tail, b->bytes + tail, sizeof(Value)) != 0);
}

static size_t index_of(Runtime *runtime, Value array, Value wanted, int64_t start,
                       bool keeps_case) {
    size_t at = start < 1 ? 1 : start;
    double number = 0;
    if (keeps_case && !runtime->fuel.is_metered && !string_has_outer_space(wanted) &&
        (value_is_short(wanted) || string_is_heap(wanted)) &&
        !unicode_to_float(runtime, wanted, &number)) {
        for (; at <= aggregate_count(array); at++) {
            Value item = aggregate_array(array)->items[at - 1];
            if (!is_unlike(item, wanted) && is_equal(runtime, item, wanted)) {
                return at;
            }
        }
    }
    return search(runtime, array, is_equal, wanted, (int64_t)at, keeps_case);
}

PRIMITIVE(rxfnsb, arrayindexof) {
    return index_of(runtime, arguments[0], arguments[1], arguments[2], arguments[3] == 1);
}

PRIMITIVE(rxfnsb, arraycontains) {
    return index_of(runtime, arguments[0], arguments[1], 1, arguments[2] == 1) != 0;
}

/* Sorting. The comparison is not transitive among numbers and other strings, which rules out the
 * C library's qsort. */

enum {
    SHORT_RUN = 256,
    LONGEST_SHARED_START = CHARGES_SHORTEST / 2, /* Comparing so much is free. */
};

typedef struct {
    Rank rank;
    Value key; /* Owned. */
    Value item;
} Entry;

typedef struct {
    Runtime *runtime;
    int wrong_order; /* What comparing two entries gives if the second must come first. */
    Entry *spare;    /* Room for half of the entries. */
    Entry *entries;
    size_t count;
} Sort;

ALWAYS_INLINE bool is_inverted(const Sort *sort, const Entry *first, const Entry *second) {
    if (ranks_decide(first->rank, second->rank)) {
        return (first->rank > second->rank) == (sort->wrong_order > 0);
    }
    return unicode_compare(sort->runtime, first->key, second->key) == sort->wrong_order;
}

/* Shell's sort, with his own gaps. They leave ties as cREXX does, but are too slow for long runs.
 */
static void sort_short_run(const Sort *sort, Entry *entries, size_t count) {
    for (size_t gap = count / 2; gap > 0; gap /= 2) {
        for (size_t next = gap; next < count; next++) {
            Entry entry = entries[next];
            size_t at = next;
            for (; at >= gap && is_inverted(sort, &entries[at - gap], &entry); at -= gap) {
                entries[at] = entries[at - gap];
            }
            entries[at] = entry;
        }
    }
}

static void merge_sort(const Sort *sort, Entry *entries, size_t count) {
    if (count < 2) {
        return;
    }
    size_t half = count / 2;
    merge_sort(sort, entries, half);
    merge_sort(sort, entries + half, count - half);
    runtime_poll(sort->runtime);
    const Entry *left = memcpy(sort->spare, entries, half * sizeof(Entry));
    const Entry *right = entries + half;
    for (Entry *to = entries; left < sort->spare + half; to++) {
        *to = right < entries + count && is_inverted(sort, left, right) ? *right++ : *left++;
    }
}

/* How many bytes all the keys start with. */
static size_t shared_start(Runtime *runtime, const Entry *entries, size_t count) {
    Text first = TEXT(runtime, entries[0].key);
    size_t shared = size_min(first.length, LONGEST_SHARED_START);
    for (size_t index = 1; index < count && shared > 0; index++) {
        Text text = TEXT(runtime, entries[index].key);
        shared = scan_common_prefix(first.bytes, text.bytes, size_min(shared, text.length));
    }
    return shared;
}

/* Keys that are all numbers, or of which none is, have finer ranks than a mixture. A long one that
 * may be a number is charged whenever it is read, so it is left to the comparison. */
static void rank_entries(Runtime *runtime, Entry *entries, size_t count) {
    size_t numbers = 0;
    bool is_mixed = false;
    for (size_t index = 0; index < count && !is_mixed; index++) {
        Value key = entries[index].key;
        double number = 0;
        if (charges_may_be_long(key)) {
            is_mixed = ranks_of(runtime, key) == RANK_UNKNOWN;
        } else if (unicode_to_float(runtime, key, &number)) {
            entries[index].rank = ranks_of_float(number);
            numbers++;
        }
        is_mixed |= numbers != 0 && numbers != index + 1;
    }
    size_t shared = numbers == 0 && !is_mixed ? shared_start(runtime, entries, count) : 0;
    for (size_t index = 0; index < count && numbers != count; index++) {
        Value key = entries[index].key;
        entries[index].rank = is_mixed ? ranks_of(runtime, key)
                                       : ranks_of_text(pieces_after(TEXT(runtime, key), shared));
    }
}

static void sort_all(void *context) {
    const Sort *sort = context;
    (sort->count <= SHORT_RUN ? sort_short_run : merge_sort)(sort, sort->entries, sort->count);
}

/* An interrupt leaves the array as it was. */
static void sort_array(Runtime *runtime, Value *array, size_t skipped, bool ascends) {
    size_t count = aggregate_count(*array);
    size_t size = (count + count / 2) * sizeof(Entry);
    Value *items = arrays_own(runtime, array);
    Entry *entries = heap_allocate(&runtime->heap, size);
    for (size_t index = 0; index < count; index++) {
        Value item = items[index];
        Value key = skipped == 0
                        ? value_retain(item)
                        : unicode_part(runtime, item, TEXT(runtime, item), skipped, INT64_MAX);
        entries[index] = (Entry){RANK_UNKNOWN, key, item};
    }
    rank_entries(runtime, entries, count);
    Sort sort = {runtime, ascends ? 1 : -1, entries + count, entries, count};
    Unwind unwind = fault_protect(&runtime->fault, sort_all, &sort);
    if (unwind != UNWIND_NONE && unwind != UNWIND_HALT) { /* It may be in the middle of a move. */
        fault_unwind(&runtime->fault, unwind);
    }
    for (size_t index = 0; index < count; index++) {
        items[index] = unwind == UNWIND_NONE ? entries[index].item : items[index];
        value_release(runtime, entries[index].key);
    }
    heap_free(&runtime->heap, entries, size);
    if (unwind != UNWIND_NONE) {
        fault_unwind(&runtime->fault, unwind);
    }
}

static void announce(Runtime *runtime, int64_t offset, Text order, size_t count) {
    const Text parts[] = {text_of("ArraySort Debug offset="),
                          TEXT_OF_INTEGER(offset),
                          text_of(", order="),
                          order,
                          text_of(", items="),
                          TEXT_OF_INTEGER(count)};
    runtime->scratch.count = 0;
    for (size_t index = 0; index < COUNT_OF(parts); index++) {
        vector_append_text(&runtime->heap, &runtime->scratch, parts[index]);
    }
    arrays_say_scratch(runtime);
}

PRIMITIVE(rxfnsb, arraysort) {
    Value *array = primitive_lent(arguments[0]);
    size_t count = aggregate_count(*array);
    if (count < 2) {
        return count;
    }
    fuel_charge(runtime, FUEL_SIZED, charges_sorting(count));
    int64_t offset = value_integer(arguments[1]) < 1 ? 1 : value_integer(arguments[1]);
    Value order = primitive_rxfnsb_upper(runtime, &arguments[2]);
    Text word = TEXT(runtime, order);
    bool ascends = word.length >= 3 && memcmp(word.bytes, "ASC", 3) == 0;
    if (arguments[3] == 1) {
        announce(runtime, offset, word, count);
    }
    value_release(runtime, order);
    sort_array(runtime, array, offset - 1, ascends);
    return count;
}
