/* The addresses that native code calls. */
#include "vm/tier/helpers.h"

#include "value/arithmetic.h"
#include "value/compare.h"
#include "value/concat.h"
#include "value/unicode.h"
#include "vm/tier/crossing.h"
#include "vm/typed/places.h"
#include "vm/typed/stack.h"

Helpers helpers_addresses(void) {
    Helpers helpers;
#define X(name) helpers.name = (uintptr_t)(name);
    HELPERS(X)
#undef X
    return helpers;
}
