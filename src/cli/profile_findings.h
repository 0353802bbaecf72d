/* A Profile ranked and named, as every form of report wants it. */
#pragma once

#include "observe/profile.h"

/* X(name, what a report calls one) */
#define FINDING_KINDS(X)        \
    X(PROCEDURE, "procedure")   \
    X(LINE, "line")             \
    X(OPCODE, "opcode")         \
    X(PAIR, "pair")             \
    X(TRANSITION, "transition") \
    X(SIGNAL, "signal")

typedef enum {
#define X(name, word) FINDING_##name,
    FINDING_KINDS(X)
#undef X
    FINDING_KIND_COUNT
} FindingKind;

typedef struct {
    Text path;
    Text name; /* The last part of the path, or a library module's own name. */
    TextBuffer buffer;
} FindingFile;

typedef struct {
    Text text;        /* A name, or a line's source. */
    const char *then; /* The second opcode of a pair, or null. */
    size_t file;
    size_t line;
    size_t index; /* Before ranking. For a procedure, its index in the Profile. */
    Measure self;
    uint64_t total_nanoseconds;
} Finding;

/* Those that ran, hottest first. */
typedef struct {
    Finding *items;
    size_t count;
} Ranking;

/* It borrows from the Profile. */
typedef struct {
    const Profile *profile;
    FindingFile *files; /* As in the Profile. */
    Ranking rankings[FINDING_KIND_COUNT];
    size_t *procedure_ranks; /* By a procedure's index in the Profile. */
} Findings;

extern const char *const findings_kind_names[FINDING_KIND_COUNT];

static inline bool findings_have_place(FindingKind kind) {
    return kind <= FINDING_LINE;
}

static inline bool findings_have_time(FindingKind kind) {
    return kind <= FINDING_OPCODE;
}

/* Returns false, with errno set, if memory ran out. They must be destroyed either way. */
bool findings_gather(Findings *findings, const Profile *profile);

void findings_destroy(Findings *findings);
