/* Hashes of a string's bytes, and random identifiers. Programs see the values, so they are fixed.
 */
#include "base/radix.h"
#include "builtins/random.h"
#include "builtins/typed/primitive.h"

/* In spite of its name, this is SDBM's hash from the last byte, folded and without its sign. */
PRIMITIVE(rxfnsb, fnv) {
    const uint64_t base = 65599;
    Text text = TEXT(runtime, arguments[0]);
    const unsigned char *bytes = (const unsigned char *)text.bytes;
    uint64_t hash = 0;
    size_t left = text.length;
    /* Four bytes share each multiplication that has to wait for the one before. */
    for (; left >= 4; left -= 4) {
        uint64_t high = bytes[left - 1] * base + bytes[left - 2];
        uint64_t low = bytes[left - 3] * base + bytes[left - 4];
        hash = hash * (base * base * base * base) + (high * (base * base) + low);
    }
    for (; left > 0; left--) {
        hash = hash * base + bytes[left - 1];
    }
    return (hash ^ hash >> 16) & INT64_MAX;
}

PRIMITIVE(rxmath, djb2) {
    Text text = TEXT(runtime, arguments[0]);
    uint32_t hash = 5381;
    for (size_t index = 0; index < text.length; index++) {
        hash = hash * 33 + (uint32_t)(signed char)text.bytes[index];
    }
    return hash;
}

PRIMITIVE(rxmath, fnv1a) {
    Text text = TEXT(runtime, arguments[0]);
    uint32_t hash = 2166136261;
    for (size_t index = 0; index < text.length; index++) {
        hash = (hash ^ (unsigned char)text.bytes[index]) * 16777619;
    }
    return hash;
}

/* The remainders of a byte's two halves are independent, so two small tables do for a large one. */
PRIMITIVE(rxmath, crc32) {
    static const uint32_t low[16] = {
        0x00000000, 0x77073096, 0xEE0E612C, 0x990951BA, 0x076DC419, 0x706AF48F,
        0xE963A535, 0x9E6495A3, 0x0EDB8832, 0x79DCB8A4, 0xE0D5E91E, 0x97D2D988,
        0x09B64C2B, 0x7EB17CBD, 0xE7B82D07, 0x90BF1D91,
    };
    static const uint32_t high[16] = {
        0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4,
        0x4DB26158, 0x5005713C, 0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C,
        0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C,
    };
    Text text = TEXT(runtime, arguments[0]);
    uint32_t remainder = UINT32_MAX;
    for (size_t index = 0; index < text.length; index++) {
        remainder ^= (unsigned char)text.bytes[index];
        remainder = remainder >> 8 ^ low[remainder & 15] ^ high[remainder >> 4 & 15];
    }
    return ~remainder;
}

static uint32_t rotate(uint32_t bits, unsigned count) {
    return bits << count | bits >> (32 - count);
}

static uint32_t scramble(const char *bytes, size_t count) {
    return rotate((uint32_t)lanes_load_word(bytes, count) * 0xCC9E2D51, 15) * 0x1B873593;
}

/* MurmurHash3, of 32 bits. */
PRIMITIVE(rxmath, murmur) {
    Text text = TEXT(runtime, arguments[0]);
    uint32_t hash = (uint32_t)arguments[1];
    size_t done = 0;
    for (; text.length - done >= 4; done += 4) {
        hash = rotate(hash ^ scramble(text.bytes + done, 4), 13) * 5 + 0xE6546B64;
    }
    hash ^= scramble(text.bytes + done, text.length - done) ^ (uint32_t)text.length;
    hash = (hash ^ hash >> 16) * 0x85EBCA6B;
    hash = (hash ^ hash >> 13) * 0xC2B2AE35;
    return hash ^ hash >> 16;
}

/* Of version 4: x is any digit, and y one from 8 to b. */
PRIMITIVE(rxmath, uuid) {
    char text[] = "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx";
    uint64_t random[2];
    random[0] = random_fresh(runtime);
    random[1] = random_fresh(runtime);
    size_t used = 0;
    for (char *at = text; *at != '\0'; at++) {
        if (*at == 'x' || *at == 'y') {
            unsigned digit = random[used / 16] >> used % 16 * 4 & 15;
            *at = text_lower(radix_digit(*at == 'y' ? 8 + digit % 4 : digit));
            used++;
        }
    }
    return string_from_text(runtime, text_of(text));
}
