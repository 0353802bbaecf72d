/* Warnings about variables that are read but never set. */
#pragma once

#include "lint/linter.h"

void lint_variables(Linter *linter);
