/* Telling whether an output is an input, and writing it. */
#include "cli/toolchain_output.h"

#include "host/replacement.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static bool find_status(const char *path, int standard, struct stat *status) {
    return (strcmp(path, "-") == 0 ? fstat(standard, status) : stat(path, status)) == 0;
}

bool toolchain_would_overwrite(const char *output, const char *input) {
    struct stat written;
    struct stat read;
    return find_status(output, STDOUT_FILENO, &written) && S_ISREG(written.st_mode) &&
           find_status(input, STDIN_FILENO, &read) && written.st_dev == read.st_dev &&
           written.st_ino == read.st_ino;
}

static int write_file(const char *path, Text text, mode_t mode, bool is_durable) {
    (void)signal(SIGXFSZ, SIG_IGN);
    Replacement contents = {text.bytes, text.length};
    return strcmp(path, "-") == 0 ? replacement_send(STDOUT_FILENO, &contents)
                                  : replacement_make(path, &contents, mode, is_durable);
}

int toolchain_write(const char *path, Text contents, bool is_executable) {
    return write_file(path, contents, is_executable ? ACCESSPERMS : DEFFILEMODE, false);
}

int toolchain_write_durably(const char *path, Text contents) {
    return write_file(path, contents, S_IRUSR | S_IWUSR, true);
}
