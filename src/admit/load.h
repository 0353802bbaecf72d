/* Making modules from a file of any kind: a module file, assembly or source. */
#pragma once

#include "compile/typed/typed.h"

typedef enum {
    LOAD_SOURCE,
    LOAD_ASSEMBLY, /* Its name ends in .rga. */
    LOAD_SAVED,    /* It has the signature, or its name ends in .rgb. */
} LoadKind;

LoadKind load_kind(Text path, Text contents);

/* Fills the empty `bundle`. Modules that were not compiled here are verified at once, so that a
 * file is accepted or refused as a whole.
 *
 * An error leaves the bundle empty. If it has an offset, that is in the source of `rejected`, which
 * starts empty and is the caller's to destroy. */
void load_bundle(Heap *heap, Text path, Text contents, Bundle *bundle, Module *rejected);

/* The same, with options for source that is Level B. */
void load_bundle_with(Heap *heap, Text path, Text contents, const TypedOptions *options,
                      Bundle *bundle, Module *rejected);
