/* Writing a suspended instance to bytes, and continuing it from them in any process and engine.
 * docs/freezing.md has the format. */
#pragma once

#include "vm/instance.h"

/* Why something could not be done, as a sentence with a null at its end. */
typedef struct {
    char text[FAULT_MESSAGE_LIMIT];
} FreezeProblem;

/* Whether the bytes start as a frozen instance does. */
bool freeze_recognises(Text bytes);

/* What a thaw leaves to its caller. */
typedef struct {
    Text folder; /* That its relative names of files start from; empty if it could use none. */
    unsigned grants;
} FreezeOrigin;

/* The folder is within `bytes`. Both are empty if the file is damaged. */
FreezeOrigin freeze_origin(Text bytes);

/* Flushes the output of a metered instance that has not ended, and returns its frozen form, which
 * the caller is to free(). Null if it cannot be frozen where it is. Either way it can go on. */
char *freeze_instance(Instance *instance, size_t *length, FreezeProblem *problem);

/* The instance that the bytes hold, ready for instance_run(), with the counters that it had and
 * unlimited fuel. Null if they are refused. They are not needed afterwards.
 *
 * Its program is admitted for `target`, metered whatever that says, into `home`: a runtime that has
 * been initialised but not used, and that the caller destroys after the instance. The options'
 * `trace` and `bundle` are ignored. */
Instance *freeze_thaw(Runtime *home, Text bytes, Target target, const InstanceOptions *options,
                      FreezeProblem *problem);
