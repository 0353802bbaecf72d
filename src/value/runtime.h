/* What operations on values need from the instance that runs them. */
#pragma once

#include "base/vector.h"
#include "value/fuel.h"
#include "value/value.h"

#include <stdatomic.h>

enum {
    NUMERIC_DEFAULT_DIGITS = 9,
    NUMERIC_MAX_DIGITS = 999999999,
    NUMERIC_MAX_EXPONENT = 999999999,
};

typedef struct {
    int32_t digits;
    int32_t fuzz;
    bool engineering;
} Numeric;

/* Bits of Runtime.attention. */
enum {
    ATTENTION_INTERRUPT = 1, /* Set from a signal handler or another thread. */
    ATTENTION_CONDITION = 2, /* A CALL ON trap waits for the end of its clause. */
    ATTENTION_METER = 4,     /* Always set in a metered instance, so that every jump is charged. */
    ATTENTION_SUSPEND = 8,   /* The host wants it suspended, or it has run out of fuel. */
    ATTENTION_DEPTH = 16,    /* Always set under a depth quota, so that every call is counted. */
    ATTENTION_HURRY = 32,    /* Sleeping, or waiting for the default input, is pending instead. */
    ATTENTION_HEAT = 64,     /* A tick for the native tier. */

    ATTENTION_URGENT = ~(ATTENTION_METER | ATTENTION_DEPTH),
};

/* The latest tail of several parts that was joined into one key. It owns all of these. */
typedef struct {
    size_t count;
    Value parts[4];
    Value key;
} JoinedTail;

/* Where a table's search by text last ended. It is only a guess at where the next will. */
typedef struct {
    uint32_t hash;
    uint32_t index;
} LatestFind;

typedef struct JsonDocuments JsonDocuments;
typedef struct NumberCache NumberCache;
typedef struct QuotedCursor QuotedCursor;
typedef struct RegexCache RegexCache;
typedef struct Cursors Cursors;

struct Runtime {
    atomic_uint attention;
    Numeric numeric;
    bool traps_lost_digits;
    bool defers_halt; /* CALL ON HALT is in force, so long work must be finished. */
    uint8_t grants;   /* See host/grants.h. */
    Fuel fuel;
    uint64_t hash_seed;
    NumberCache *number_cache; /* These two are allocated by their modules when first needed. */
    Cursors *cursors;
    Bytes scratch; /* For use within one operation; it survives unwinding, so it cannot leak. */
    JoinedTail joined_tail;
    LatestFind latest_find;
    Heap heap;
    Fault fault;

    /* These are allocated when first needed too. The last has memory that is not the heap's. */
    QuotedCursor *quoted_cursor;
    JsonDocuments *json_documents;
    RegexCache *regex_cache;
    void (*close_regex_cache)(RegexCache *cache);
};

void runtime_init(Runtime *runtime, size_t memory_limit, uint64_t hash_seed);

/* Frees every value that was made with this runtime. */
void runtime_destroy(Runtime *runtime);

static inline bool runtime_has_default_numeric(const Runtime *runtime) {
    return runtime->numeric.digits == NUMERIC_DEFAULT_DIGITS && runtime->numeric.fuzz == 0 &&
           !runtime->numeric.engineering;
}

/* For long work that must tidy up before it unwinds with UNWIND_HALT. */
static inline bool runtime_must_halt(Runtime *runtime) {
    unsigned attention = atomic_load_explicit(&runtime->attention, memory_order_relaxed);
    return UNLIKELY(attention & ATTENTION_INTERRUPT) && !runtime->defers_halt;
}

/* Work that can take long, or that waits, calls this now and then. It may unwind. */
static inline void runtime_poll(Runtime *runtime) {
    if (runtime_must_halt(runtime)) {
        fault_unwind(&runtime->fault, UNWIND_HALT);
    }
}
