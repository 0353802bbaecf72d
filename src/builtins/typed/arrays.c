/* Reshaping arrays of strings and of objects. Positions count from 1, and a request that names no
 * elements changes nothing. Most give the length that the array is left with. */
#include "builtins/typed/arrays.h"

#include "value/charges.h"

enum {
    MOST_ROOM_KEPT = 4096,
};

static size_t insert(Runtime *runtime, Value *array, Shape shape, int64_t position, int64_t count,
                     Value item) {
    size_t length = aggregate_count(*array);
    if (position < 1 || count < 1) {
        return length;
    }
    size_t index = size_min(position - 1, length);
    Value *items = index == length && count == 1
                       ? arrays_extend(runtime, array, shape, length + 1)
                       : aggregate_splice(runtime, array, shape, index, 0, count)->items;
    for (int64_t offset = 0; offset < count; offset++) {
        items[index + offset] = value_retain(item);
    }
    return length + count;
}

/* How many of the `count` elements from `position` there are. */
static size_t present(Value array, int64_t position, int64_t count) {
    size_t length = aggregate_count(array);
    size_t index = (uint64_t)position - 1;
    return index < length && count > 0 ? size_min(count, length - index) : 0;
}

static size_t cut(Runtime *runtime, Value *array, Shape shape, int64_t position, int64_t count) {
    size_t removed = present(*array, position, count);
    if (removed != 0) {
        aggregate_splice(runtime, array, shape, position - 1, removed, 0);
    }
    return aggregate_count(*array);
}

static Value take(Runtime *runtime, Value *array, Shape shape, size_t position, Value otherwise) {
    size_t length = aggregate_count(*array);
    if (position - 1 >= length) {
        return value_retain(otherwise);
    }
    Value item = arrays_own(runtime, array)[position - 1];
    if (position == length) {
        aggregate_array(*array)->count--;
    } else {
        value_retain(item);
        aggregate_splice(runtime, array, shape, position - 1, 1, 0);
    }
    return item;
}

static void reverse(Value *start, Value *end) {
    while (end - start > 1) {
        Value item = *start;
        *start++ = *--end;
        *end = item;
    }
}

/* Puts a block before the element that is now at `target`, by exchanging it with those between. */
static size_t move(Runtime *runtime, Value *array, int64_t position, int64_t count,
                   int64_t target) {
    size_t length = aggregate_count(*array);
    size_t start = (uint64_t)position - 1;
    size_t end = start + present(*array, position, count);
    size_t to = target < 1 ? 0 : size_min(target - 1, length);
    if (start == end || (to >= start && to <= end)) {
        return length;
    }
    Value *items = arrays_own(runtime, array);
    Value *low = items + size_min(start, to);
    Value *middle = items + (to < start ? start : end);
    Value *high = items + size_max(end, to);
    charges_owe(runtime, (size_t)(high - low) * sizeof(Value), RATE_SCAN);
    reverse(low, middle);
    reverse(middle, high);
    reverse(low, high);
    return length;
}

PRIMITIVE(rxfnsb, arrayappend) {
    return insert(runtime, primitive_lent(arguments[0]), SHAPE_STRINGS, INT64_MAX, arguments[2],
                  arguments[1]);
}

PRIMITIVE(rxfnsb, objectarrayappend) {
    return insert(runtime, primitive_lent(arguments[0]), SHAPE_VALUES, INT64_MAX, arguments[2],
                  arguments[1]);
}

PRIMITIVE(rxfnsb, arrayprepend) {
    return insert(runtime, primitive_lent(arguments[0]), SHAPE_STRINGS, 1, arguments[2],
                  arguments[1]);
}

PRIMITIVE(rxfnsb, objectarrayprepend) {
    return insert(runtime, primitive_lent(arguments[0]), SHAPE_VALUES, 1, arguments[2],
                  arguments[1]);
}

PRIMITIVE(rxfnsb, arrayinsert) {
    return insert(runtime, primitive_lent(arguments[0]), SHAPE_STRINGS, arguments[1], arguments[2],
                  arguments[3]);
}

PRIMITIVE(rxfnsb, objectarrayinsert) {
    return insert(runtime, primitive_lent(arguments[0]), SHAPE_VALUES, arguments[1], arguments[2],
                  arguments[3]);
}

PRIMITIVE(rxfnsb, arraydelete) {
    return cut(runtime, primitive_lent(arguments[0]), SHAPE_STRINGS, arguments[1], arguments[2]);
}

PRIMITIVE(rxfnsb, objectarraydelete) {
    return cut(runtime, primitive_lent(arguments[0]), SHAPE_VALUES, arguments[1], arguments[2]);
}

/* An array that is cleared is usually filled again, so it keeps its room unless that is large. */
static size_t clear(Runtime *runtime, Value *array, Shape shape) {
    const Array *old = aggregate_array(*array);
    if (old != NULL && (aggregate_is_shared(&old->object) || old->capacity > MOST_ROOM_KEPT)) {
        value_store(runtime, array, 0);
    }
    return cut(runtime, array, shape, 1, INT64_MAX);
}

PRIMITIVE(rxfnsb, arraydrop) {
    return clear(runtime, primitive_lent(arguments[0]), SHAPE_STRINGS);
}

PRIMITIVE(rxfnsb, objectarraydrop) {
    return clear(runtime, primitive_lent(arguments[0]), SHAPE_VALUES);
}

PRIMITIVE(rxfnsb, arraymove) {
    return move(runtime, primitive_lent(arguments[0]), arguments[1], arguments[2], arguments[3]);
}

PRIMITIVE(rxfnsb, objectarraymove) {
    return primitive_rxfnsb_arraymove(runtime, arguments);
}

PRIMITIVE(rxfnsb, arrayhi) {
    Value *array = primitive_lent(arguments[0]);
    size_t wanted = arguments[2];
    if (wanted - 1 < aggregate_count(*array) && text_is_word(TEXT(runtime, arguments[1]), "SET")) {
        aggregate_resize(runtime, array, SHAPE_STRINGS, wanted);
    }
    return aggregate_count(*array);
}

PRIMITIVE(rxfnsb, arraypop) {
    Value *array = primitive_lent(arguments[0]);
    return take(runtime, array, SHAPE_STRINGS, aggregate_count(*array), arguments[1]);
}

PRIMITIVE(rxfnsb, arrayshift) {
    return take(runtime, primitive_lent(arguments[0]), SHAPE_STRINGS, 1, arguments[1]);
}

PRIMITIVE(vm, objects_take) {
    return take(runtime, primitive_lent(arguments[0]), SHAPE_VALUES, arguments[1], 0);
}

PRIMITIVE(rxfnsb, arrayget) {
    return value_retain(arrays_item(arguments[0], arguments[1], arguments[2]));
}

PRIMITIVE(vm, objects_get) {
    return value_retain(arrays_item(arguments[0], arguments[1], 0));
}

PRIMITIVE(rxfnsb, arrayset) {
    Value *array = primitive_lent(arguments[0]);
    int64_t position = value_integer(arguments[1]);
    size_t length = aggregate_count(*array);
    if (position < 1) {
        return length;
    }
    Value *items = arrays_extend(runtime, array, SHAPE_STRINGS, position);
    for (size_t index = length; index < (size_t)position - 1; index++) {
        items[index] = value_retain(arguments[3]);
    }
    value_store(runtime, &items[position - 1], value_retain(arguments[2]));
    return aggregate_count(*array);
}

PRIMITIVE(rxfnsb, arraycopy) {
    Value array = arguments[0];
    int64_t position = value_integer(arguments[1]);
    int64_t wanted = value_integer(arguments[2]);
    if (position < 0) {
        position += (int64_t)aggregate_count(array) + 1;
    }
    size_t count = present(array, position, wanted > 0 ? wanted : INT64_MAX);
    if (count == aggregate_count(array)) {
        return value_retain(array);
    }
    charges_make(runtime, count * sizeof(Value));
    Value copy = aggregate_make_array(runtime, SHAPE_STRINGS, count);
    for (size_t index = 0; index < count; index++) {
        aggregate_array(copy)->items[index] =
            value_retain(aggregate_array(array)->items[position - 1 + index]);
    }
    return copy;
}

PRIMITIVE(rxfnsb, arrayreverse) {
    Value *array = primitive_lent(arguments[0]);
    size_t length = aggregate_count(*array);
    if (length > 1) {
        Value *items = arrays_own(runtime, array);
        charges_owe(runtime, length * sizeof(Value), RATE_SCAN);
        reverse(items, items + length);
    }
    return length;
}
