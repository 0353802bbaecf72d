/* Running a program as a command: its arguments, its signals and its exit status. */
#pragma once

#include "cli/program.h"

/* Loads the program and starts an instance of it for `engine`. Exits if either fails. */
Instance *run_start(const Options *options, const Engine *engine, Target target);

/* The two ends of that, for an instance that is made in another way: what the command line gives
 * it, and making it the one that signals halt and heat. */
InstanceOptions run_settings(const Options *options, const Engine *engine, const Program *program);
void run_adopt(const Options *options, Instance *instance);

/* Closes the instance's streams, and returns the exit status. Its memory is left for the system to
 * take back, which is quicker. */
int run_finish(Instance *instance);

/* The Target that `engine` needs. */
Target run_target(const Engine *engine);
