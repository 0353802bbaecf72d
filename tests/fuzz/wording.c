/* Mutating source and assembly. Changed bytes seldom get past the scanner, so most mutants have
 * whole words and lines changed instead. */
#include "fuzz.h"

#include "base/symbol.h"

enum {
    BLIND_SHARE = 4, /* One in so many is left to libFuzzer, which has the dictionary. */
    MOST_LINES = 4,
    MOST_REPEATS = 1000,
    SCRATCH_SIZE = 4096,
    TRIES = 20,
};

static const char *const extremes[] = {
    "0",
    "1",
    "2",
    "-1",
    "255",
    "256",
    "65535",
    "65536",
    "999999999",
    "1000000000",
    "2147483647",
    "2147483648",
    "-2147483648",
    "4294967295",
    "4611686018427387904",
    "0.5",
    "1e308",
    "1e-320",
    "1e999999999",
    "1e-999999999",
    "''",
    "\"\"",
    "' '",
    "'00'x",
    "'ff'x",
    "9223372036854775807",
    "-9223372036854775808",
};

static Text pick_lines(Text whole, uint64_t *state) {
    const char *start = memrchr(whole.bytes, '\n', fuzz_below(state, whole.length + 1));
    const char *end = start = start != NULL ? start + 1 : whole.bytes;
    for (size_t count = 1 + fuzz_below(state, 1 + fuzz_below(state, MOST_LINES)); count > 0;
         count--) {
        end = memchr(end, '\n', (size_t)(text_end(whole) - end));
        end = end != NULL ? end + 1 : text_end(whole);
    }
    return text_between(start, end);
}

/* A symbol, a short string or one other byte. `whole` is not empty. */
static Text pick_word(Text whole, uint64_t *state) {
    const char *start = whole.bytes + fuzz_below(state, whole.length);
    while (start + 1 < text_end(whole) && text_is_blank(*start)) {
        start++;
    }
    while (start > whole.bytes && symbol_has_byte(*start) && symbol_has_byte(start[-1])) {
        start--;
    }
    const char *end = start + 1;
    while (end < text_end(whole) && symbol_has_byte(*start) && symbol_has_byte(*end)) {
        end++;
    }
    const char *quote = *start == '"' || *start == '\''
                            ? memchr(end, *start, size_min((size_t)(text_end(whole) - end), 40))
                            : NULL;
    return text_between(start, quote != NULL ? quote + 1 : end);
}

/* Usually one that starts with a byte of the same class as `model` does. */
static Text pick_like(Text whole, Text model, uint64_t *state) {
    char first = model.bytes[0];
    for (int tries = TRIES;; tries--) {
        Text word = pick_word(whole, state);
        if (tries == 0 || (symbol_has_byte(word.bytes[0]) == symbol_has_byte(first) &&
                           text_is_digit(word.bytes[0]) == text_is_digit(first))) {
            return word;
        }
    }
}

/* Puts as many as fit of `count` copies of `new` in the place of `old`. Returns the new length. */
static size_t replace(char *bytes, size_t length, size_t room, Text old, Text new, size_t count) {
    char scratch[SCRATCH_SIZE];
    size_t size = size_min(new.length, sizeof scratch);
    memcpy(scratch, new.bytes, size);
    count = size_min(count, (room - length + old.length) / size_max(size, 1));
    char *to = bytes + (old.bytes - bytes);
    memmove(to + count * size, text_end(old), (size_t)(bytes + length - text_end(old)));
    for (size_t index = 0; index < count; index++) {
        memcpy(to + index * size, scratch, size);
    }
    return length - old.length + count * size;
}

/* What is put in comes from `donor`, which may be the text itself. Neither is empty. */
static size_t mutate(char *bytes, size_t length, size_t room, Text donor, uint64_t *state) {
    Text whole = {bytes, length};
    Text word = pick_word(whole, state);
    Text lines = pick_lines(whole, state);
    switch (fuzz_below(state, 12)) {
    case 0:
        return replace(bytes, length, room, fuzz_below(state, 3) == 0 ? word : lines, word, 0);
    case 1:
        return replace(bytes, length, room, lines, pick_lines(donor, state), 1);
    case 2:
    case 3:
        return replace(bytes, length, room, (Text){lines.bytes, 0}, pick_lines(donor, state), 1);
    case 4:
    case 5:
        return replace(bytes, length, room, pick_like(whole, text_of("0"), state),
                       text_of(extremes[fuzz_below(state, COUNT_OF(extremes))]), 1);
    case 6:
        /* Repeating a word and what follows it is how deep nests and long lists come about. */
        word.length =
            size_min(word.length + fuzz_below(state, 6), (size_t)(text_end(whole) - word.bytes));
        return replace(bytes, length, room, word, fuzz_below(state, 4) == 0 ? lines : word,
                       fuzz_below(state, 20) == 0 ? fuzz_below(state, MOST_REPEATS) : 2);
    case 7:
        return replace(bytes, length, room, (Text){word.bytes, 0}, pick_word(donor, state), 1);
    default:
        return replace(bytes, length, room, word, pick_like(donor, word, state), 1);
    }
}

size_t LLVMFuzzerCustomMutator(char *bytes, size_t length, size_t room, unsigned seed) {
    uint64_t state = seed;
    if (length == 0 || length > room || fuzz_below(&state, BLIND_SHARE) == 0) {
        return LLVMFuzzerMutate(bytes, length, room);
    }
    return mutate(bytes, length, room, (Text){bytes, length}, &state);
}

size_t LLVMFuzzerCustomCrossOver(const char *bytes, size_t length, const char *other,
                                 size_t other_length, char *to, size_t room, unsigned seed) {
    if (length == 0 || length > room || other_length == 0) {
        return 0;
    }
    memcpy(to, bytes, length);
    return mutate(to, length, room, (Text){other, other_length}, &(uint64_t){seed});
}
