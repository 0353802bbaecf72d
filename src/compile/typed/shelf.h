/* The files that can be imported: the standard library, and those near the program. */
#pragma once

#include "compile/typed/model.h"

/* A file, or a member of a module file, of which only the header has been read. */
typedef struct {
    Text path;
    Text source;
    Name *space;
    Text member_name;
    const Module *saved; /* Its code, if it is in a module file. */
    bool is_read;
    char exposed; /* Owns the names that it exposes. */
} Volume;

typedef VECTOR(Volume *) Volumes;

/* Those of a namespace, beside the program, in the current folder and along REGULUS_PATH. The
 * folders are read only once. */
Volumes shelf_volumes(Compiler *compiler, const Name *space);

/* The file of the standard library that exposes a name, or null. With no `space`, any will do. */
Volume *shelf_library(Compiler *compiler, const Name *space, const Name *name);

/* Whether the standard library has this namespace. */
bool shelf_is_built_in(const Name *space);
