/* Superinstructions: X(first, second) runs both with one dispatch. The second stays in the code, so
 * it can still be jumped to, and errors keep their positions. */
#pragma once

#define PAIRS(X) X(GET, IF_IS)
