/* Mutating the files that have sections and a checksum. The repairs are made here and not in the
 * targets, so that an input that fails is a file that the command would take as it is. */
#include "fuzz.h"

#include "base/lanes.h"
#include "module/format.h"

enum {
    LEAST_LENGTH = FORMAT_HEADER_SIZE + FORMAT_CHECKSUM_SIZE,
    LENGTH_OFFSET = FORMAT_SIGNATURE_SIZE + FORMAT_VERSION_SIZE,
    MOST_GROWTH = 64,
    UNREPAIRED_SHARE = 200, /* One in so many is left for the envelope's own checks. */
    BLIND_SHARE = 20,       /* One in so many takes no notice of the sections. */
    USUAL_WEIGHT = 8,
};

static void store(char *to, uint64_t number, size_t width) {
    for (size_t index = 0; index < width; index++) {
        to[index] = (char)(number >> 8 * index);
    }
}

static void seal(char *file, size_t length) {
    size_t end = length - FORMAT_CHECKSUM_SIZE;
    store(file + LENGTH_OFFSET, length, FORMAT_LENGTH_SIZE);
    store(file + end, format_checksum((Text){file, end}), FORMAT_CHECKSUM_SIZE);
}

/* A frozen instance has module files within it. */
static void seal_all(char *file, size_t length) {
    char *end = file + length - FORMAT_CHECKSUM_SIZE;
    char *inner = file;
    while ((inner = memmem(inner + 1, (size_t)(end - inner - 1), FORMAT_SIGNATURE,
                           FORMAT_SIGNATURE_SIZE)) != NULL &&
           end - inner >= LEAST_LENGTH) {
        uint64_t size = lanes_load_word(inner + LENGTH_OFFSET, FORMAT_LENGTH_SIZE);
        if (size >= LEAST_LENGTH && size <= (size_t)(end - inner)) {
            seal(inner, size);
        }
    }
    seal(file, length);
}

/* Source and names mean little to a reader, and modules have a target of their own. */
static size_t weight_of(Text tag) {
    if (text_is(tag, "CODE") || text_is(tag, "FRMS") || text_is(tag, "OBJS")) {
        return 4 * USUAL_WEIGHT;
    }
    return text_is(tag, "SRCE") || text_is(tag, "NAME") || text_is(tag, "STRT") ? 1 : USUAL_WEIGHT;
}

/* The contents of a section, or null bytes if the file has no whole one. */
static Text pick_section(Text file, size_t width, uint64_t *state) {
    const char *end = text_end(file) - FORMAT_CHECKSUM_SIZE;
    Text picked = {0};
    size_t total = 0;
    for (const char *at = file.bytes + FORMAT_HEADER_SIZE;
         (size_t)(end - at) >= FORMAT_TAG_SIZE + width;) {
        Text section = {at + FORMAT_TAG_SIZE + width, lanes_load_word(at + FORMAT_TAG_SIZE, width)};
        if (section.length > (size_t)(end - section.bytes)) {
            break;
        }
        size_t weight = weight_of((Text){at, FORMAT_TAG_SIZE});
        total += weight;
        picked = fuzz_below(state, total) < weight ? section : picked;
        at = text_end(section);
    }
    return picked;
}

/* Most fields are small numbers, and one that changes its length spoils all that follow. */
static void nudge(char *contents, size_t length, uint64_t *state) {
    char *byte = contents + fuzz_below(state, length);
    const int choices[] = {*byte + 1,
                           *byte - 1,
                           *byte + 4,
                           *byte - 4,
                           (int)fuzz_below(state, 12),
                           contents[fuzz_below(state, length)]};
    *byte = (char)choices[fuzz_below(state, COUNT_OF(choices))];
}

static size_t mutate_section(char *bytes, size_t length, size_t room, Text section, size_t width) {
    char *contents = bytes + (section.bytes - bytes);
    size_t following = (size_t)(bytes + length - text_end(section));
    size_t most = section.length + size_min(room - length, MOST_GROWTH);
    memmove(contents + most, text_end(section), following);
    size_t size = most > 0 ? LLVMFuzzerMutate(contents, section.length, most) : 0;
    memmove(contents + size, contents + most, following);
    store(contents - width, size, width);
    return length - section.length + size;
}

size_t envelope_mutate(char *bytes, size_t length, size_t room, unsigned seed, size_t width) {
    uint64_t state = seed;
    Text section = {0};
    if (length >= LEAST_LENGTH && length <= room && fuzz_below(&state, BLIND_SHARE) != 0) {
        section = pick_section((Text){bytes, length}, width, &state);
    }
    if (section.bytes == NULL) {
        length = LLVMFuzzerMutate(bytes, length, room);
    } else if (section.length > 0 && fuzz_below(&state, 2) == 0) {
        nudge(bytes + (section.bytes - bytes), section.length, &state);
    } else {
        length = mutate_section(bytes, length, room, section, width);
    }
    if (length >= LEAST_LENGTH && fuzz_below(&state, UNREPAIRED_SHARE) != 0) {
        seal_all(bytes, length);
    }
    return length;
}
