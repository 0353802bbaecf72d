/* The compiler for Level B. */
#pragma once

#include "module/bundle.h"

/* Whether a source is for this compiler: its first clause is OPTIONS with LEVELB, or it has the
 * extension .crexx or .crx and does not ask for Classic Rexx. */
bool typed_recognises(Text path, Text source);

/* All zeros is the default. */
typedef struct {
    Text trace; /* Unless it is empty, the program starts with a TRACE that has this option. */
    bool reads_no_files;               /* Only the standard library can be imported. */
    const char *const *host_functions; /* Null, or names up to a null that may be called. */
} TypedOptions;

/* Fills the empty `bundle` with the program, and then all that it needs from other files and from
 * the standard library.
 *
 * An error with an offset leaves the source that it is in in `rejected`. The caller destroys that
 * and the bundle, and nothing else is left allocated. */
void typed_compile(Heap *heap, Text path, Text source, const TypedOptions *options, Bundle *bundle,
                   Module *rejected);

/* The file that an error is in: an imported one, or else the `program` itself. */
static inline Text typed_rejected_file(const Fault *fault, Text program) {
    return fault->code == ERROR(92, 1) && fault->insert_count > 1 ? fault_insert(fault, 1)
                                                                  : program;
}
