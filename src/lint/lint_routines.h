/* Warnings about labels, routines and the arguments of built-in functions. */
#pragma once

#include "lint/linter.h"

void lint_routines(Linter *linter);
