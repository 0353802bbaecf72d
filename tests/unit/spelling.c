/* Every short text of the bytes that numbers have becomes the one value that spells it. */
#include "check.h"
#include "value/string.h"

static const char alphabet[] = "-.019E+/";

static void check_from(char *bytes, size_t length) {
    Text text = {bytes, length};
    Value value = string_inline(text);
    CHECK(text_equal(TEXT(NULL, value), text));
    Value number = length > 0 ? string_inline_number(text) : VALUE_NONE;
    CHECK(number != VALUE_NONE ? value == number : value_is_short(value));
    for (size_t index = 0; length < VALUE_SHORT_LIMIT && alphabet[index] != '\0'; index++) {
        bytes[length] = alphabet[index];
        check_from(bytes, length + 1);
    }
}

int main(void) {
    char bytes[VALUE_SHORT_LIMIT] = {0};
    check_from(bytes, 0);
    return 0;
}
