/* Mutants of typed modules. Most changes keep the types right, so that they pass the verifier and
 * do what no compiler would: alias operands, use what has been moved, jump into the middle of a
 * statement, and trap signals anywhere. */
#include "mutants.h"

#include "base/signals.h"
#include "module/context.h"
#include "module/notation.h"

enum {
    USUAL_COUNT = 10000,
    TRIES = 40,
    ERRORS = (1 << SIGNAL_QUIT) - 1, /* A mask without the signal that ends a long run. */
};

/* An instruction to be changed, in a routine whose registers and code are from `registers` to
 * `body`, and from there to `end`. */
typedef struct {
    Mutant *mutant;
    Module *module;
    Instruction *instruction;
    uint32_t registers, body, end;
} Site;

static uint32_t between(const Site *site, uint32_t start, uint32_t end) {
    return start + (uint32_t)below(site->mutant, size_max(end - start, 1));
}

static Instruction *any_of_module(const Site *site) {
    return &site->module->code.items[between(site, 1, (uint32_t)site->module->code.count - 1)];
}

static Instruction *any_of_routine(const Site *site) {
    return &site->module->code.items[between(site, site->body, site->end)];
}

static bool is_code(const Instruction *instruction) {
    return instruction->opcode != OP_END &&
           (instruction->opcode < OP_NAMESPACE || instruction->opcode > OP_REGISTER);
}

static bool choose_site(Site *site) {
    const Instruction *code = site->module->code.items;
    site->instruction = any_of_module(site);
    site->body = site->end = (uint32_t)(site->instruction - code);
    if (!is_code(site->instruction)) {
        return false;
    }
    while (is_code(&code[site->body - 1])) {
        site->body--;
    }
    while (is_code(&code[site->end])) {
        site->end++;
    }
    for (site->registers = site->body; code[site->registers - 1].opcode == OP_REGISTER;) {
        site->registers--;
    }
    return true;
}

/* Operands */

static uint32_t intern(const Site *site, Text text) {
    Module *module = site->module;
    Heap *heap = &site->mutant->home.heap;
    for (uint32_t index = 0; index < module->strings.count; index++) {
        if (text_equal(module_string(module, index), text)) {
            return index;
        }
    }
    Span span = {(uint32_t)module->string_bytes.count, (uint32_t)text.length};
    vector_append_text(heap, &module->string_bytes, text);
    VECTOR_PUSH(heap, &module->strings, span);
    return (uint32_t)module->strings.count - 1;
}

static uint32_t awkward_constant(const Site *site) {
    static const char *const constants[] = {
        "0",
        "1",
        "-1",
        "2",
        "3",
        "64",
        "65536",
        "2147483647",
        "-2147483648",
        "4294967296",
        "4611686018427387904",
        "9223372036854775807",
        "-9223372036854775808",
        "",
        "nan",
        "1e308",
        "\xE6\x97",
        "\xFF a string that is not UTF-8",
        "a string that is too long to be inline",
    };
    return intern(site, text_of(constants[below(site->mutant, COUNT_OF(constants))]));
}

/* Usually one whose type starts in the same way. */
static uint32_t other_register(const Site *site, uint32_t old) {
    const Instruction *registers = site->module->code.items + site->registers;
    uint32_t count = site->body - site->registers;
    uint32_t other = between(site, 0, count);
    size_t length = 2 + below(site->mutant, 6);
    for (int tries = 0; tries < TRIES && old < count; tries++, other = between(site, 0, count)) {
        Text wanted = module_string(site->module, registers[old].b);
        Text found = module_string(site->module, registers[other].b);
        wanted.length = size_min(wanted.length, length);
        found.length = size_min(found.length, length);
        if (other != old && text_equal(wanted, found)) {
            break;
        }
    }
    return other;
}

static uint32_t other_use(const Site *site, uint32_t use) {
    bool is_constant = USE_KIND(use) == USE_CONSTANT;
    if (below(site->mutant, 5) < (is_constant ? 4 : 1)) {
        return USE_ENCODE(USE_CONSTANT, awkward_constant(site));
    }
    if (!is_constant && below(site->mutant, 3) == 0) {
        return use ^ USE_LAST;
    }
    uint32_t other = other_register(site, is_constant ? UINT32_MAX : USE_INDEX(use));
    return USE_ENCODE(below(site->mutant, 2) == 0 ? USE_LAST : USE_REGISTER, other);
}

/* Takes the operand of another instruction of the same kind. */
static void borrow_operand(const Site *site, size_t index, Instruction *(*any)(const Site *)) {
    for (int tries = 0; tries < TRIES; tries++) {
        const Instruction *other = any(site);
        if (other != site->instruction && other->opcode == site->instruction->opcode) {
            site->instruction->operands[index] = other->operands[index];
            return;
        }
    }
}

static void change_operand(const Site *site) {
    size_t index = below(site->mutant, 3);
    uint32_t *operand = &site->instruction->operands[index];
    char kind = text_upper(notation_operands(site->instruction->opcode)[index]);
    if (kind == OPERAND_UNUSED || kind == NOTATION_DEPTH) {
        return;
    }
    if (*operand == OPERAND_ABSENT || below(site->mutant, 5) == 0) {
        borrow_operand(site, index, kind == OPERAND_CONSTANT ? any_of_module : any_of_routine);
    } else if (kind == OPERAND_REGISTER) {
        *operand = other_register(site, *operand);
    } else if (kind == OPERAND_USE) {
        *operand = other_use(site, *operand);
    } else if (kind == OPERAND_JUMP) {
        *operand = between(site, site->body, site->end);
    } else if (kind == OPERAND_USES || kind == OPERAND_PLACE) {
        uint32_t *list = &site->module->lists.items[*operand];
        if (list[0] > 0) {
            uint32_t *item = list + 1 + below(site->mutant, list[0]);
            *item = other_use(site, *item);
        }
    }
}

/* Instructions */

static void change_mnemonic(const Site *site) {
    Instruction *instruction = site->instruction;
    Opcode old = instruction->opcode;
    for (int tries = 0; old > OP_REGISTER && tries < TRIES; tries++) {
        Opcode near = between(site, old - 4, (uint32_t)size_min(old + 5, OPCODE_COUNT));
        if (near > OP_REGISTER && strcmp(opcodes[near].operands, opcodes[old].operands) == 0) {
            instruction->opcode = (uint8_t)near;
            instruction->mode = (uint8_t)below(site->mutant, opcodes[near].mode_count);
            return;
        }
    }
}

static Instruction handle_errors(const Site *site) {
    return (Instruction){OP_HANDLE, .a = ERRORS, .b = intern(site, text_of("skip"))};
}

static Instruction invent(const Site *site) {
    uint32_t target = between(site, site->body, site->end);
    uint32_t any = between(site, 0, site->body - site->registers);
    Instruction choices[] = {
        {OP_JUMP, .c = target},
        {OP_JUMP, .c = (uint32_t)(site->instruction - site->module->code.items) + 1},
        {OP_GUARD, .a = ERRORS, .c = target},
        {OP_UNGUARD, .a = between(site, 0, 3)},
        handle_errors(site),
        {OP_EXPIRE, .a = any},
        {OP_COPY, .a = any, .b = other_use(site, USE_ENCODE(USE_REGISTER, any))},
        {OP_COPY, .a = any, .b = USE_ENCODE(USE_CONSTANT, intern(site, text_of("")))},
        {OP_FINISH, .a = OPERAND_ABSENT},
    };
    return choices[below(site->mutant, COUNT_OF(choices))];
}

/* Jumps to the site come to the new instruction. */
static void insert(const Site *site, Instruction added) {
    Module *module = site->module;
    size_t position = (size_t)(site->instruction - module->code.items);
    VECTOR_PUSH(&site->mutant->home.heap, &module->code, added);
    Instruction *code = module->code.items;
    memmove(code + position + 1, code + position,
            (module->code.count - 1 - position) * sizeof added);
    code[position] = added;
    for (size_t index = 0; index < module->code.count; index++) {
        code[index].c +=
            opcodes[code[index].opcode].operands[2] == OPERAND_JUMP && code[index].c > position;
    }
}

/* Its name tells whether it is a temporary, and its type may be another that is alike. */
static void change_declaration(const Site *site) {
    if (site->registers == site->body) {
        return;
    }
    Instruction *registers = site->module->code.items + site->registers;
    uint32_t index = between(site, 0, site->body - site->registers);
    if (below(site->mutant, 2) == 0) {
        bool has_name = module_string(site->module, registers[index].a).length > 0;
        registers[index].a = intern(site, text_of(has_name ? "" : "name"));
    } else {
        registers[index].b = registers[other_register(site, index)].b;
    }
}

static void change(const Site *site) {
    switch (below(site->mutant, 12)) {
    case 0:
        change_mnemonic(site);
        break;
    case 1:
        change_declaration(site);
        break;
    case 2:
        *site->instruction = *any_of_routine(site);
        break;
    case 3:
        *site->instruction = invent(site);
        break;
    case 4:
        insert(site, *any_of_routine(site));
        break;
    case 5:
    case 6:
        insert(site, invent(site));
        break;
    default:
        change_operand(site);
        break;
    }
}

/* A run that skips or retries what fails gets much further than one that ends there. */
static void add_handler(Site *site) {
    Module *module = site->module;
    uint32_t name = intern(site, text_of("skip"));
    uint32_t resumption = intern(site, text_of(below(site->mutant, 16) == 0 ? "2" : "1"));
    site->instruction = &VECTOR_LAST(&module->code);
    insert(site, (Instruction){OP_ROUTINE, ROUTINE_HANDLER, .a = name, .b = OPERAND_ABSENT,
                               .c = CONTEXT_DEFAULT});
    site->instruction = &VECTOR_LAST(&module->code);
    insert(site, (Instruction){OP_RESUME, .a = USE_ENCODE(USE_CONSTANT, resumption)});
    for (size_t position = 0; position < module->code.count; position++) {
        site->instruction = &module->code.items[position];
        if (site->instruction->opcode == OP_ROUTINE && site->instruction->mode == ROUTINE_GATE &&
            below(site->mutant, 2) == 0) {
            while (!is_code(site->instruction)) {
                site->instruction++;
            }
            insert(site, handle_errors(site));
        }
    }
}

static const char *mutate(Mutant *mutant) {
    if (below(mutant, 8) == 0) {
        mutate_file(mutant);
        return "mutant.rgb";
    }
    Bundle bundle = {0};
    format_read(&mutant->home.heap, vector_text(&pick_original(mutant)->file), &bundle);
    for (size_t index = 0; index < bundle.count; index++) {
        if (module_is_typed(&bundle.items[index].module)) {
            add_handler(&(Site){mutant, &bundle.items[index].module});
        }
    }
    for (size_t count = 1 + below(mutant, 6), tries = 0; count > 0 && tries < TRIES; tries++) {
        size_t member = below(mutant, 2) == 0 ? 0 : below(mutant, bundle.count);
        Site site = {mutant, &bundle.items[member].module};
        if (module_is_typed(site.module) && choose_site(&site)) {
            change(&site);
            count--;
        }
    }
    format_write(&mutant->home.heap, &bundle, &mutant->contents);
    return "mutant.rgb";
}

int main(int count, char **words) {
    static const char *const patterns[] = {
        "../fixtures/typed_1.rgb",
        "../scripts/typed_*/*.crexx",
        /* Only these few have procedure values, so they count twice. */
        "../scripts/typed_*/*.rga",
        "../scripts/typed_closures/*.rga",
        "../scripts/float_stack/*.rga",
        "../fixtures/typed_3.rgb",
        "../../bench/typed/*.crexx",
        NULL,
    };
    uint64_t accepted = try_mutants(patterns, USUAL_COUNT, count, words);
    CHECK(count > 1 || (accepted > 10 && accepted < 90));
    return 0;
}
