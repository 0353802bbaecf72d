/* A survey runs a few thousand instructions one at a time, and notes what each did. So the engines
 * count nothing, and a program that never gets hot pays nothing. One thread at a time may use it.
 */
#pragma once

#include "vm/instance.h"

/* Kinds of value. */
enum {
    KIND_WHOLE = 1, /* Within DIGITS. */
    KIND_INTEGER = 2,
    KIND_DECIMAL = 4,
    KIND_SHORT = 8,
    KIND_IMMORTAL = 16,
    KIND_COUNTED = 32,
    KIND_MARKER = 64,
    KIND_ANY = 127,

    KINDS_OF_INTEGER = KIND_WHOLE | KIND_INTEGER,
    KINDS_OF_OBJECT = KIND_COUNTED | KIND_IMMORTAL,
};

enum {
    SEEN_RELOADING = 1,
    SEEN_APPENDING = 2,
    SEEN_OTHER_DIGITS = 4,
    SEEN_CROWD = 8,     /* It calls more routines than are listed. */
    SEEN_NEGATIVE = 16, /* It has divided with a sign. */
    SEEN_FAILING = 32,  /* A guard for it has failed, so nothing more is guessed about it. */

    SURVEY_MOST_DESTINATIONS = 24,
    SURVEY_MOST_SPOTS = 64,
    SURVEY_MOST_PLACES = 15, /* After the point, in a decimal that native code works on itself. */
};

typedef struct Dossier Dossier;

/* Where a call has led. */
typedef struct {
    const Op *entry;
    Dossier *dossier;
    const Scope *scope; /* Of a Classic routine that has its own. */
    const void *key;    /* What tells it apart at a call of a method or a procedure value. */
    uint32_t count;
} Destination;

typedef struct {
    uint32_t count;
    uint32_t slow; /* The times that it called out of its handler. */
    uint32_t jumps;
    uint32_t strays; /* Those that it went where native code cannot follow. */
    uint32_t failures;
    uint32_t heat;    /* Arrivals by a call or a backward jump, since the latest plan. */
    uint8_t subjects; /* The kinds of its main operand, where that matters. */
    uint8_t results;
    uint8_t marks;
    uint8_t destination_count;
    Value span; /* The instance's `whole_span`, when it first ran. */
    Destination *destinations;
    uint32_t window; /* The size of the caller's, at a Classic call. */
    uint32_t exact;  /* The times that it has had decimals, and nothing to round. */
    uint32_t serial; /* Of the latest survey to see it. */
} Sighting;

/* What has been seen of one piece of code. */
struct Dossier {
    Dossier *next;
    const Image *image;
    const Code *code; /* The image's own, or late code that the instance has been made to keep. */
    Sighting sightings[];
};

/* The start of a loop or a routine. */
typedef struct {
    Destination place;
    bool is_loop;
} HotSpot;

typedef struct {
    const Image *program;
    bool is_private;
    bool may_skip; /* Some instance has linked a handler, so all new code must allow for one. */
    uint32_t threshold; /* The heat that makes a spot hot. */
    size_t ticks;       /* That have found the program in the interpreter. */
    uint32_t serial;    /* Of the latest run that was made for one. */
    size_t late_count;
    Dossier *dossiers;
    HotSpot spots[SURVEY_MOST_SPOTS];
    size_t spot_count;
} Survey;

/* Runs up to `*length` instructions from `pc`, or until the next tick, and takes those that it has
 * begun off `*length`. Returns why it unwound, if it did, for the caller to pass on. */
Unwind survey_run(Survey *survey, Instance *instance, size_t *length);

/* Notes that native code gave up at `pc`, which is SEEN_FAILING after more times than are
 * `allowed`. */
void survey_note_failure(Survey *survey, Instance *instance, uint32_t allowed);

/* Forgets which spots are hot. */
void survey_cool(Survey *survey);

void survey_destroy(Survey *survey);

static inline Sighting *survey_sighting(Dossier *dossier, const Op *op) {
    return &dossier->sightings[op - dossier->code->ops];
}
