/* Finding likely mistakes in a program without running it. */
#pragma once

#include "admit/image.h"
#include "host/host.h"

typedef enum {
    WARNING_NEVER_SET,
    WARNING_ONLY_UPDATED, /* Every assignment to the variable reads it first. */
    WARNING_NOT_EXPOSED,  /* It is set, but only where this scope cannot see it. */
    WARNING_NO_LABEL,
    WARNING_NO_ROUTINE,
    WARNING_LABEL_IN_GROUP,
    WARNING_TOO_FEW_ARGUMENTS, /* For these three, `number` is a limit or an argument's place. */
    WARNING_TOO_MANY_ARGUMENTS,
    WARNING_OMITTED_ARGUMENT,
    WARNING_WILL_RAISE, /* `number` is the ErrorCode, and `name` its insert. */
} WarningKind;

/* Its texts are borrowed from the image, and are spelt as in the source. */
typedef struct {
    WarningKind kind;
    uint32_t offset;
    uint32_t number;
    Text name;
    Text suggestion; /* Its length is zero if there is none. */
} Warning;

typedef VECTOR(Warning) Warnings;

/* In source order. They and the working memory last as long as the runtime. `host` finds external
 * routines. */
Warnings lint_image(Runtime *runtime, Host *host, const Image *image);
