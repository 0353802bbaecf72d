/* Telling whether a file is as it was, later or on another machine. */
#pragma once

#include "host/port.h"

typedef enum {
    FINGERPRINT_CONTENTS, /* The mark is a checksum, so the file may be copied or touched. */
    FINGERPRINT_TIME, /* It is too large for that, or unreadable: the mark is when it changed. */
    FINGERPRINT_KIND_COUNT
} FingerprintKind;

typedef struct {
    FingerprintKind kind;
    uint64_t size;
    uint64_t mark;
    int problem; /* The errno that kept the contents from being read, if one did. */
} Fingerprint;

/* Of the file that a descriptor is open on. `kind` is what is wanted, if the file allows it. */
Fingerprint fingerprint_take(int descriptor, FingerprintKind kind);

/* The same by name. Returns 0 or an errno, which is ESTALE if that is no ordinary file, or if there
 * is a `port` and it is not that one's. */
int fingerprint_take_named(const char *path, const Port *port, FingerprintKind kind,
                           Fingerprint *fingerprint);

static inline bool fingerprint_matches(Fingerprint one, Fingerprint other) {
    return one.kind == other.kind && one.size == other.size && one.mark == other.mark;
}
