/* A Value is one word. Its top three bits say what it is:
 *
 *   000, 111  a whole number of 62 bits, stored as itself
 *   001       a string of up to 7 bytes
 *   010, 011  a decimal: a signed 54-bit coefficient and an 8-bit exponent, neither zero
 *   100       a counted pointer to an Object
 *   101       a marker, which is not a Rexx value
 *   110       a pointer to an immortal Object, which is shared between threads and never written
 *
 * Whole numbers carry no tag, so one unsigned comparison checks type and range together: against
 * NUMERIC DIGITS, say, or the length of a stem's array.
 *
 * Every Rexx value is a string, and the representation is canonical: a string that an inline form
 * can spell always has that form, a number being preferred to a short string. So "12" is never a
 * short string, and if either of two values is inline they are strictly equal exactly when their
 * words are equal. A number spells itself as the standard's arithmetic would under FORM
 * SCIENTIFIC, which depends only on its coefficient and exponent: with an exponent if that is
 * positive or the number is below 1E-6, and plainly otherwise. Any other spelling ("01", " 1",
 * "0.0", "12E+3") is a string, whose number is worked out when needed.
 *
 * Ownership: arguments are borrowed and results are handed over, unless a header says otherwise. */
#pragma once

#include "base/heap.h"

typedef uint64_t Value;
typedef struct Runtime Runtime;

enum {
    VALUE_TAG_SHIFT = 61,
    VALUE_TAG_SHORT = 1,
    VALUE_TAG_DECIMAL = 2,
    VALUE_TAG_COUNTED = 4,
    VALUE_TAG_MARKER = 5,
    VALUE_TAG_IMMORTAL = 6,

    VALUE_SHORT_LIMIT = 7,
    VALUE_INLINE_LIMIT = 24, /* No inline value has a longer text. */
    VALUE_EXPONENT_MIN = -128,
    VALUE_EXPONENT_MAX = 127,

    OBJECT_HASH_BITS = 27,
};

#define VALUE_INTEGER_MAX ((INT64_C(1) << 61) - 1)     /* In magnitude. */
#define VALUE_COEFFICIENT_MAX ((INT64_C(1) << 53) - 1) /* In magnitude. */

#define VALUE_TAGGED(tag, payload) ((Value)(tag) << VALUE_TAG_SHIFT | (payload))
#define VALUE_EMPTY VALUE_TAGGED(VALUE_TAG_SHORT, 0)
/* No value: an unset variable, an omitted argument, an absent element. */
#define VALUE_NONE VALUE_TAGGED(VALUE_TAG_MARKER, 0)
/* A second kind of absence, for containers and caches that need to tell two apart. */
#define VALUE_VOID VALUE_TAGGED(VALUE_TAG_MARKER, 1)

/* A table can hold a C pointer as a whole number. */
#define VALUE_FROM_POINTER(pointer) ((Value)(uintptr_t)(pointer))
#define VALUE_POINTER(value) ((void *)(uintptr_t)(value)) // NOLINT(performance-no-int-to-ptr)

typedef enum {
    OBJECT_STRING,
    OBJECT_NUMBER, /* Too large to be inline; see number.h. */
    OBJECT_STEM,
    OBJECT_AGGREGATE, /* Of typed code; see aggregate.h. */
} ObjectKind;

typedef struct {
    uint32_t references;
    uint32_t kind : 2;
    uint32_t immortal : 1;
    uint32_t has_cursor : 1; /* The cursors' entry for this address is about this object. */
    uint32_t is_ascii : 1;   /* This is a string whose text has been seen to be ASCII. */
    uint32_t hash : OBJECT_HASH_BITS; /* Of the text, or zero until a table needs it. */
} Object;

static inline unsigned value_tag(Value value) {
    return (unsigned)(value >> VALUE_TAG_SHIFT);
}

static inline bool value_is_marker(Value value) {
    return value_tag(value) == VALUE_TAG_MARKER;
}

/* Whole numbers */

static inline bool value_is_integer(Value value) {
    return (value_tag(value) + 1) % 8 < 2;
}

/* `integer` must fit, as every length and count does. */
static inline Value value_from_integer(int64_t integer) {
    return (Value)integer;
}

static inline int64_t value_integer(Value value) {
    return (int64_t)value;
}

/* Inline decimals */

static inline bool value_is_decimal(Value value) {
    return value >> 62 == 1;
}

static inline Value value_from_decimal(int64_t coefficient, int exponent) {
    return VALUE_TAGGED(VALUE_TAG_DECIMAL, (Value)coefficient << 10 >> 2 | (uint8_t)exponent);
}

static inline int64_t value_coefficient(Value value) {
    return (int64_t)(value << 2) >> 10;
}

static inline int value_exponent(Value value) {
    return (int8_t)value;
}

/* Short strings: the first byte is the lowest, unused bytes are zero, the length is above them. */

static inline bool value_is_short(Value value) {
    return value_tag(value) == VALUE_TAG_SHORT;
}

static inline size_t value_short_length(Value value) {
    return value >> 56 & 7;
}

/* `bytes` must not spell an inline number. */
static inline Value value_from_short(uint64_t bytes, size_t length) {
    return VALUE_TAGGED(VALUE_TAG_SHORT, (Value)length << 56 | bytes);
}

static inline Value value_from_byte(char byte) {
    return text_is_digit(byte) ? value_from_integer(byte - '0')
                               : value_from_short((unsigned char)byte, 1);
}

/* Objects */

static inline bool value_is_counted(Value value) {
    return value_tag(value) == VALUE_TAG_COUNTED;
}

static inline bool value_is_object(Value value) {
    return (value_tag(value) | 2) == VALUE_TAG_IMMORTAL;
}

static inline Object *value_object(Value value) {
    return (Object *)(uintptr_t)(value << 3); // NOLINT(performance-no-int-to-ptr)
}

static inline Value value_from_object(const Object *object) {
    return VALUE_TAGGED(VALUE_TAG_COUNTED, (uintptr_t)object >> 3);
}

void value_destroy(Runtime *runtime, Object *object);

static inline Value value_retain(Value value) {
    if (value_is_counted(value)) {
        value_object(value)->references++;
    }
    return value;
}

static inline void value_release(Runtime *runtime, Value value) {
    if (value_is_counted(value) && --value_object(value)->references == 0) {
        value_destroy(runtime, value_object(value));
    }
}

/* Hands `value` over to `slot`, and releases what was there. */
static inline void value_store(Runtime *runtime, Value *slot, Value value) {
    Value old = *slot;
    *slot = value;
    value_release(runtime, old);
}
