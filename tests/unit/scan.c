/* The vectorised scanners agree with byte-by-byte ones on seeded random text. Each text fills its
 * allocation exactly, so that a sanitizer sees any read outside it. */
#include "base/scan.h"

#include "check.h"

static size_t below(unsigned *seed, size_t limit) {
    return (size_t)rand_r(seed) % limit;
}

/* Runs of bytes from the alphabet, of up to `longest_run` each. */
static Text random_text(unsigned *seed, const char *alphabet, size_t length, size_t longest_run) {
    char *bytes = malloc(size_max(length, 1));
    CHECK(bytes != NULL);
    for (size_t done = 0; done < length;) {
        size_t run = size_min(1 + below(seed, longest_run), length - done);
        memset(bytes + done, alphabet[below(seed, strlen(alphabet))], run);
        done += run;
    }
    return (Text){bytes, length};
}

static void check_words(Text text) {
    const char *end = text_end(text);
    size_t count = 0;
    for (const char *at = text.bytes; at < end;) {
        const char *start = at;
        while (start < end && text_is_blank(*start)) {
            start++;
        }
        CHECK(scan_past_blanks(at, end) == start);
        CHECK(scan_skip_words(text.bytes, end, count) == start);
        for (at = start; at < end && !text_is_blank(*at);) {
            at++;
        }
        CHECK(scan_past_word(start, end) == at);
        count += start < end;
    }
    CHECK(scan_count_words(text) == count);
    CHECK(scan_skip_words(text.bytes, end, count) == end);
    CHECK(scan_skip_words(text.bytes, end, SIZE_MAX) == end);
}

static void check_byte(Text text, char byte) {
    size_t count = 0;
    size_t leading = 0;
    size_t trailing = 0;
    for (size_t i = 0; i < text.length; i++) {
        count += text.bytes[i] == byte;
        leading += count == i + 1;
        trailing = text.bytes[i] == byte ? trailing + 1 : 0;
    }
    CHECK(scan_count_byte(text, byte) == count);
    CHECK((scan_find_byte(text, byte) != NULL) == (count > 0));
    CHECK(scan_strip_start(text, byte).bytes == text.bytes + leading);
    CHECK(scan_strip_end(text, byte).length == text.length - trailing);
}

static void check_find(Text haystack, Text needle) {
    const char *first = NULL;
    const char *last = NULL;
    for (size_t i = 0; needle.length > 0 && i + needle.length <= haystack.length; i++) {
        if (memcmp(haystack.bytes + i, needle.bytes, needle.length) == 0) {
            last = haystack.bytes + i;
            first = first != NULL ? first : last;
        }
    }
    CHECK(scan_find(haystack, needle) == first);
    CHECK(scan_find_last(haystack, needle) == last);
}

static void check_prefix(Text a, Text b) {
    size_t length = size_min(a.length, b.length);
    size_t common = 0;
    while (common < length && a.bytes[common] == b.bytes[common]) {
        common++;
    }
    CHECK(scan_common_prefix(a.bytes, b.bytes, length) == common);
}

int main(void) {
    static const char *const alphabets[] = {"ab", "a ", "0123456789",
                                            "a\b\t\n\v\f\r\x0E\x1F !\x89\xA0"};
    static const size_t lengths[] = {20, 70, 150, 400, 2000};
    static const size_t runs[] = {1, 3, 100};
    unsigned seed = 1;
    for (int round = 0; round < 20000; round++) {
        const char *alphabet = alphabets[below(&seed, COUNT_OF(alphabets))];
        size_t run = runs[below(&seed, COUNT_OF(runs))];
        size_t length = below(&seed, lengths[below(&seed, COUNT_OF(lengths))]);
        Text text = random_text(&seed, alphabet, length, run);
        Text other = random_text(&seed, alphabet, below(&seed, round % 2 ? 8 : 80), run);
        check_words(text);
        check_byte(text, alphabet[0]);
        check_byte(text, '\0');
        check_find(text, other);
        check_prefix(text, other);
        size_t start = below(&seed, length + 1);
        check_find(text, (Text){text.bytes + start, size_min(length - start, other.length)});
        free((void *)text.bytes);
        free((void *)other.bytes);
    }

    /* Text in which nearly every place is a candidate, so that the fallback searches run. */
    for (int round = 0; round < 500; round++) {
        char haystack[3000];
        char needle[40];
        memset(haystack, 'a', sizeof haystack);
        memset(needle, 'a', sizeof needle);
        needle[below(&seed, sizeof needle)] = 'b';
        for (size_t marks = below(&seed, 5); marks > 0; marks--) {
            haystack[below(&seed, sizeof haystack)] = 'b';
        }
        check_find((Text){haystack, sizeof haystack}, (Text){needle, sizeof needle});
    }
    return 0;
}
