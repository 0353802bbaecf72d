/* The modules that an instance knows: its program, those linked with that, and those of each file
 * that it has called or loaded. A file is read once, and a module is admitted when it is first
 * needed.
 *
 * A module's full name is that of its image: the file's path, followed for all but a file's first
 * module by its own name in parentheses. */
#pragma once

#include "vm/instance.h"

/* The known module that the running one means by this name, or null. */
const Image *library_find(Instance *instance, Value name);

/* Whether that is one, or there is a file for the name. */
bool library_has(Instance *instance, Value name);

/* What a call of this name runs. Raises error 43 if there is nothing. */
const Scope *library_routine(Instance *instance, Value name);

/* Finds a module as a call would, and lets every caller name it and those linked with it. */
const Image *library_load(Instance *instance, Value name);

/* Whether other modules can call the label: it starts a PROCEDURE that exposes nothing. */
bool library_is_exported(const Image *image, const Label *label);

/* The full names, borrowed, in the order in which they became known. The program's is first. */
size_t library_count(Instance *instance);
Value library_name(Instance *instance, size_t index);

/* For freezing and thawing. Indexes are as for library_name(). */

typedef struct {
    const Bundle *bundle; /* Of its file. */
    Value path;
    const Member *member;
    const Image *image; /* Null until it is admitted. */
    bool is_loaded;     /* Every caller can name it. */
} LibraryEntry;

LibraryEntry library_entry(Instance *instance, size_t index);

/* Adds a file's modules, which must be verified and last as long as the instance. */
void library_add(Instance *instance, Text path, const Bundle *bundle);
void library_admit(Instance *instance, size_t index);
void library_mark_loaded(Instance *instance, size_t index);
