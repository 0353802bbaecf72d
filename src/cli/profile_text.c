#include "cli/profile_text.h"

#include "base/utf8.h"

enum {
    DELETE = 0x7F,
    CONTROL_PICTURES = 0x2400,
    PICTURE_OF_DELETE = 0x2421,
    REPLACEMENT = 0xFFFD,
    LAST_CHARACTER = 0x10FFFF,
};

/* The least character that needs each length. */
static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};

/* The length of the sequence of several bytes that starts `text`, or 0 if there is none. */
static size_t decode(Text text, uint32_t *character) {
    unsigned char first = (unsigned char)text.bytes[0];
    size_t length = 2 + (size_t)(first >= 0xE0) + (size_t)(first >= 0xF0);
    if (first < 0xC0 || first >= 0xF8 || length > text.length) {
        return 0;
    }
    *character = first & (0x7FU >> length);
    for (size_t index = 1; index < length; index++) {
        if (!utf8_is_continuation(text.bytes[index])) {
            return 0;
        }
        *character = *character << 6 | (text.bytes[index] & 0x3F);
    }
    bool is_surrogate = *character >= 0xD800 && *character <= 0xDFFF;
    return *character >= least[length] && *character <= LAST_CHARACTER && !is_surrogate ? length
                                                                                        : 0;
}

/* The C1 controls, and what breaks a line or reorders the rest of it. */
static bool is_disruptive(uint32_t character) {
    return (character >= 0x80 && character <= 0x9F) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

uint32_t profile_take_character(Text *rest) {
    uint32_t character = 0;
    size_t length = decode(*rest, &character);
    if (length == 0) {
        character = (unsigned char)rest->bytes[0];
        length = 1;
    }
    *rest = text_between(rest->bytes + length, text_end(*rest));
    if (character < ' ' && character != '\t') {
        return CONTROL_PICTURES + character;
    }
    if (character == DELETE) {
        return PICTURE_OF_DELETE;
    }
    return is_disruptive(character) ? REPLACEMENT : character;
}

void profile_put_character(FILE *file, uint32_t character) {
    if (character < least[2]) {
        (void)putc((int)character, file);
        return;
    }
    int following = 1 + (character >= least[3]) + (character >= least[4]);
    (void)putc((int)((0xFF80U >> following | character >> 6 * following) & 0xFF), file);
    while (following-- > 0) {
        (void)putc((int)(0x80 | (character >> 6 * following & 0x3F)), file);
    }
}

void profile_put_text(FILE *file, Text text, CharacterWriter *put) {
    while (text.length > 0) {
        put(file, profile_take_character(&text));
    }
}
