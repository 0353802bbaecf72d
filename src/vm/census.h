/* Noting which instructions each engine has run or compiled, for scripts/coverage. In any other
 * build this compiles to nothing. */
#pragma once

#ifdef REGULUS_CENSUS
#include "census_record.h"
#define CENSUS_RUN(action, machine) \
    census_run(__BASE_FILE__, (Action)(action), (machine)->instance, (machine)->pc)
#define CENSUS_COMPILE(dossier, op) census_compile(__BASE_FILE__, (dossier), (op))
#else
#define CENSUS_RUN(action, machine) ((void)0)
#define CENSUS_COMPILE(dossier, op) ((void)0)
#endif
