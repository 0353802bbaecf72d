/* An Image is a Module made ready to run. It is read-only, so instances on any threads can share
 * it.
 *
 * The module is cut into segments at its callable labels. A scope is the main program or one
 * PROCEDURE, and has its own translation of each segment that it is seen to reach, in which every
 * name is a fixed register. What is reached only at run time is translated then: see vm/late.h. */
#pragma once

#include "admit/code.h"
#include "admit/layout.h"
#include "module/module.h"

typedef struct Image Image;

struct Scope {
    const Op *entry;
    uint32_t size;          /* Of its registers. */
    uint32_t exposed_count; /* The first registers are names that it always exposes. */
    const Image *image;
    Layout layout;
    Table entries; /* From a segment's index to that of its first instruction. */
};

typedef struct {
    uint32_t start;
    uint32_t end;
    uint32_t header; /* The position of the PROCEDURE that it starts with, if it has a scope. */
    uint32_t exposed_items; /* How many items of the EXPOSE list that scope's layout covers. */
    Scope *scope;
} Segment;

/* What the program might do. Code that cannot be seen to need something is spared its cost. */
enum {
    MAY_READ_CALL_STATE = 1, /* SIGL, or a reserved symbol. */
    MAY_TRAP_READS = 2,      /* NOVALUE or LOSTDIGITS. */
    MAY_TRAP_BY_CALL = 4,
    MAY_DO_ANYTHING = 7,
};

struct Image {
    Module module;
    Value *strings; /* The module's, immortal. */
    Value name;     /* As PARSE SOURCE gives it. */
    Table labels;   /* From a name to an index in the module's labels. */
    VECTOR(Segment) segments;
    VECTOR(uint32_t) line_starts;
    Scope main;
    Code code;
    const struct Outline *outline; /* Of a typed module, which has no labels or segments. */
    Target target;
    unsigned abilities;
    uint64_t hash_seed; /* Every runtime that uses the image must have this one. */
};

/* Verifies and takes over a Classic `module`. The image is allocated from `home`, and lasts as
 * long. */
const Image *image_admit(Runtime *home, Module *module, Text name, Target target);

/* The start of admitting a module of either kind. */
Image *image_create(Runtime *home, Module *module, Text name, Target target);

/* The first label with this name, or null. */
const Label *image_label(Runtime *runtime, const Image *image, Value name);

const Segment *image_segment_at(const Image *image, uint32_t position);

static inline Value image_segment_key(const Image *image, const Segment *segment) {
    return value_from_integer(segment - image->segments.items);
}

/* Without its line end. `number` is from 1 to the count of `line_starts`. */
Text image_line(const Image *image, size_t number);
