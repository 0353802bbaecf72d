/* Runs under an engine with hooks. Each returns the exit status. */
#pragma once

#include "cli/options.h"

int observed_profile(const Options *options);
int observed_events(const Options *options);
