/* Mutants of the Classic test scripts. Some are module files with bytes changed and a right
 * checksum, and others are assembly with lines and words moved about. */
#include "mutants.h"

#include "module/notation.h"

enum {
    USUAL_COUNT = 30000,
};

static Text line_at(Text whole, const char *at) {
    const char *start = memrchr(whole.bytes, '\n', (size_t)(at - whole.bytes));
    const char *end = memchr(at, '\n', (size_t)(text_end(whole) - at));
    return text_between(start != NULL ? start + 1 : whole.bytes,
                        end != NULL ? end + 1 : text_end(whole));
}

/* Then the code can move away from its source. */
static void remove_places(Heap *heap, Text assembly, Bytes *placeless) {
    for (const char *at = assembly.bytes; at < text_end(assembly);) {
        Text line = line_at(assembly, at);
        at = text_end(line);
        const char *end = at - 1;
        while (end > line.bytes && strchr("0123456789:-", end[-1]) != NULL) {
            end--;
        }
        bool has_place = end > line.bytes && end < at - 1 && end[-1] == '@';
        vector_append_text(heap, placeless, text_between(line.bytes, has_place ? end - 1 : at - 1));
        VECTOR_PUSH(heap, placeless, '\n');
    }
}

static void replace(Mutant *mutant, Text old, Text new) {
    Heap *heap = &mutant->home.heap;
    Text whole = vector_text(&mutant->contents);
    size_t size = whole.length + new.length + 1;
    Bytes changed = {heap_allocate(heap, size), 0, size};
    vector_append_text(heap, &changed, text_between(whole.bytes, old.bytes));
    vector_append_text(heap, &changed, new);
    vector_append_text(heap, &changed, text_between(text_end(old), text_end(whole)));
    mutant->contents = changed;
}

/* Usually a line of code, and with `like` one that holds that text. */
static Text pick_line(Mutant *mutant, const char *like) {
    Text whole = vector_text(&mutant->contents);
    for (int tries = 100;; tries--) {
        Text line = line_at(whole, whole.bytes + below(mutant, whole.length + 1));
        if (tries == 0 || (memchr(line.bytes, '|', line.length) == NULL &&
                           memmem(line.bytes, line.length, like, strlen(like)) != NULL)) {
            return line;
        }
    }
}

/* From a clause up to a later one, so that it leaves no temporary live. */
static Text pick_clauses(Mutant *mutant) {
    Text whole = vector_text(&mutant->contents);
    Text first = pick_line(mutant, " clause");
    const char *end = text_end(first);
    for (size_t count = 1 + below(mutant, 3); count > 0 && end < text_end(whole);) {
        Text line = line_at(whole, end);
        bool is_source = memchr(line.bytes, '|', line.length) != NULL;
        count = is_source ? 0 : count - (memmem(line.bytes, line.length, " clause", 7) != NULL);
        end = count > 0 ? text_end(line) : end;
    }
    return text_between(first.bytes, end);
}

/* A word of the line that starts with `start`, or nothing at the line's end. */
static Text find_word(Text line, const char *start) {
    const char *at = memmem(line.bytes, line.length, start, strlen(start));
    const char *end = at = at != NULL ? at + 1 : text_end(line);
    while (end < text_end(line) && strchr(" ,]\n", *end) == NULL) {
        end++;
    }
    return text_between(at, end);
}

/* Replaces a mnemonic with one that takes the same operands. */
static void swap_mnemonic(Mutant *mutant, Text line) {
    Text word = line;
    while (word.length > 0 && (word.bytes[0] < 'a' || word.bytes[0] > 'z')) {
        word = text_between(word.bytes + 1, text_end(word));
    }
    const char *blank = memchr(word.bytes, ' ', word.length);
    word.length = blank != NULL ? (size_t)(blank - word.bytes) : word.length - (word.length > 0);
    Instruction old;
    Instruction new;
    if (!notation_find_mnemonic(word, &old) || old.opcode >= OP_NAMESPACE) {
        return;
    }
    do {
        new.opcode = (uint8_t)below(mutant, OP_NAMESPACE);
    } while (strcasecmp(notation_operands(new.opcode), notation_operands(old.opcode)) != 0);
    new.mode = (uint8_t)below(mutant, opcodes[new.opcode].mode_count);
    replace(mutant, word, notation_mnemonic(&new, &(Mnemonic){{0}}));
}

static void mutate_assembly(Mutant *mutant) {
    static const char *const starts[] = {" L", " t", " \"", " loop", " ["};
    const char *start = starts[below(mutant, COUNT_OF(starts))];
    Text line = pick_line(mutant, below(mutant, 2) == 0 ? start : "");
    Text before = {line.bytes, 0};
    switch (below(mutant, 10)) {
    case 0:
        replace(mutant, line, before);
        break;
    case 1:
        replace(mutant, before, pick_line(mutant, ""));
        break;
    case 2:
        replace(mutant, pick_clauses(mutant), before);
        break;
    case 3:
        before.bytes = pick_line(mutant, " clause").bytes;
        replace(mutant, before, pick_clauses(mutant));
        break;
    case 4:
        for (size_t count = 1 + below(mutant, 30); count > 0; count--) {
            replace(mutant, pick_line(mutant, " clause"), before);
        }
        break;
    case 5:
        line = (Text){line.bytes + below(mutant, line.length + 1), 0};
        replace(mutant, line, (Text){&(char){(char)below(mutant, 256)}, 1});
        break;
    case 6:
    case 7:
        swap_mnemonic(mutant, line);
        break;
    default:
        line = pick_line(mutant, start);
        replace(mutant, find_word(line, start), find_word(pick_line(mutant, start), start));
        break;
    }
}

static const char *mutate(Mutant *mutant) {
    if (below(mutant, 3) == 0) {
        mutate_file(mutant);
        return "mutant.rgb";
    }
    Heap *heap = &mutant->home.heap;
    const Original *original = pick_original(mutant);
    if (below(mutant, 4) == 0) {
        vector_append_text(heap, &mutant->contents, vector_text(&original->assembly));
    } else {
        remove_places(heap, vector_text(&original->assembly), &mutant->contents);
    }
    for (size_t count = 1 + below(mutant, 3); count > 0; count--) {
        mutate_assembly(mutant);
    }
    return "mutant.rga";
}

int main(int count, char **words) {
    static const char *const patterns[] = {"../scripts/*/*.rexx", NULL};
    uint64_t accepted = try_mutants(patterns, USUAL_COUNT, count, words);
    CHECK(count > 1 || (accepted > 10 && accepted < 90));
    return 0;
}
