/* How a built-in function or a primitive is charged for the size of its work, in a metered image.
 * It is the last column of both tables, and builtins/tariffs.c applies it. */
#pragma once

typedef enum {
    TARIFF_FIXED, /* Its time has a bound, or was paid for when its arguments were made. */
    TARIFF_OWN,   /* Its body charges for what it does. */

    /* The rest are charged for their arguments and their result, besides what the body adds. These
     * have no effect, so they can be refused at any point. */
    TARIFF_SCAN,    /* It reads each byte. */
    TARIFF_STEP,    /* It does much more with each. */
    TARIFF_PRODUCT, /* It may go through all its other arguments for each byte of the longest. */

    /* These may have an effect, after which fuel_spend() does not refuse them. */
    TARIFF_HOST, /* As SCAN. Unless an argument is long, its body must not charge and then wait. */
    TARIFF_BULK, /* As STEP. */
} Tariff;
