/* A Bundle is what a file holds: one or more named modules, of which the first is the program.
 * Linking is no more than putting the members of several bundles into one. */
#pragma once

#include "module/module.h"

#include <limits.h>

enum {
    BUNDLE_NAME_LIMIT = 255,
    BUNDLE_MEMBER_LIMIT = 4096,
    BUNDLE_FULL_NAME_LIMIT = PATH_MAX + BUNDLE_NAME_LIMIT + sizeof "()",
};

typedef struct {
    Bytes name;
    Bytes path; /* Of the file that it was imported from, if any. It is not saved. */
    Module module;
    VECTOR(uint32_t) places; /* If it was assembled, each instruction's offset in that text. */
} Member;

/* All zeros is an empty bundle. */
typedef VECTOR(Member) Bundle;

/* Why a new member cannot have this name, or null. Names differ in more than letter case. */
const char *bundle_name_problem(const Bundle *bundle, Text name);

/* Adds a member with an empty module. It stays in place until the next addition. */
Member *bundle_add(Heap *heap, Bundle *bundle, Text name);

/* Moves the members of `from` to the end of `to`. A typed one that is there already, as when two
 * files import it, is dropped. */
void bundle_link(Heap *heap, Bundle *to, Bundle *from);

/* Whether they were compiled from one source, under one name. */
bool bundle_are_same(const Member *one, const Member *other);

void bundle_destroy(Heap *heap, Bundle *bundle);

/* The name of a module that is made from this file: "bill" for "/home/ada/bill.rexx". */
Text bundle_name_of_path(Text path);

/* What errors call a member of the bundle at `path`: the file that it came from, or for any but the
 * first that file with the member's own name in parentheses. */
Text bundle_full_name(const Bundle *bundle, size_t index, Text path,
                      char buffer[BUNDLE_FULL_NAME_LIMIT]);

/* Raises error 3.1 with a description made as by printf. `offset` may be FAULT_NO_OFFSET. */
__attribute__((format(printf, 3, 4))) noreturn void bundle_refuse(Fault *fault, size_t offset,
                                                                  const char *format, ...);

/* The arguments of "%.*s". */
#define BUNDLE_QUOTED(text) (int)size_min((text).length, FAULT_INSERT_LIMIT / 2), (text).bytes
