/* DATATYPE. */
#include "builtins/datatype.h"

#include "base/radix.h"
#include "base/symbol.h"
#include "builtins/argument.h"
#include "value/number.h"

static Lanes not_lower(Lanes bytes, const void *unused) {
    return ~lanes_within(bytes, 'a', 'z');
}

static Lanes not_upper(Lanes bytes, const void *unused) {
    return ~lanes_within(bytes, 'A', 'Z');
}

static Lanes not_letter(Lanes bytes, const void *unused) {
    return not_lower(bytes, unused) & not_upper(bytes, unused);
}

static Lanes not_alphanumeric(Lanes bytes, const void *unused) {
    return not_letter(bytes, unused) & ~lanes_within(bytes, '0', '9');
}

bool datatype_of_text(Text text, char type) {
    switch (type) {
    case 'A':
        return datatype_consists_without(text, not_alphanumeric);
    case 'L':
        return datatype_consists_without(text, not_lower);
    case 'M':
        return datatype_consists_without(text, not_letter);
    case 'U':
        return datatype_consists_without(text, not_upper);
    case 'S':
        return symbol_kind(text) != SYMBOL_INVALID;
    default:
        return radix_check(text, type == 'B' ? RADIX_BINARY : RADIX_HEX).verdict == RADIX_VALID;
    }
}

Value builtin_datatype(Runtime *runtime, const Value *arguments, size_t count) {
    char type = argument_option(runtime, arguments, 1, "ABLMNSUWX", '\0');
    if (type == '\0' || type == 'N') {
        bool is_number = number_of(runtime, arguments[0]) != VALUE_NONE;
        return type == 'N' ? value_from_integer(is_number)
               : is_number ? STRING_SHORT("NUM")
                           : STRING_SHORT("CHAR");
    }
    if (type == 'W') {
        int64_t whole = 0;
        return value_from_integer(number_to_whole(runtime, arguments[0], false, &whole));
    }
    return value_from_integer(datatype_of_text(TEXT(runtime, arguments[0]), type));
}
