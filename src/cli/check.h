/* The check command. */
#pragma once

/* Reports on each of `files`, which ends with null, and returns the exit status. */
int check_main(char **files);
