/* Built for this machine, it starts the command beside it under the emulator. A shell script could
 * not pass on the name that it was started by, which decides whether the command acts as Regina. */
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int count, char **words) {
    char *self = realpath("/proc/self/exe", NULL);
    char **line = calloc((size_t)count + 4, sizeof *line);
    if (self != NULL && line != NULL) {
        const char *build = dirname(self);
        line[1] = "-0";
        line[2] = words[0];
        memcpy(line + 4, words + 1, (size_t)(count - 1) * sizeof *line);
        if (asprintf(&line[0], "%s/emulate", build) > 0 &&
            asprintf(&line[3], "%s/regulus", build) > 0) {
            execv(line[0], line);
        }
    }
    perror("launcher");
    abort();
}
