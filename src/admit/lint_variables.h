/* Warnings about variables that are read but never set. */
#pragma once

#include "admit/linter.h"

void lint_variables(Linter *linter);
