/* Collecting and sorting tails. */
#include "value/tails.h"

#include "value/charges.h"
#include "value/compare.h"
#include "value/sorting.h"

typedef struct {
    Runtime *runtime;
    VECTOR(Value) tails;
    size_t dropped;                /* Elements that are kept to hide the default. */
    size_t count;                  /* Of parts. */
    size_t order[STEM_MOST_PARTS]; /* Which of them each level of stems is keyed by. */
    Value parts[STEM_MOST_PARTS];
} Collection;

static bool collect(Collection *collection, Stem *stem, size_t depth);

static void visit(Collection *collection, Value key, Value *place, size_t depth) {
    if (value_is_marker(*place)) {
        collection->dropped += *place == VALUE_VOID;
        return;
    }
    Runtime *runtime = collection->runtime;
    collection->parts[collection->order[depth]] = key;
    if (depth + 1 < collection->count) {
        if (!collect(collection, stem_of_value(*place), depth + 1)) {
            value_store(runtime, place, VALUE_NONE);
        }
        return;
    }
    VECTOR_PUSH(&runtime->heap, &collection->tails,
                depth == 0
                    ? value_retain(key)
                    : string_from_text(runtime, stem_join(runtime, text_of(""), collection->parts,
                                                          collection->count)));
}

/* Room that has been emptied is walked only once, as it is not charged for. False if that is all.
 */
static bool collect(Collection *collection, Stem *stem, size_t depth) {
    if (stem_shrink(collection->runtime, stem)) {
        return false;
    }
    for (size_t index = 0; index < stem->length; index++) {
        visit(collection, index, &stem->array[index], depth);
    }
    for (size_t index = 0; index < stem->table.size; index++) {
        TableEntry *entry = &stem->table.entries[index];
        visit(collection, entry->key, &entry->value, depth);
    }
    return true;
}

static void collect_shape(Collection *collection, const Stem *stem, size_t shape) {
    Value nested = stem->grid;
    if (shape != STEM_GRID_SHAPE) {
        nested = stem->shapes != VALUE_NONE
                     ? stem_get(collection->runtime, stem_of_value(stem->shapes), shape)
                     : VALUE_NONE;
    }
    if (nested == VALUE_NONE) {
        return;
    }
    collection->count = 0;
    for (size_t is_number = 0; is_number < 2; is_number++) {
        for (size_t part = 0; shape >> part > 1; part++) {
            if ((shape >> part & 1) == is_number) {
                collection->order[collection->count++] = part;
            }
        }
    }
    collect(collection, stem_of_value(nested), 0);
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

/* The comparisons that sorting makes depend on the hash seed, so their charges are replaced. */
static void charge(const Collection *collection, uint64_t units_before) {
    Runtime *runtime = collection->runtime;
    fuel_forgive(&runtime->fuel, units_before);
    fuel_owe(&runtime->fuel, FUEL_SIZED,
             charges_sorting(collection->tails.count) + collection->dropped);
    for (size_t index = 0; runtime->fuel.is_metered && index < collection->tails.count; index++) {
        charges_owe_value(runtime, collection->tails.items[index], RATE_STEP);
    }
}

Value tails_list(Runtime *runtime, Stem *stem, size_t *count) {
    Collection collection = {.runtime = runtime, .count = 1};
    Value list = VALUE_NONE;
    Stem *holder = stem_ensure(runtime, &list);
    collect(&collection, stem, 0);
    for (size_t shape = 0; shape < STEM_SHAPE_COUNT; shape++) {
        collect_shape(&collection, stem, shape);
    }
    Value *tails = collection.tails.items;
    *count = collection.tails.count;
    uint64_t units = runtime->fuel.units[FUEL_SIZED];
    size_t sorted = 1;
    while (sorted < *count && compare_tails(&tails[sorted - 1], &tails[sorted], runtime) < 0) {
        sorted++;
    }
    Sorting sorting = {runtime, sizeof(Value), compare_tails, runtime};
    Unwind unwind = sorted < *count ? sorting_sort(&sorting, tails, *count) : UNWIND_NONE;
    charge(&collection, units);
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
    if (unwind != UNWIND_NONE) {
        value_release(runtime, list);
        fault_unwind(&runtime->fault, unwind);
    }
    return list;
}
