/* The tunables' defaults, and reading them from text. */
#include "vm/tier/tuning.h"

Tuning tuning_default(bool is_insistent) {
    Tuning tuning = {0};
#define X(name, usual, insistent, meaning) \
    tuning.name = (const uint32_t[]){usual, insistent}[is_insistent];
    TUNABLES(X)
#undef X
    return tuning;
}

static uint32_t *find(Tuning *tuning, Text wanted) {
#define X(name, usual, insistent, meaning) \
    if (text_is(wanted, #name)) {          \
        return &tuning->name;              \
    }
    TUNABLES(X)
#undef X
    return NULL;
}

static bool read_number(Text digits, uint32_t *number) {
    *number = 0;
    for (size_t index = 0; index < digits.length; index++) {
        if (!text_is_digit(digits.bytes[index])) {
            return false;
        }
        *number = *number * 10 + (uint32_t)(digits.bytes[index] - '0');
    }
    return digits.length > 0 && digits.length <= TUNING_DIGITS;
}

static bool apply(Tuning *tuning, Text item) {
    const char *equals = memchr(item.bytes, '=', item.length);
    uint32_t *field = equals != NULL ? find(tuning, text_between(item.bytes, equals)) : NULL;
    uint32_t number;
    if (field == NULL || !read_number(text_between(equals + 1, text_end(item)), &number)) {
        return false;
    }
    *field = number;
    return true;
}

bool tuning_parse(Tuning *tuning, Text list, Text *wrong) {
    for (;;) {
        const char *comma = memchr(list.bytes, ',', list.length);
        *wrong = comma != NULL ? text_between(list.bytes, comma) : list;
        if (!apply(tuning, *wrong)) {
            return false;
        }
        if (comma == NULL) {
            return true;
        }
        list = text_between(comma + 1, text_end(list));
    }
}
