/* Strings, and the memory that passes between host and interpreter with them. */
#include "saa/rxstring.h"

/* Hosts written for Regina also use malloc() and free() on these blocks. */
PVOID RexxAllocateMemory(ULONG size) {
    return malloc(size > 0 ? size : 1);
}

APIRET RexxFreeMemory(PVOID block) {
    if (block == NULL) {
        return RXFUNC_BADTYPE;
    }
    free(block);
    return 0;
}

int rxstring_compare_names(rgl_string one, rgl_string other) {
    if (one.length != other.length) {
        return one.length < other.length ? -1 : 1;
    }
    for (size_t index = 0; index < one.length; index++) {
        char first = one.bytes[index];
        char second = other.bytes[index];
        int order = first == second ? 0 : rxstring_upper(first) - rxstring_upper(second);
        if (order != 0) {
            return order;
        }
    }
    return 0;
}

static char *put(char *buffer, rgl_string string) {
    if (string.length > 0) {
        memmove(buffer, string.bytes, string.length);
    }
    buffer[string.length] = '\0';
    return buffer;
}

char *rxstring_copy(rgl_string string) {
    char *copy = string.length < PTRDIFF_MAX ? malloc(string.length + 1) : NULL;
    return copy != NULL ? put(copy, string) : NULL;
}

bool rxstring_deliver(RXSTRING *target, rgl_string string) {
    char *bytes = NULL;
    if (string.bytes != NULL) {
        bytes =
            RXSTRLEN(*target) > string.length ? put(target->strptr, string) : rxstring_copy(string);
        if (bytes == NULL) {
            return false;
        }
    }
    *target = (RXSTRING){string.length, bytes};
    return true;
}

RXSTRING rxstring_offer(ResultBuffer *buffer) {
    explicit_bzero(buffer->bytes, sizeof buffer->bytes); /* An inlined memset is far slower. */
    return (RXSTRING){RXAUTOBUFLEN, buffer->bytes};
}

rgl_string rxstring_received(RXSTRING result, const ResultBuffer *buffer) {
    if (result.strptr == buffer->bytes && result.strlength > sizeof buffer->bytes) {
        result.strlength = sizeof buffer->bytes;
    }
    return rxstring_view(result);
}

void rxstring_release(RXSTRING result, const ResultBuffer *buffer) {
    if ((uintptr_t)result.strptr - (uintptr_t)buffer->bytes > sizeof buffer->bytes) {
        free(result.strptr);
    }
}

RXSTRING *rxstring_copy_all(const rgl_string *strings, size_t count) {
    size_t size = (count + 1) * sizeof(RXSTRING);
    for (size_t index = 0; index < count; index++) {
        size += strings[index].length + 1;
    }
    RXSTRING *copies = malloc(size);
    if (copies == NULL) {
        return NULL;
    }
    char *next = (char *)(copies + count + 1);
    for (size_t index = 0; index < count; index++) {
        rgl_string string = strings[index];
        copies[index] = (RXSTRING){string.length, string.bytes != NULL ? put(next, string) : NULL};
        next += string.length + 1;
    }
    copies[count] = (RXSTRING){0};
    return copies;
}
