/* The counted values of typed code: arrays, binaries, objects and references.
 *
 * They are copied on write. Whoever would change one first makes it its own, through the slot that
 * holds it. The Value zero stands for an empty array or binary, an object that has no class and an
 * invalid reference, so memory that is zeroed holds a value of any type. */
#pragma once

#include "value/runtime.h"

typedef enum {
    SHAPE_WORDS,   /* An array of ints or floats. */
    SHAPE_BYTES,   /* An array of booleans, or a binary. */
    SHAPE_VALUES,  /* An array of Values that start as zero. */
    SHAPE_STRINGS, /* An array of Values that start as "". */
    SHAPE_RECORD,
} Shape;

/* An aggregate has no hash, so it has other uses for the last bytes of its Object. */
enum {
    AGGREGATE_SHAPE_BYTE = 5,
    AGGREGATE_MARK_BYTE = 6,
};

static inline Shape aggregate_shape(const Object *object) {
    return ((const uint8_t *)object)[AGGREGATE_SHAPE_BYTE];
}

/* A number that the machine may leave on it. A new aggregate's is zero. */
static inline uint16_t aggregate_mark(const Object *object) {
    uint16_t mark;
    memcpy(&mark, (const char *)object + AGGREGATE_MARK_BYTE, sizeof mark);
    return mark;
}

static inline void aggregate_set_mark(Object *object, uint16_t mark) {
    memcpy((char *)object + AGGREGATE_MARK_BYTE, &mark, sizeof mark);
}

static inline Object aggregate_header(Shape shape) {
    Object object = {.references = 1, .kind = OBJECT_AGGREGATE};
    ((uint8_t *)&object)[AGGREGATE_SHAPE_BYTE] = (uint8_t)shape;
    return object;
}

typedef struct {
    Object object;
    size_t count;
    uint32_t capacity;
    uint32_t skipped; /* Words of its block that lie before it, as room at its front. */
    Value items[];
} Array;

#define ARRAY_COUNT_LIMIT ((size_t)UINT32_MAX)

/* What values need to know of a class. admit/typed/linkage.h has the rest. */
typedef struct {
    uint32_t field_count;
    uint32_t raw_count; /* The first fields are ints, floats and booleans. The rest are Values. */
} RecordLayout;

/* An object. */
typedef struct {
    Object object;
    const RecordLayout *layout;
    Value fields[];
} Record;

/* A float is kept as its bits. */
static inline double aggregate_float(Value word) {
    double number;
    memcpy(&number, &word, sizeof number);
    return number;
}

static inline Value aggregate_word(double number) {
    Value word;
    memcpy(&word, &number, sizeof word);
    return word;
}

/* These two are null for the Value zero. */
static inline Array *aggregate_array(Value value) {
    return (Array *)value_object(value);
}

static inline Record *aggregate_record(Value value) {
    return (Record *)value_object(value);
}

static inline size_t aggregate_count(Value array) {
    return array != 0 ? aggregate_array(array)->count : 0;
}

static inline char *aggregate_bytes(Array *array) {
    return (char *)array->items;
}

/* The bytes of a binary, valid while it is held and not changed. */
static inline Text aggregate_text(Value binary) {
    return binary != 0 ? (Text){aggregate_bytes(aggregate_array(binary)), aggregate_count(binary)}
                       : (Text){"", 0};
}

/* One that is immortal has two references for ever, so nobody takes it for their own. */
static inline bool aggregate_is_shared(const Object *object) {
    return object->references != 1;
}

/* An array with `count` elements at their starting value, and no room for more. */
Value aggregate_make_array(Runtime *runtime, Shape shape, size_t count);
Value aggregate_make_binary(Runtime *runtime, Text bytes);

/* A record whose fields are still to be written. */
static inline Record *aggregate_allocate_record(Runtime *runtime, const RecordLayout *layout) {
    Record *record =
        heap_allocate(&runtime->heap, sizeof(Record) + layout->field_count * sizeof(Value));
    record->object = aggregate_header(SHAPE_RECORD);
    record->layout = layout;
    return record;
}

/* Takes over an aggregate that nothing else refers to, and whose contents are not counted. */
Value aggregate_make_immortal(Value value);

/* Replaces the aggregate in `slot`, which is not zero, by a copy if it is shared. */
Object *aggregate_own(Runtime *runtime, Value *slot);

/* Makes the array in `slot` unshared, with `added` elements at their starting value in place of the
 * `removed` that are at `index`, from zero. Growth takes amortised constant time, and so does a
 * change at the front of anything but bytes. Adding many at once may be refused: see
 * fuel_spend(). */
Array *aggregate_splice(Runtime *runtime, Value *slot, Shape shape, size_t index, size_t removed,
                        size_t added);

static inline Array *aggregate_resize(Runtime *runtime, Value *slot, Shape shape, size_t count) {
    size_t present = aggregate_count(*slot);
    size_t kept = size_min(present, count);
    return aggregate_splice(runtime, slot, shape, kept, present - kept, count - kept);
}

/* However deeply they are nested, it takes no more of the C stack. */
void aggregate_destroy(Runtime *runtime, Object *object);
