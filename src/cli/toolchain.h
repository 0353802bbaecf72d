/* The subcommands that turn files into module files, assembly or executables. */
#pragma once

#include <stdbool.h>

bool toolchain_has(const char *subcommand);

/* `words` follow the subcommand, and end with null. Returns the exit status. */
int toolchain_main(const char *subcommand, char **words);
