/* Numbers that are stored lowest byte first on every machine, for bytes that may be frozen on one
 * and thawed on another. They are structures so that none can be used without being converted. */
#pragma once

#include <endian.h>
#include <stdint.h>

typedef struct {
    uint32_t stored;
} Little;

typedef struct {
    uint64_t stored;
} LittleLong;

static inline uint32_t little(Little number) {
    return le32toh(number.stored);
}

static inline Little little_of(uint32_t number) {
    return (Little){htole32(number)};
}

static inline uint64_t little_long(LittleLong number) {
    return le64toh(number.stored);
}

static inline LittleLong little_long_of(uint64_t number) {
    return (LittleLong){htole64(number)};
}
