/* Names are compared by the number of slips between them: a character added, lost or changed, or
 * two neighbours swapped. */
#include "lint/lint_spelling.h"

enum {
    EFFORT_LIMIT = 1 << 24,
    SHORTEST_FAIR = 3,
    SHORTEST_STRONG = 5,
    SHORTEST_WITH_TWO_SLIPS = 6,
};

static uint64_t letters_of(Text name) {
    uint64_t letters = 0;
    for (size_t index = 0; index < name.length; index++) {
        letters |= UINT64_C(1) << (text_upper(name.bytes[index]) & 63);
    }
    return letters;
}

void lint_spelling_add(Heap *heap, Vocabulary *vocabulary, Text name) {
    VECTOR_PUSH(heap, &vocabulary->names, (KnownName){name, letters_of(name)});
}

static Text after(Text text, size_t count) {
    return (Text){text.bytes + count, text.length - count};
}

static bool agree(Text a, size_t in_a, Text b, size_t in_b) {
    return in_a < a.length && in_b < b.length &&
           text_upper(a.bytes[in_a]) == text_upper(b.bytes[in_b]);
}

static size_t common_start(Text a, Text b) {
    size_t count = 0;
    while (agree(a, count, b, count)) {
        count++;
    }
    return count;
}

static bool is_within(Text a, Text b, size_t slips) {
    size_t same = common_start(a, b);
    a = after(a, same);
    b = after(b, same);
    if (a.length == 0 || b.length == 0 || slips == 0) {
        return a.length + b.length <= slips;
    }
    return is_within(after(a, 1), after(b, 1), slips - 1) || is_within(after(a, 1), b, slips - 1) ||
           is_within(a, after(b, 1), slips - 1) ||
           (agree(a, 0, b, 1) && agree(a, 1, b, 0) &&
            is_within(after(a, 2), after(b, 2), slips - 1));
}

/* People tell related names apart by a digit, a prefix or a suffix: line1 and line2, zuser and
 * user, file and files. */
static bool are_relatives(Text a, Text b) {
    size_t same = common_start(a, b);
    return same == 0 || same == a.length || same == b.length || text_is_digit(a.bytes[same]) ||
           text_is_digit(b.bytes[same]) || a.bytes[same] == '.' || b.bytes[same] == '.';
}

static Text search(Vocabulary *vocabulary, Text name, size_t slips, Likeness likeness) {
    uint64_t letters = letters_of(name);
    for (size_t index = 0; index < vocabulary->names.count && vocabulary->effort < EFFORT_LIMIT;
         index++) {
        KnownName known = vocabulary->names.items[index];
        vocabulary->effort++;
        if (known.text.length + slips < name.length || name.length + slips < known.text.length ||
            (size_t)__builtin_popcountll(known.letters ^ letters) > 2 * slips) {
            continue;
        }
        vocabulary->effort += name.length;
        if (is_within(name, known.text, slips) && !is_within(name, known.text, 0) &&
            (likeness == LIKENESS_FAIR || !are_relatives(name, known.text))) {
            return known.text;
        }
    }
    return text_of("");
}

Text lint_spelling_suggest(Vocabulary *vocabulary, Text name, Likeness likeness) {
    size_t length = name.length - (name.length > 0 && text_end(name)[-1] == '.');
    if (length < (likeness == LIKENESS_FAIR ? SHORTEST_FAIR : SHORTEST_STRONG)) {
        return text_of("");
    }
    Text found = search(vocabulary, name, 1, likeness);
    if (found.length == 0 && likeness == LIKENESS_FAIR && length >= SHORTEST_WITH_TWO_SLIPS) {
        found = search(vocabulary, name, 2, likeness);
    }
    return found;
}
