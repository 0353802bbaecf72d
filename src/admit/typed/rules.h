/* The verifier's rules for typed code, which need the declarations of all that it is linked with.
 * verify.h has already seen to the module's structure. */
#pragma once

#include "admit/typed/outline.h"

/* Raises error 3.1 unless every instruction's operands have the types that it needs. */
void rules_check(Runtime *home, const Outline *outline);
