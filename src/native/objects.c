/* Making objects, and asking for their class. */
#include "native/holders.h"

#include "vm/typed/loans.h"

/* The block comes straight from its free list. */
static void make_object(Native *native) {
    const Class *class = native_op(native)->class;
    size_t size = sizeof(Record) + class->layout.field_count * sizeof(Value);
    native->activation->misses = 1;
    if (size > HEAP_SMALL_LIMIT) {
        flow_miss(native);
        return;
    }
    size_t lists = offsetof(Instance, runtime.heap.free_lists);
    Spot list = ir_spot(native, native->instance,
                        (ptrdiff_t)(lists + heap_round(size) / HEAP_GRAIN * sizeof(HeapLink *)),
                        AREA_INSTANCE);
    Ir block = ir_load(native, list);
    flow_require(native, ir_is_not(native, block, 0));
    Ir record = ir_to_pointer(native, block);
    ir_store(native, list, ir_load(native, (Spot){record, AREA_ANY}));
    Object header = aggregate_header(SHAPE_RECORD);
    Value first;
    memcpy(&first, &header, sizeof first);
    ir_store(native, (Spot){record, AREA_ANY}, ir_word(native, first));
    ir_store(native, IR_FIELD(native, record, Record, layout, ANY),
             ir_address(native, class->heading));
    for (size_t index = 0; index < class->layout.field_count; index++) {
        ir_store(
            native,
            ir_spot(native, record, (ptrdiff_t)(sizeof(Record) + index * sizeof(Value)), AREA_ANY),
            ir_word(native, aggregate_record(class->prototype)->fields[index]));
    }
    Ir word = ir_or(native, ir_down(native, block, 3),
                    ir_word(native, VALUE_TAGGED(VALUE_TAG_COUNTED, 0)));
    values_yield(native, values_known(word, FACT_COUNTED));
}

static void test_class(Native *native) {
    const Op *op = native_op(native);
    const Sighting *seen = native_node(native)->seen;
    if (op->class->is_interface) {
        native->activation->misses = seen->count;
        flow_miss(native);
        return;
    }
    Ir heading = ir_to_pointer(native, holders_layout(native, values_operand(native, op->b).word));
    Ir class =
        ir_load_as(native, IR_FIELD(native, heading, Heading, class, HEADING), native->pointer);
    Ir real = ir_load(native, IR_FIELD(native, class, Class, real, HEADING));
    cells_write(native, op->a, ir_widen(native, ir_is(native, real, (uintptr_t)op->class)), 0);
}

/* The call that follows is for an object of another class. */
static void try_field(Native *native) {
    const Node *node = native_node(native);
    const Op *op = node->op;
    Ir word = cells_read(native, op->b);
    Join calls = {0};
    uint32_t misses = node->seen->count - node->seen->jumps;
    flow_if(native, ir_is_not(native, word, 0), &calls, node->seen->jumps, 0);
    Ir record = values_object(native, word);
    Ir layout = holders_layout_of(native, record);
    flow_if(native, ir_is(native, layout, (uintptr_t)op->heading), &calls, node->seen->jumps,
            misses);
    if (node->action == DO_TRY_FIELD_WORD) {
        cells_write(native, op->a,
                    ir_load(native, holders_field(native, record, op->c, AREA_WORD_FIELD)), 0);
    } else {
        Known value = values_known(
            ir_load(native, holders_field(native, record, op->c, AREA_VALUE_FIELD)), 0);
        values_retain(native, value);
        values_yield(native, value);
    }
    flow_go(native, op + 1 + op->d);
    flow_land(native, &calls);
}

Recipe objects_recipe(Action action) {
    switch (action) {
    case DO_NEW:
        return (Recipe){make_object, .is_judged = true};
    case DO_IS:
        return (Recipe){test_class};
    case DO_TRY_FIELD_WORD:
    case DO_TRY_FIELD_VALUE:
        return (Recipe){try_field};
    default:
        return (Recipe){0};
    }
}
