/* A module may call any primitive with any values of the right types, even those that only the
 * standard library can name. These seeded modules do, with awkward and aliased arguments, and go on
 * after each signal. */
#include "mutants.h"

#include "module/primitives.h"

enum {
    USUAL_COUNT = 3000,
    CALLS = 40,
    NEIGHBOURS = 12, /* Primitives that work together are near each other in their table. */
    REGISTERS_OF_A_TYPE = 2,
};

static const char letters[] = "ifbsdyoIFBSDYO";
static const char *const types[] = {"int",     "float",  "boolean", "string",
                                    "decimal", "binary", "object"};

#define PICK(mutant, ...) \
    ((const char *[]){__VA_ARGS__})[below(mutant, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static void put(Mutant *mutant, const char *string) {
    vector_append_text(&mutant->home.heap, &mutant->contents, text_of(string));
}

static void put_register(Mutant *mutant, char letter) {
    size_t first = (size_t)(strchr(letters, letter) - letters) * REGISTERS_OF_A_TYPE;
    put(mutant, "r");
    vector_append_text(&mutant->home.heap, &mutant->contents,
                       TEXT_OF_INTEGER((int64_t)(first + below(mutant, REGISTERS_OF_A_TYPE))));
}

static const char *constant(Mutant *mutant, char letter) {
    switch (letter) {
    case 'i':
        return below(mutant, 3) > 0 ? PICK(mutant, "0", "1", "1", "2", "3", "8", "18", "-1")
                                    : PICK(mutant, "31", "32", "255", "-256", "70000", "1114112",
                                           "2147483648", "4294967295", "4611686018427387904",
                                           "9223372036854775807", "-9223372036854775808");
    case 'f':
        return PICK(mutant, "0", "-1.5", "10", "\"1e308\"", "\"5e-324\"", "\"-inf\"", "\"nan\"");
    case 'b':
        return PICK(mutant, "0", "1");
    case 'd':
        return PICK(mutant, "0", "-2.50", "7", "\"1E+999999999\"", "\"1E-999999999\"",
                    "123456789012345678901234567890.5");
    case 's':
    case 'y':
        return PICK(mutant, "\"\"", "\" \"", "1", "-12.5", "\"a\"", "\"L\"", "\"C0 FF\"",
                    "\"one two (three, 'four')\"", "\"año 日本語 €🙂 and more\"",
                    "\"\\xE6\\x97\"", "\"\\x80\\xBF not UTF-8 \\xF0\"",
                    "\"{\\\"a\\\": [1, \\\"\\\\u00e9\\\"]}\"",
                    "\"\\x01\\x00\\x00\\x00\\x02\\x00\\x00\\x00\\xFF\\xFF\\xFF\\x7F\\x00\"");
    default:
        return "\"\"";
    }
}

static void put_use(Mutant *mutant, char letter) {
    bool is_aggregate = strchr("ifbsd", letter) == NULL;
    if (below(mutant, 8) < (is_aggregate ? 1 : 5)) {
        put(mutant, constant(mutant, letter));
        return;
    }
    put_register(mutant, letter);
    put(mutant, below(mutant, 8) == 0 ? "!" : "");
}

static void put_call(Mutant *mutant, const PrimitiveInfo *primitive) {
    for (const char *at = primitive->parameters; (at = strchr(at, '&')) != NULL; at++) {
        put(mutant, "lend [");
        put_register(mutant, at[1]);
        put(mutant, "]\n");
    }
    put(mutant, "primitive ");
    primitive->result[0] == 'v' ? put(mutant, "-") : put_register(mutant, primitive->result[0]);
    put(mutant, ", \"");
    put(mutant, primitive->name);
    put(mutant, "\", [");
    const char *separator = "";
    for (const char *at = primitive->parameters; strchr("*+", *at) == NULL; at++) {
        if (*at == '&') {
            at++;
            continue;
        }
        put(mutant, separator);
        *at == 'n' && below(mutant, 2) == 0 ? put(mutant, "18")
                                            : put_use(mutant, *at == 'n' ? 'i' : *at);
        separator = ", ";
    }
    put(mutant, "]\n");
}

/* Fills an element, or spoils a byte of a binary that may hold a primitive's own structure. */
static void put_store(Mutant *mutant) {
    char letter = PICK(mutant, "I", "F", "S", "S", "S", "D", "Y", "O", "y", "y")[0];
    put(mutant, letter == 'y' ? "poke.u8 [" : "put [");
    put_register(mutant, letter);
    put(mutant, letter == 'y' ? "], " : ", ");
    vector_append_text(&mutant->home.heap, &mutant->contents,
                       TEXT_OF_INTEGER((int64_t)below(mutant, letter == 'y' ? 80 : 5)));
    put(mutant, letter == 'y' ? ", " : "], ");
    letter == 'y' ? put(mutant, PICK(mutant, "0", "1", "2", "3", "127", "255"))
                  : put_use(mutant, text_lower(letter));
    put(mutant, "\n");
}

static const char *mutate(Mutant *mutant) {
    put(mutant, "| A module that was made up.\nnamespace \"t\"\nclass \"t..thing\"\n"
                "routine.handler \"t..skip\", -, 18\nresume 1\nroutine.gate \"\", -, 18\n");
    for (size_t index = 0; index < 2 * COUNT_OF(types) * REGISTERS_OF_A_TYPE; index++) {
        size_t type = index / REGISTERS_OF_A_TYPE;
        put(mutant, type < COUNT_OF(types) ? "register \"x\", \"." : "register \"x\", \"[1:*].");
        put(mutant, types[type % COUNT_OF(types)]);
        put(mutant, "\"\n");
    }
    put(mutant,
        "handle [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 30], \"t..skip\"\nnew ");
    put_register(mutant, 'o');
    put(mutant, ", \"t..thing\"\n");
    size_t first = below(mutant, PRIMITIVE_COUNT);
    for (size_t count = 0; count < CALLS; count++) {
        if (below(mutant, 3) == 0) {
            put_store(mutant);
        }
        put_call(mutant, &primitives[(first + below(mutant, NEIGHBOURS)) % PRIMITIVE_COUNT]);
    }
    put(mutant, "finish\n");
    return "mutant.rga";
}

int main(int count, char **words) {
    CHECK(try_mutants((const char *[]){NULL}, USUAL_COUNT, count, words) == 100);
    return 0;
}
