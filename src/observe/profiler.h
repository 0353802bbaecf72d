/* The back end for counts and timing. */
#pragma once

#include "observe/profile.h"

/* A threaded engine. Its instance must be run by profiler_run(). */
extern const Engine engine_profiler;

/* Runs the instance to its end. The profile is in the instance's heap; null if there was no room.
 */
const Profile *profiler_run(Instance *instance);
