/* What a name means beyond its own file. A file is read when one of its names is first wanted, or
 * at once if a program imports its namespace, since it may hold providers. */
#pragma once

#include "compile/typed/model.h"

/* Adds the program, as the first unit. */
void imports_start(Compiler *compiler, Text path, Text source);

/* Reads every file of the namespaces that a unit imports, apart from the built-in ones. */
void imports_read(Unit *unit);

/* These look for the `name` of a node, in its `space` if it has one, and may give null. */
Routine *imports_routine(Unit *unit, const Node *node);
Class *imports_class(Unit *unit, const Node *node);

/* A global that another file of the namespace exposes, or a constant that an import does. */
Variable *imports_variable(Unit *unit, const Name *space, const Name *name);

/* Reads the other files of the unit's namespace that expose a name. */
void imports_read_siblings(Unit *unit, const Name *name);

/* Says that there is no such "routine" or "type", and what the likely cause is. */
noreturn void imports_refuse(Unit *unit, const Node *node, const char *what);
