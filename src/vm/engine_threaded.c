/* The threaded engine. */
#include "vm/loop_threaded.h"

const Engine engine_threaded = ENGINE("threaded");
