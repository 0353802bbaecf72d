/* Growing runs of bytes. */
#include "saa/spool.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    READ_SIZE = 4096,
    LARGEST_FILE = INT32_MAX,
};

static bool reserve(Spool *spool, size_t extra) {
    if (!spool->has_failed && spool->capacity - spool->length < extra) {
        size_t capacity = 2 * spool->length + extra;
        char *bytes = realloc(spool->bytes, capacity);
        spool->has_failed = bytes == NULL;
        if (bytes != NULL) {
            spool->bytes = bytes;
            spool->capacity = capacity;
        }
    }
    return !spool->has_failed;
}

void spool_add(Spool *spool, rgl_string bytes) {
    if (bytes.length > 0 && reserve(spool, bytes.length)) {
        memcpy(spool->bytes + spool->length, bytes.bytes, bytes.length);
        spool->length += bytes.length;
    }
}

void spool_add_field(Spool *spool, rgl_string field) {
    uint64_t length = htobe64(field.length);
    spool_add(spool, (rgl_string){(const char *)&length, sizeof length});
    spool_add(spool, field);
}

rgl_string spool_take_field(rgl_string *rest) {
    uint64_t length = 0;
    if (rest->length < sizeof length) {
        return (rgl_string){0};
    }
    memcpy(&length, rest->bytes, sizeof length);
    length = be64toh(length);
    if (length > rest->length - sizeof length) {
        return (rgl_string){0};
    }
    rgl_string field = {rest->bytes + sizeof length, length};
    *rest = (rgl_string){field.bytes + length, rest->length - sizeof length - length};
    return field;
}

static int add_rest(Spool *spool, int file) {
    while (reserve(spool, READ_SIZE)) {
        ssize_t count = read(file, spool->bytes + spool->length, spool->capacity - spool->length);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return count == 0 ? 0 : errno;
        }
        spool->length += count > 0 ? (size_t)count : 0;
        if (spool->length > LARGEST_FILE) {
            return EFBIG;
        }
    }
    return ENOMEM;
}

int spool_add_file(Spool *spool, const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return errno;
    }
    int problem = add_rest(spool, file);
    close(file);
    return problem;
}
