/* Hexadecimal and binary strings, as literals, DATATYPE and the conversion functions take them.
 *
 * Blanks may stand between digits, but only with whole bytes (hexadecimal) or whole nibbles
 * (binary) to their right. The empty string is valid. */
#pragma once

#include "base/text.h"

/* The bits that one digit stands for. */
typedef enum {
    RADIX_BINARY = 1,
    RADIX_HEX = 4,
} Radix;

typedef enum {
    RADIX_VALID,
    RADIX_MISPLACED_BLANK,
    RADIX_BAD_CHARACTER,
} RadixVerdict;

typedef struct {
    RadixVerdict verdict;
    size_t offset; /* Of the offending byte, from zero, if the string is not valid. */
    size_t digits; /* How many there are, if it is. */
} RadixCheck;

RadixCheck radix_check(Text text, Radix radix);

/* The value of a byte that is known to be a hexadecimal digit. */
static inline unsigned radix_digit_value(char digit) {
    unsigned code = (unsigned char)digit;
    return (code & 15) + (code >> 6) * 9;
}

/* The upper-case digit for a value below 16. */
static inline char radix_digit(unsigned value) {
    return (char)(value + (value < 10 ? '0' : 'A' - 10));
}

/* How many bytes that many digits decode to. */
static inline size_t radix_byte_count(size_t digits, Radix radix) {
    return (digits * radix + 7) / 8;
}

/* Writes the radix_byte_count() bytes of a valid string, with zero bits on the left to fill them.
 */
void radix_decode(Text text, Radix radix, size_t digits, char *bytes);

/* Writes two hexadecimal digits for each byte. */
void radix_encode_hex(Text bytes, char *digits);
