/* Reading and writing the places of typed code. Each step only checks, as in the handlers. */
#include "native/holders.h"

#include "vm/typed/loans.h"

/* Registers */

static void move_word(Native *native) {
    cells_write(native, native_op(native)->a, cells_read_number(native, native_op(native)->b), 0);
}

static void load_word(Native *native) {
    cells_write(native, native_op(native)->a, ir_word(native, native_op(native)->value),
                values_constant(native, native_op(native)->value).facts & FACT_UNCOUNTED);
}

static void take(Native *native) {
    values_yield(native, values_take(native, native_op(native)->b));
}

static void pass(Native *native) {
    const Op *op = native_op(native);
    bool is_last = native_node(native)->action == DO_PASS_LAST;
    Known value = is_last ? values_take(native, op->b) : values_operand(native, op->b);
    if (!is_last) {
        values_retain(native, value);
    }
    cells_write(native, op->a, value.word, value.facts);
}

/* Accesses */

/* In the order of TYPED_ACCESSES. */
typedef enum {
    USE_GET_WORD,
    USE_GET_VALUE,
    USE_PUT_WORD,
    USE_PUT_VALUE,
    USE_OWN,
    USE_COUNT
} Use;

typedef struct {
    Action first; /* Of its TYPED_ACCESSES. */
    Use use;
    bool is_byte;
    bool is_number;
} Access;

static Access access_of(const Node *node) {
    if (node->action >= DO_GET_LENT_BYTE) {
        unsigned which = node->action - DO_GET_LENT_BYTE;
        return (Access){which < 2 ? DO_GET_LENT_WORD : DO_GET_ELEMENT_WORD,
                        which % 2 == 0 ? USE_GET_WORD : USE_PUT_WORD, true, true};
    }
    Use use = (node->action - DO_GET_LENT_WORD) % USE_COUNT;
    return (Access){node->action - use, use, false,
                    use == USE_PUT_WORD || (use == USE_GET_WORD && node->gets <= TYPE_BOOLEAN)};
}

static Area area_of(Access access, Area word_area) {
    return access.is_number ? word_area : word_area + AREA_VALUE - AREA_WORD;
}

/* Appending, as a loop that fills an array does, is as usual as any other store. */
static void append_if_at_end(Native *native, Access access, Ir array, Ir index) {
    Ir count = holders_count(native, array);
    native->activation->misses += native->activation->misses == 0; /* It will be full sometimes. */
    Block done = ir_block(native);
    ir_if(native, ir_not(native, ir_is_below(native, index, count)), done, 1, 1);
    flow_require(native, ir_compare(native, LLVMIntEQ, index, count));
    flow_require(native, ir_compare(native, LLVMIntNE, index, holders_capacity(native, array)));
    ir_store(native, holders_count_spot(native, array), ir_plus(native, index, 1));
    if (access.use == USE_PUT_VALUE) {
        ir_store(native, (Spot){holders_element(native, array, index, false), AREA_VALUE_ELEMENT},
                 ir_word(native, 0));
    }
    ir_fall_into(native, done);
}

static Spot element_spot(Native *native, Access access) {
    const Node *node = native_node(native);
    Ir array =
        holders_aggregate(native, holders_value(native, node->op->b), access.use >= USE_PUT_WORD);
    Ir index = holders_index(native);
    if ((access.use == USE_PUT_WORD || access.use == USE_PUT_VALUE) &&
        (node->op->d & ACCESS_APPENDS) && (node->seen->marks & (SEEN_APPENDING | SEEN_FAILING))) {
        append_if_at_end(native, access, array, index);
    } else {
        holders_check_index(native, node->op->c, node->op->integer, holders_count(native, array));
    }
    return (Spot){holders_element(native, array, index, access.is_byte),
                  area_of(access, AREA_WORD_ELEMENT)};
}

static Spot field_spot(Native *native, Access access, Ir holder, Origin *origin) {
    Ir record = holders_record(native, holder, access.use >= USE_PUT_WORD);
    *origin = footing_origin_of_field(native, holder);
    return holders_field(native, record, native_op(native)->c, area_of(access, AREA_WORD_FIELD));
}

static Spot spot_of(Native *native, Access access, Origin *origin) {
    const Op *op = native_op(native);
    bool is_written = access.use >= USE_PUT_WORD;
    switch (access.first) {
    case DO_GET_LENT_WORD:
        *origin = footing_origin_of_loan(native, op->b);
        return ir_spot(native, holders_slot(native, op->b, is_written),
                       access.is_byte ? LOANS_LOWEST_BYTE : 0, area_of(access, AREA_WORD));
    case DO_GET_ATTRIBUTE_WORD:
        return field_spot(native, access, holders_lent_value(native, op->b, is_written), origin);
    case DO_GET_FIELD_WORD:
        return field_spot(native, access, holders_value(native, op->b), origin);
    case DO_GET_ELEMENT_WORD:
        return element_spot(native, access);
    case DO_GET_GLOBAL_WORD:
        *origin = (Origin){ORIGIN_GLOBAL, op->b};
        return (Spot){holders_global(native, op->b), area_of(access, AREA_WORD_GLOBAL),
                      1 + (uint32_t)op->b};
    default:
        return holders_field(native, holders_aggregate(native, cells_read(native, op->b), false),
                             sizeof(Record), area_of(access, AREA_WORD_FIELD));
    }
}

/* As loans_disturb(). */
static void disturb(Native *native, Ir word) {
    Block done = ir_block(native);
    ir_if(native, ir_is_not(native, word, 0), done, 1, 1);
    Ir present = holders_present_mark(native, ir_load(native, holders_epoch(native)));
    Ir mark =
        ir_load_as(native, holders_mark(native, values_object(native, word)), LLVMTypeOf(present));
    ir_if(native, ir_compare(native, LLVMIntEQ, mark, present), done, 1, 16);
    holders_age_loans(native);
    ir_fall_into(native, done);
}

static void use_value(Native *native, Use use, Spot spot) {
    const Op *op = native_op(native);
    Known held = values_known(ir_load(native, spot), 0);
    if (op->d & ACCESS_DISTURBS) {
        disturb(native, held.word);
    }
    if (use == USE_GET_VALUE) {
        values_retain(native, held);
        values_yield(native, held);
        return;
    }
    Known value = op->d & ACCESS_TAKES ? values_take(native, op->a) : values_operand(native, op->a);
    if (!(op->d & ACCESS_TAKES)) {
        values_retain(native, value);
    }
    ir_store(native, spot, value.word);
    values_release(native, held);
}

static void use_place(Native *native, Access access, Spot spot, Origin origin) {
    const Node *node = native_node(native);
    if (access.use == USE_GET_VALUE || access.use == USE_PUT_VALUE) {
        use_value(native, access.use, spot);
    } else if (access.use == USE_PUT_WORD) {
        Ir word = node->op->a < 0 ? values_operand(native, node->op->a).word
                                  : cells_read_number(native, node->op->a);
        ir_store(native, spot, access.is_byte ? ir_narrow(native, word, native->byte) : word);
    } else if (access.is_byte) {
        cells_write(native, node->op->a, ir_widen(native, ir_load_as(native, spot, native->byte)),
                    0);
    } else {
        Ir word = ir_load_as(native, spot, node->gets == TYPE_FLOAT ? native->real : native->word);
        footing_trace(native, word, origin);
        cells_write(native, node->op->a, word, 0);
        if (access.use == USE_OWN) {
            native->activation->owned = word;
            native->activation->owner = spot.address;
        }
    }
}

static void access_place(Native *native) {
    const Node *node = native_node(native);
    Access access = access_of(node);
    Origin origin = {ORIGIN_UNKNOWN};
    Spot spot = spot_of(native, access, &origin);
    use_place(native, access, spot, origin);
}

/* An array that is full is grown with no frames, which leaves it present and unshared. So a
 * function that does this keeps its footing, and its compact calls. Growing costs fuel, so metered
 * code leaves it to the handler. */
static void grow_array(Native *native) {
    const Activation *activation = native->activation;
    const Node *node = activation->node;
    Access access = access_of(node);
    Ir word = cells_read(native, node->op->b);
    bool is_register = node->op->b < (int32_t)activation->region->routine->size;
    if (native->is_metered || !(node->op->d & ACCESS_APPENDS) ||
        !(node->seen->marks & SEEN_APPENDING) || (!is_register && word != activation->owned)) {
        native->activation->misses = node->seen->slow;
        flow_miss(native);
        return;
    }
    Ir index = holders_index(native);
    flow_require(native, ir_compare(native, LLVMIntEQ, index, holders_count_of_any(native, word)));
    uint32_t areas = native->has_done.areas;
    Shape shape = access.is_byte ? SHAPE_BYTES : (access.is_number ? SHAPE_WORDS : SHAPE_VALUES);
    Ir grown = IR_HELP(native, places_try_append, word, ir_word(native, shape));
    flow_insist(native, ir_is_not(native, grown, 0));
    if (is_register) {
        cells_write(native, node->op->b, grown, 0);
    } else {
        ir_store(native, (Spot){activation->owner, AREA_VALUE}, grown);
    }
    native->has_done.areas = areas | 1U << AREA_EXTENT;
    Spot spot = {holders_element(native, values_object(native, grown), index, access.is_byte),
                 area_of(access, AREA_WORD_ELEMENT)};
    use_place(native, access, spot, (Origin){ORIGIN_UNKNOWN});
}

static void try_append(Native *native) {
    const Op *op = native_op(native);
    const Sighting *seen = native_node(native)->seen;
    native->activation->misses = seen->count - seen->jumps;
    Ir array = holders_aggregate(native, holders_lent_value(native, op->b, true), true);
    Ir count = holders_count(native, array);
    flow_require(native, ir_compare(native, LLVMIntNE, count, holders_capacity(native, array)));
    Known value = values_operand(native, op->c);
    values_retain(native, value);
    ir_store(native, (Spot){holders_element(native, array, count, false), AREA_VALUE_ELEMENT},
             value.word);
    ir_store(native, holders_count_spot(native, array), ir_plus(native, count, 1));
    flow_go(native, op + 2);
}

static void count_elements(Native *native) {
    cells_write(native, native_op(native)->a,
                holders_count_of_any(native, cells_read(native, native_op(native)->b)), 0);
}

Recipe places_recipe(Action action) {
    if (action == DO_PUT_ELEMENT_WORD || action == DO_PUT_ELEMENT_VALUE ||
        action == DO_PUT_ELEMENT_BYTE) {
        return (Recipe){access_place, grow_array};
    }
    if (region_is_access(action)) {
        return (Recipe){access_place};
    }
    switch (action) {
    case DO_MOVE_WORD:
        return (Recipe){move_word};
    case DO_LOAD_WORD:
        return (Recipe){load_word};
    case DO_TAKE:
        return (Recipe){take};
    case DO_PASS:
    case DO_PASS_LAST:
        return (Recipe){pass};
    case DO_TRY_APPEND:
        return (Recipe){try_append};
    case DO_COUNT:
        return (Recipe){count_elements};
    default:
        return (Recipe){0};
    }
}
