/* Arrays change as plain ones do, and their short cuts agree with the normal comparison. */
#include "builtins/typed/arrays.h"
#include "builtins/typed/ranks.h"
#include "check.h"

enum {
    LONGEST = 400,
};

static size_t below(size_t limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return (size_t)(state >> 33) % limit;
}

static void check_splicing(Runtime *runtime) {
    Value plain[LONGEST];
    Value array = 0;
    Value copy = 0;
    for (Value step = 1; step < 30000; step++) {
        size_t count = aggregate_count(array);
        size_t index = below(3) == 0 ? 0 : below(count + 1);
        size_t removed = below(size_min(count - index, below(50) == 0 ? LONGEST : 2) + 1);
        size_t added = below(size_min(LONGEST - count, below(50) == 0 ? LONGEST : 3) + 1);
        Value *items =
            aggregate_splice(runtime, &array, SHAPE_VALUES, index, removed, added)->items;
        memmove(plain + index + added, plain + index + removed,
                (count - index - removed) * sizeof(Value));
        for (size_t at = index; at < index + added; at++) {
            CHECK(items[at] == 0);
            items[at] = plain[at] = step * LONGEST + at;
        }
        CHECK(aggregate_count(array) == count + added - removed);
        CHECK(memcmp(items, plain, aggregate_count(array) * sizeof(Value)) == 0);
        if (below(40) == 0) {
            value_store(runtime, &copy, value_retain(array));
        }
    }
    value_release(runtime, array);
    value_release(runtime, copy);
}

/* After each item that is added at the front, the end gains one, loses one or stays. */
static void check_front_is_cheap(Runtime *runtime, size_t added, size_t removed) {
    const size_t steps = 20000;
    Value array = aggregate_make_array(runtime, SHAPE_VALUES, 1000);
    size_t moved = 0;
    for (size_t step = 0; step < steps; step++) {
        uintptr_t first = (uintptr_t)aggregate_array(array)->items;
        aggregate_splice(runtime, &array, SHAPE_VALUES, 0, 0, 1);
        size_t count = aggregate_count(array);
        aggregate_splice(runtime, &array, SHAPE_VALUES, count - removed, removed, added);
        moved += (uintptr_t)(aggregate_array(array)->items + 1) != first ? count : 0;
    }
    CHECK(moved < 40 * steps);
    value_release(runtime, array);
}

/* The first kind is a number, the second is not, and the third is either. */
static Value make_key(Runtime *runtime, size_t kind, const char *start) {
    static const char *const starts[] = {"", "-", "00", " ", "90071992547409"};
    static const char *const ends[][6] = {{"", ".5", ".50", "e2", ".999999999999999", " "},
                                          {"x", "x ", "-01-02", " é", "x\t", "x       y"}};
    char text[80];
    (void)snprintf(text, sizeof text, "%s%s%zu%s", start, starts[below(COUNT_OF(starts))],
                   below(20), ends[kind < 2 ? kind : below(2)][below(COUNT_OF(ends[0]))]);
    return string_from_text(runtime, text_of(text));
}

static Value make_keys(Runtime *runtime, size_t kind, const char *start) {
    Value array = aggregate_make_array(runtime, SHAPE_STRINGS, 2 + below(LONGEST));
    for (size_t index = 0; index < aggregate_count(array); index++) {
        aggregate_array(array)->items[index] = make_key(runtime, kind, start);
    }
    return array;
}

static void check_sorting(Runtime *runtime, size_t kind, const char *start) {
    Value array = make_keys(runtime, kind, start);
    Value order = string_inline(text_of("ASC"));
    primitive_rxfnsb_arraysort(runtime, (Value[]){VALUE_FROM_POINTER(&array), 1, order, 0});
    const Value *items = aggregate_array(array)->items;
    for (size_t index = 1; index < aggregate_count(array); index++) {
        CHECK(unicode_compare(runtime, items[index - 1], items[index]) <= 0);
    }
    value_release(runtime, array);
}

static void check_searching(Runtime *runtime, const char *start) {
    Value array = make_keys(runtime, 2, start);
    Value wanted = make_key(runtime, 2, start);
    Rank rank = ranks_of(runtime, wanted);
    size_t first = 0;
    for (size_t position = aggregate_count(array); position > 0; position--) {
        Value item = arrays_item(array, position, 0);
        int order = unicode_compare(runtime, item, wanted);
        Rank other = ranks_of(runtime, item);
        CHECK(!ranks_decide(other, rank) || order == (other > rank ? 1 : -1));
        first = order == 0 ? position : first;
    }
    CHECK(primitive_rxfnsb_arrayindexof(runtime, (Value[]){array, wanted, 1, 1}) == first);
    value_release(runtime, array);
    value_release(runtime, wanted);
}

int main(void) {
    static Runtime runtime;
    runtime_init(&runtime, SIZE_MAX, 1);
    check_splicing(&runtime);
    check_front_is_cheap(&runtime, 0, 0);
    check_front_is_cheap(&runtime, 1, 0);
    check_front_is_cheap(&runtime, 0, 1);
    for (int round = 0; round < 300; round++) {
        check_sorting(&runtime, 0, "");
        check_sorting(&runtime, 1, "");
        check_sorting(&runtime, 2, "a shared start ");
        check_searching(&runtime, "");
        check_searching(&runtime, "k");
        check_searching(&runtime, "a shared start ");
    }
    runtime_destroy(&runtime);
    return 0;
}
