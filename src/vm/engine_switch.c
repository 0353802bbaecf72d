/* The switch engine. */
#include "vm/loop_switch.h"

const Engine engine_switch = ENGINE("switch");
