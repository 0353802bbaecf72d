/* Encoding and decoding. The envelope is like a module file's. */
#include "vm/frozen/wire.h"

#include "module/format.h"

#include <inttypes.h>
#include <stdlib.h>

#define SIGNATURE "\x89RGF\r\n\x1A\n"
#define REFUSE(fault, ...) bundle_refuse((fault), FAULT_NO_OFFSET, __VA_ARGS__)

enum {
    VERSION = 1,
    RECOGNISED_SIZE = 4,
    LONGEST_NUMBER = 10,
};

static const char tags[SECTION_COUNT][FORMAT_TAG_SIZE + 1] = {"STRT", "MODS", "STRS", "OBJS",
                                                              "STAT", "FRMS", "HOST"};

/* Writing */

void wire_put(WireOutput *output, uint64_t number) {
    Bytes *bytes = &output->bytes;
    VECTOR_RESERVE(output->heap, bytes, LONGEST_NUMBER);
    for (; number >= 0x80; number >>= 7) {
        bytes->items[bytes->count++] = (char)(number | 0x80);
    }
    bytes->items[bytes->count++] = (char)number;
}

void wire_put_signed(WireOutput *output, int64_t number) {
    wire_put(output, (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0));
}

void wire_put_bytes(WireOutput *output, Text bytes) {
    vector_append_text(output->heap, &output->bytes, bytes);
}

void wire_put_text(WireOutput *output, Text text) {
    wire_put(output, text.length);
    wire_put_bytes(output, text);
}

static char *store_fixed(char *to, uint64_t number, size_t size) {
    for (size_t index = 0; index < size; index++) {
        *to++ = (char)(number >> 8 * index);
    }
    return to;
}

char *wire_seal(const WireOutput sections[SECTION_COUNT], size_t *length) {
    *length = FORMAT_HEADER_SIZE + FORMAT_CHECKSUM_SIZE;
    for (Section section = 0; section < SECTION_COUNT; section++) {
        *length += FORMAT_TAG_SIZE + FORMAT_LENGTH_SIZE + sections[section].bytes.count;
    }
    char *file = malloc(*length);
    if (file == NULL) {
        heap_exhausted(sections->heap);
    }
    char *to = text_copy(file, (Text){SIGNATURE, FORMAT_SIGNATURE_SIZE});
    to = store_fixed(to, VERSION, FORMAT_VERSION_SIZE);
    to = store_fixed(to, *length, FORMAT_LENGTH_SIZE);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        to = text_copy(to, text_of(tags[section]));
        to = store_fixed(to, sections[section].bytes.count, FORMAT_LENGTH_SIZE);
        to = text_copy(to, vector_text(&sections[section].bytes));
    }
    store_fixed(to, format_checksum(text_between(file, to)), FORMAT_CHECKSUM_SIZE);
    return file;
}

/* Reading */

noreturn void wire_reject(const WireInput *input, const char *problem) {
    REFUSE(input->fault, "the frozen file is malformed: %s", problem);
}

Text wire_take_bytes(WireInput *input, uint64_t length) {
    wire_require(input, length <= (uint64_t)(input->end - input->at), "a section ends too soon");
    input->at += length;
    return (Text){input->at - length, length};
}

uint64_t wire_take(WireInput *input) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint64_t byte = (unsigned char)wire_take_bytes(input, 1).bytes[0];
        wire_require(input, shift < 63 || byte <= 1, "a number has more than 64 bits");
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
}

int64_t wire_take_signed(WireInput *input) {
    uint64_t number = wire_take(input);
    return (int64_t)(number >> 1 ^ (0 - (number & 1)));
}

Text wire_take_text(WireInput *input) {
    return wire_take_bytes(input, wire_take(input));
}

uint64_t wire_take_below(WireInput *input, uint64_t limit, const char *what) {
    uint64_t number = wire_take(input);
    if (number >= limit) {
        REFUSE(input->fault, "the frozen file is malformed: %s is out of range", what);
    }
    return number;
}

size_t wire_take_count(WireInput *input) {
    uint64_t count = wire_take(input);
    wire_require(input, count <= (uint64_t)(input->end - input->at), "a count is too large");
    return count;
}

static uint64_t take_fixed(WireInput *input, size_t size) {
    Text bytes = wire_take_bytes(input, size);
    uint64_t number = 0;
    while (size-- > 0) {
        number = number << 8 | (unsigned char)bytes.bytes[size];
    }
    return number;
}

bool wire_recognises(Text file) {
    return file.length >= RECOGNISED_SIZE && memcmp(file.bytes, SIGNATURE, RECOGNISED_SIZE) == 0;
}

static WireInput open_envelope(Fault *fault, Text file) {
    if (!wire_recognises(file)) {
        REFUSE(fault, "not a frozen file: it lacks the signature");
    }
    if (file.length < FORMAT_HEADER_SIZE + FORMAT_CHECKSUM_SIZE) {
        REFUSE(fault, "the frozen file is truncated: it has only %zu bytes", file.length);
    }
    if (memcmp(file.bytes, SIGNATURE, FORMAT_SIGNATURE_SIZE) != 0) {
        REFUSE(fault, "the frozen file is corrupt: it seems to have been copied as text");
    }
    const char *end = text_end(file) - FORMAT_CHECKSUM_SIZE;
    WireInput input = {fault, file.bytes + FORMAT_SIGNATURE_SIZE, end};
    uint64_t version = take_fixed(&input, FORMAT_VERSION_SIZE);
    uint64_t length = take_fixed(&input, FORMAT_LENGTH_SIZE);
    if (length != file.length) {
        REFUSE(fault, "the frozen file is %s: it has %zu bytes, and should have %" PRIu64,
               length > file.length ? "truncated" : "corrupt", file.length, length);
    }
    if (take_fixed(&(WireInput){fault, end, text_end(file)}, FORMAT_CHECKSUM_SIZE) !=
        format_checksum(text_between(file.bytes, end))) {
        REFUSE(fault, "the frozen file is corrupt: its checksum is wrong");
    }
    if (version > VERSION) {
        REFUSE(fault,
               "the frozen file needs a newer Regulus: it has format %" PRIu64
               ", and this one reads up to %d",
               version, VERSION);
    }
    wire_require(&input, version != 0, "there is no format 0");
    return input;
}

void wire_open(Fault *fault, Text file, WireInput sections[SECTION_COUNT]) {
    WireInput input = open_envelope(fault, file);
    Section next = 0;
    while (wire_has_more(&input)) {
        Text tag = wire_take_bytes(&input, FORMAT_TAG_SIZE);
        Text contents = wire_take_bytes(&input, take_fixed(&input, FORMAT_LENGTH_SIZE));
        if (next < SECTION_COUNT && text_is(tag, tags[next])) {
            sections[next++] = (WireInput){fault, contents.bytes, text_end(contents)};
        } else if (tag.bytes[0] < 'a' || tag.bytes[0] > 'z') {
            REFUSE(fault, "the frozen file needs a newer Regulus: it has an unexpected section");
        }
    }
    wire_require(&input, next == SECTION_COUNT, "a section is missing");
}
