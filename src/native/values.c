/* Testing and counting values. */
#include "native/values.h"

Known values_constant(const Native *native, Value value) {
    Value span = native->activation->region->span;
    return values_known(ir_word(native, value),
                        (value != VALUE_NONE ? FACT_SET : 0) |
                            (value_is_counted(value) ? FACT_COUNTED : FACT_UNCOUNTED) |
                            (value + span / 2 < span ? FACT_WHOLE : 0));
}

Known values_operand(Native *native, int32_t offset) {
    if (offset < 0) {
        return values_constant(native, *(const Value *)((const char *)native_op(native) + offset));
    }
    return (Known){cells_read(native, offset),
                   cells_facts(native, offset) | (native->is_typed ? FACT_SET : 0), offset};
}

Ir values_has_tag(Native *native, Ir word, unsigned tag) {
    return ir_is(native, ir_down(native, word, VALUE_TAG_SHIFT), tag);
}

Ir values_is_integer(Native *native, Ir word) {
    return ir_is(native, ir_down(native, ir_plus(native, word, VALUE_INTEGER_MAX + 1), 62), 0);
}

Ir values_is_whole(Native *native, Ir word) {
    Value span = native->activation->region->span;
    if (span != 0) {
        return ir_is_below(native, ir_plus(native, word, (int64_t)(span / 2)),
                           ir_word(native, span));
    }
    return ir_is_below(native, ir_add(native, word, cells_read(native, CELL_OF(whole_limit))),
                       cells_read(native, CELL_OF(whole_span)));
}

Ir values_is_object(Native *native, Ir word) {
    return ir_is(native, ir_or(native, ir_down(native, word, VALUE_TAG_SHIFT), ir_word(native, 2)),
                 VALUE_TAG_IMMORTAL);
}

Ir values_object(Native *native, Ir word) {
    return ir_to_pointer(native, ir_up(native, word, 64 - VALUE_TAG_SHIFT));
}

static uint32_t flags_of(Object object) {
    uint32_t flags;
    memcpy(&flags, &object.references + 1, sizeof flags);
    return flags;
}

Ir values_has_flags(Native *native, Ir object, Object mask, Object example) {
    Ir flags =
        ir_load_as(native, ir_spot(native, object, sizeof(uint32_t), AREA_MARK), native->half);
    return ir_is(native, ir_mask(native, flags, flags_of(mask)), flags_of(example));
}

/* Guards */

static void note(Native *native, Known *value, unsigned facts) {
    value->facts |= facts;
    if (value->offset >= 0) {
        cells_learn(native, value->offset, facts);
    }
}

void values_require(Native *native, Known *value, unsigned fact) {
    if ((value->facts & fact) == fact) {
        return;
    }
    switch (fact) {
    case FACT_WHOLE:
        /* Both truths are whole, unless there are too few digits for any number to be. */
        if (!(value->facts & FACT_BOOLEAN) || native->activation->region->span == 0) {
            flow_require(native, values_is_whole(native, value->word));
        }
        note(native, value, FACTS_WHOLE);
        break;
    case FACT_BOOLEAN:
        flow_require(native, ir_is_below(native, value->word, ir_word(native, 2)));
        note(native, value, FACTS_BOOLEAN);
        break;
    case FACT_COUNTED:
        flow_require(native, values_has_tag(native, value->word, VALUE_TAG_COUNTED));
        note(native, value, FACT_COUNTED | FACT_SET);
        break;
    case FACT_UNCOUNTED:
        flow_require(native,
                     ir_not(native, values_has_tag(native, value->word, VALUE_TAG_COUNTED)));
        note(native, value, FACT_UNCOUNTED);
        break;
    default:
        flow_require(native, ir_is_not(native, value->word, VALUE_NONE));
        note(native, value, FACT_SET);
    }
}

Known values_given(Native *native, int32_t offset) {
    Known value = values_operand(native, offset);
    if (offset >= 0) {
        values_require(native, &value, FACT_SET);
    }
    return value;
}

void values_expect(Native *native, Known *value, unsigned kinds) {
    kinds = native_may_guess(native) && kinds != 0 ? kinds : KIND_ANY;
    if ((value->facts & FACTS_INLINE) == FACTS_INLINE) {
        return;
    }
    if (kinds == KIND_WHOLE && !native->is_typed) {
        values_require(native, value, FACT_WHOLE);
    } else if (!(kinds & KIND_COUNTED)) {
        /* Those two tags differ only in their last bit. */
        flow_require(native, ir_is_not(native, ir_down(native, value->word, VALUE_TAG_SHIFT + 1),
                                       VALUE_TAG_COUNTED / 2));
        note(native, value, FACTS_INLINE);
    } else if (!(value->facts & FACT_SET)) {
        flow_require(native, ir_not(native, values_has_tag(native, value->word, VALUE_TAG_MARKER)));
        note(native, value, FACT_SET);
    }
}

/* Counting */

/* Goes on if the value is counted, with its count changed. Returns the new count. */
static Ir add_reference(Native *native, Known value, int64_t change, Block done) {
    if (!(value.facts & FACT_COUNTED)) {
        bool is_usual = native_node(native)->seen->results & KIND_COUNTED || native->is_typed;
        ir_if(native, values_has_tag(native, value.word, VALUE_TAG_COUNTED), done, 1,
              is_usual ? 1 : 8);
    }
    Spot spot = {values_object(native, value.word), AREA_REFERENCES};
    Ir count = ir_plus(native, ir_load_as(native, spot, native->half), change);
    ir_store(native, spot, count);
    return count;
}

void values_retain(Native *native, Known value) {
    if (!(value.facts & FACT_UNCOUNTED)) {
        Block done = ir_block(native);
        add_reference(native, value, 1, done);
        ir_fall_into(native, done);
    }
}

void values_release(Native *native, Known value) {
    if (!(value.facts & FACT_UNCOUNTED)) {
        Block done = ir_block(native);
        ir_if(native, ir_is(native, add_reference(native, value, -1, done), 0), done, 1, 4);
        IR_HELP(native, value_destroy, values_object(native, value.word));
        ir_fall_into(native, done);
    }
}

void values_store(Native *native, int32_t offset, Known value) {
    unsigned facts = cells_facts(native, offset);
    Known old = facts & FACT_UNCOUNTED ? values_known(NULL, facts) : values_operand(native, offset);
    cells_write(native, offset, value.word, value.facts);
    values_release(native, old);
}

Known values_take(Native *native, int32_t offset) {
    Known value = values_operand(native, offset);
    cells_write(native, offset, ir_word(native, 0), FACTS_INLINE);
    return values_known(value.word, value.facts);
}
