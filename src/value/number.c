/* Moving numbers between their forms: inline, on the heap, unpacked for arithmetic, and spelt. */
#include "value/number.h"

#include "value/charges.h"

/* Making numbers */

static size_t size_for(int32_t count) {
    return sizeof(Number) + size_max((size_t)count, 1) * sizeof(Limb);
}

ALWAYS_INLINE Number *allocate(Runtime *runtime, int32_t count) {
    Number *number = heap_allocate(&runtime->heap, size_for(count));
    number->object = (Object){.references = 1, .kind = OBJECT_NUMBER};
    number->text = NULL;
    return number;
}

Value number_from_small(Runtime *runtime, Small small) {
    if (small.exponent == 0 || small.magnitude == 0) {
        return value_from_integer(small_coefficient(small));
    }
    if (small.magnitude <= VALUE_COEFFICIENT_MAX && small.exponent >= VALUE_EXPONENT_MIN &&
        small.exponent <= VALUE_EXPONENT_MAX) {
        return value_from_decimal(small_coefficient(small), small.exponent);
    }
    Number *number = allocate(runtime, 0);
    number->decimal.exponent = small.exponent;
    number->decimal.count = 0;
    number->decimal.negative = small.negative;
    number->storage[0] = small.magnitude;
    return value_from_object(&number->object);
}

ALWAYS_INLINE Value from_limbs(Runtime *runtime, const Decimal *decimal) {
    Number *number = allocate(runtime, decimal->count);
    number->decimal.top = decimal->top;
    number->decimal.limbs = number->storage;
    number->decimal.exponent = decimal->exponent;
    number->decimal.scale = decimal->scale;
    number->decimal.negative = decimal->negative;
    number->decimal.count = decimal->count;
    limbs_copy(number->storage, decimal->limbs, (size_t)decimal->count);
    return value_from_object(&number->object);
}

Value number_from_wide(Runtime *runtime, SignedWide wide) {
    Wide magnitude = (Wide)(wide < 0 ? -wide : wide);
    if (magnitude <= VALUE_INTEGER_MAX) {
        return value_from_integer((int64_t)wide);
    }
    Limb limbs[2];
    limbs[1] = limbs_split(magnitude, &limbs[0]);
    int64_t top = LIMB_DIGITS + text_count_digits(limbs[1]);
    return UNLIKELY(limbs[0] == 0)
               ? number_from_decimal(runtime, &(Decimal){top, limbs + 1, 0, 1, wide < 0, 1})
               : from_limbs(runtime, &(Decimal){top, limbs, 0, 0, wide < 0, 2});
}

static NOINLINE Value from_few_digits(Runtime *runtime, const Decimal *decimal) {
    Small small;
    return decimal_to_small(decimal, &small) ? number_from_small(runtime, small)
                                             : from_limbs(runtime, decimal);
}

Value number_from_decimal(Runtime *runtime, const Decimal *decimal) {
    return decimal_length(decimal) <= TENS_MOST ? from_few_digits(runtime, decimal)
                                                : from_limbs(runtime, decimal);
}

static NOINLINE void destroy_with_text(Runtime *runtime, Number *number) {
    heap_free(&runtime->heap, number->text, sizeof(NumberText) + number->text->length);
    heap_free(&runtime->heap, number, size_for(number->decimal.count));
}

void number_destroy(Runtime *runtime, Number *number) {
    if (number->text != NULL) {
        destroy_with_text(runtime, number);
    } else {
        heap_free(&runtime->heap, number, size_for(number->decimal.count));
    }
}

void number_make_immortal(Runtime *runtime, Number *number) {
    number_text(runtime, number);
    number->object.immortal = true;
}

/* Reading strings */

static Value read_text(Runtime *runtime, Text text) {
    Numeral numeral;
    if (numeral_scan(text, &numeral) != NUMERAL_VALID) {
        return VALUE_NONE;
    }
    Small small;
    if (numeral_to_small(&numeral, &small)) {
        return number_from_small(runtime, small);
    }
    Decimal decimal;
    numeral_to_decimal(runtime, &numeral, &decimal);
    return number_from_decimal(runtime, &decimal);
}

static Value read_short(Runtime *runtime, Value string) {
    NumberCache *workspace = decimal_workspace(runtime);
    uint64_t hash = string * UINT64_C(0x9E3779B97F4A7C15);
    Value *recent = workspace->recent[hash / (UINT64_MAX / WORKSPACE_RECENT + 1)];
    if (recent[0] == string) {
        return recent[1];
    }
    Value number = read_text(runtime, TEXT(runtime, string));
    if (value_is_object(number)) {
        value_store(runtime, &workspace->loans[workspace->loan_count++ % WORKSPACE_LOANS], number);
    } else {
        recent[0] = string;
        recent[1] = number;
    }
    return number;
}

Value number_parse(Runtime *runtime, Value string) {
    if (!value_is_short(string)) {
        String *heap_string = string_of(string);
        Value number = read_text(runtime, (Text){heap_string->bytes, heap_string->length});
        heap_string->number = number == VALUE_NONE ? VALUE_VOID : number;
        return number;
    }
    if (number_is_ruled_out(string)) {
        return VALUE_NONE;
    }
    /* Digits with leading zeros, as cut from a longer number, are too various to remember. */
    const uint64_t ones = 0x0101010101010101;
    uint64_t digits = (string ^ ones * '0') << (64 - 8 * value_short_length(string));
    if (((digits | (digits + ones * (0x80 - 10))) & ones * 0x80) == 0) {
        return value_from_integer((int64_t)tens_read_eight(digits));
    }
    return read_short(runtime, string);
}

bool number_is_out_of_range(Runtime *runtime, Value value) {
    Numeral numeral;
    charges_owe_value(runtime, value, RATE_SCAN);
    return numeral_scan(TEXT(runtime, value), &numeral) == NUMERAL_OUT_OF_RANGE;
}

/* Rounding */

void number_round(Runtime *runtime, Value number, int32_t digits, Decimal *rounded) {
    LimbBuffer *buffer = &decimal_workspace(runtime)->result;
    if (!number_is_long(number)) {
        decimal_from_small(rounded, small_round(number_small(number), digits),
                           limbs_reserve(runtime, buffer, 2));
        return;
    }
    *rounded = number_object(number)->decimal;
    decimal_truncate(runtime, rounded, rounded->top - digits - 1, buffer);
    decimal_round(rounded, digits);
}

bool number_to_whole_decimal(Runtime *runtime, Value value, int32_t digits, Decimal *whole) {
    Value number = number_of(runtime, value);
    if (number == VALUE_NONE) {
        return false;
    }
    number_round(runtime, number, digits, whole);
    whole->exponent = 0;
    return whole->scale >= 0 && whole->top <= digits;
}

bool number_to_whole(Runtime *runtime, Value value, bool wide, int64_t *whole) {
    int32_t digits = runtime->numeric.digits;
    if (wide && digits < LIMB_DIGITS) {
        digits = LIMB_DIGITS;
    }
    Value number = number_of(runtime, value);
    if (value_is_integer(number)) {
        *whole = value_integer(number);
        return (uint64_t)__builtin_llabs(*whole) < tens_limit(digits);
    }
    Decimal decimal;
    if (!number_to_whole_decimal(runtime, value, digits, &decimal)) {
        return false;
    }
    Small small;
    *whole = decimal_to_small(&decimal, &small) ? small_coefficient(small)
                                                : decimal_sign(&decimal) * VALUE_INTEGER_MAX;
    return true;
}

void number_check_lost_digits(Runtime *runtime, Value operand, Value number) {
    NumberView view;
    const Decimal *decimal = number_view(number, &view);
    if (decimal->top - decimal_last_place(decimal) > runtime->numeric.digits) {
        fault_describe(&runtime->fault, 0, (const Text[FAULT_MAX_INSERTS]){TEXT(runtime, operand)});
        fault_unwind(&runtime->fault, UNWIND_LOST_DIGITS);
    }
}

/* Spelling */

size_t number_length(Runtime *runtime, Number *number) {
    if (number->text != NULL) {
        return number->text->length;
    }
    NumberView view;
    const Decimal *decimal = number_view(value_from_object(&number->object), &view);
    NumeralLayout layout = numeral_canonical(decimal);
    return numeral_length(decimal, &layout);
}

static NOINLINE void spell(Runtime *runtime, Number *number) {
    NumberView view;
    const Decimal *decimal = number_view(value_from_object(&number->object), &view);
    NumeralLayout layout = numeral_canonical(decimal);
    size_t length = numeral_length(decimal, &layout);
    number->text = heap_allocate(&runtime->heap, sizeof(NumberText) + length);
    number->text->length = length;
    numeral_put(number->text->bytes, decimal, &layout);
}

Text number_text(Runtime *runtime, Number *number) {
    if (number->text == NULL) {
        spell(runtime, number);
    }
    return (Text){number->text->bytes, number->text->length};
}

Value number_laid_out(Runtime *runtime, const Decimal *decimal, const NumeralLayout *layout,
                      size_t before, size_t after) {
    /* A plain spelling is usually a number's own, and then the digits need not be written. */
    if (before + after == 0 && layout->exponent == 0 && decimal->count > 0 &&
        !decimal_is_exponential(decimal, NUMERIC_MAX_DIGITS) && layout->fraction <= LIMB_DIGITS) {
        Decimal padded = *decimal;
        padded.exponent = -(int64_t)layout->fraction;
        charges_make(runtime, (size_t)decimal_length(&padded));
        return number_from_decimal(runtime, &padded);
    }
    StringDraft draft;
    char *to =
        charges_begin_string(runtime, &draft, before + numeral_length(decimal, layout) + after);
    memset(to, ' ', before);
    memset(numeral_put(to + before, decimal, layout), ' ', after);
    return string_finish(runtime, &draft);
}
