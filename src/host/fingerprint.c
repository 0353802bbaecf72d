/* Reading a file's size, and its contents or its time. */
#include "host/fingerprint.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LARGEST_READ = 64 << 20, /* A job that has been told to stop has little time. */
    PIECE_SIZE = 32 << 10,
};

static Fingerprint by_time(const struct stat *status, int problem) {
    return (Fingerprint){
        FINGERPRINT_TIME, (uint64_t)status->st_size,
        (uint64_t)status->st_mtim.tv_sec * 1000000000 + (uint64_t)status->st_mtim.tv_nsec, problem};
}

Fingerprint fingerprint_take(int descriptor, FingerprintKind kind) {
    struct stat status = {0};
    if (fstat(descriptor, &status) != 0 || kind == FINGERPRINT_TIME ||
        status.st_size > LARGEST_READ) {
        return by_time(&status, 0);
    }
    char piece[PIECE_SIZE];
    uint64_t mark = 0;
    for (off_t offset = 0; offset < status.st_size; offset += PIECE_SIZE) {
        size_t length = size_min(PIECE_SIZE, (size_t)(status.st_size - offset));
        ssize_t count = pread(descriptor, piece, length, offset);
        if (count != (ssize_t)length) {
            return by_time(&status, count < 0 ? errno : 0);
        }
        mark = text_hash((Text){piece, length}, mark);
    }
    return (Fingerprint){FINGERPRINT_CONTENTS, (uint64_t)status.st_size, mark};
}

int fingerprint_take_named(const char *path, const Port *port, FingerprintKind kind,
                           Fingerprint *fingerprint) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno;
    }
    if (!S_ISREG(status.st_mode) ||
        (port != NULL && !port_is_file(port, (FileIdentity){status.st_dev, status.st_ino}))) {
        return ESTALE;
    }
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    *fingerprint = descriptor >= 0 ? fingerprint_take(descriptor, kind) : by_time(&status, errno);
    if (descriptor >= 0) {
        close(descriptor);
    }
    return 0;
}
