/* Warnings about labels, routines and the arguments of built-in functions. */
#pragma once

#include "admit/linter.h"

void lint_routines(Linter *linter);
