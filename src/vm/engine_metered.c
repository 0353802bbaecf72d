/* The threaded engine again, with charging on the straight path of every jump and call. It is a
 * function of its own because with any more handlers in one, GCC spills a part of the Machine. */
#define MACHINE_EXPECTS_METER true
#include "vm/loop_threaded.h"

const Engine engine_metered = ENGINE("metered");
