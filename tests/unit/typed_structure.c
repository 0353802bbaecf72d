/* The typed fixtures have every typed instruction, and the verifier notices when any field of any
 * of them is spoilt in a way that assembly cannot spell. */
#include "check.h"

#include "admit/load.h"
#include "admit/verify.h"
#include "host/host.h"
#include "module/notation.h"

static Fault fault;
static Heap heap;
static Bundle bundle;

static void verify(void *module) {
    verify_module(&heap, module);
}

static bool is_rejected_for(Module *module, const char *problem) {
    if (fault_protect(&fault, verify, module) == UNWIND_NONE) {
        return false;
    }
    Text description = fault_insert(&fault, 0);
    return fault.code == ERROR(3, 1) &&
           memmem(description.bytes, description.length, problem, strlen(problem)) != NULL;
}

#define CHECK_SPOILT(module, field, wrong, problem) \
    do {                                            \
        __typeof__(field) right = (field);          \
        (field) = (wrong);                          \
        CHECK(is_rejected_for(module, problem));    \
        (field) = right;                            \
    } while (false)

static void spoil_use(Module *module, uint32_t *use) {
    CHECK_SPOILT(module, *use, USE_KIND_COUNT, "malformed use");
    CHECK_SPOILT(module, *use, USE_ENCODE(USE_CONSTANT, module->strings.count), "no such string");
}

static void spoil_list(Module *module, uint32_t *list) {
    uint32_t *count = &module->lists.items[*list];
    for (uint32_t index = 1; index <= *count; index++) {
        spoil_use(module, count + index);
    }
    CHECK_SPOILT(module, *count, (uint32_t)module->lists.count - *list, "no such list");
    CHECK_SPOILT(module, *list, (uint32_t)module->lists.count, "no such list");
}

static void spoil_operand(Module *module, char kind, uint32_t *operand) {
    switch (text_upper(kind)) {
    case OPERAND_UNUSED:
        CHECK_SPOILT(module, *operand, 1, "unused operand");
        break;
    case OPERAND_CONSTANT:
        CHECK_SPOILT(module, *operand, (uint32_t)module->strings.count, "no such string");
        break;
    case OPERAND_USE:
        spoil_use(module, operand);
        break;
    case OPERAND_USES:
    case OPERAND_PLACE:
        spoil_list(module, operand);
        break;
    case OPERAND_JUMP:
        CHECK_SPOILT(module, *operand, (uint32_t)module->code.count, "jump outside the code");
        break;
    default:
        break;
    }
    if (!notation_is_optional(kind) && kind != OPERAND_NUMBER) {
        CHECK_SPOILT(module, *operand, OPERAND_ABSENT, "");
    }
}

static void spoil_module(Module *module) {
    uint32_t past_source = (uint32_t)module->source.count + 1;
    for (size_t position = 0; position < module->code.count; position++) {
        Instruction *instruction = &module->code.items[position];
        const OpcodeInfo *info = &opcodes[instruction->opcode];
        for (size_t index = 0; index < 3; index++) {
            spoil_operand(module, info->operands[index], &instruction->operands[index]);
        }
        CHECK_SPOILT(module, instruction->mode, info->mode_count, "no such mode");
        CHECK_SPOILT(module, instruction->offset, past_source, "offset outside the source");
        CHECK_SPOILT(module, instruction->opcode, OPCODE_COUNT, "");
        if (instruction->opcode == OP_CLAUSE) {
            CHECK_SPOILT(module, instruction->a, instruction->a + 1, "wrong line number");
            CHECK_SPOILT(module, instruction->b, past_source, "clause ends outside");
            CHECK_SPOILT(module, instruction->b, instruction->offset - 1, "clause ends outside");
        }
    }
    CHECK_SPOILT(module, module->labels.count, 1, "labels, temporaries or loop slots");
    CHECK_SPOILT(module, module->temporary_count, 1, "labels, temporaries or loop slots");
    CHECK_SPOILT(module, module->loop_count, 1, "labels, temporaries or loop slots");
    CHECK(fault_protect(&fault, verify, module) == UNWIND_NONE);
}

static void load(void *path) {
    Bytes file = {0};
    CHECK(host_read_file(&heap, path, &file) == 0);
    bundle = (Bundle){0};
    load_bundle(&heap, text_of(path), vector_text(&file), &bundle, &(Module){0});
}

/* Sets a bit in `used` for each mode of an opcode that the fixture has. */
static void try_fixture(const char *name, uint32_t used[OPCODE_COUNT]) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s../fixtures/%s", (int)(basename(__FILE__) - __FILE__),
             __FILE__, name);
    CHECK(fault_protect(&fault, load, path) == UNWIND_NONE);
    for (Member *member = bundle.items; member < bundle.items + bundle.count; member++) {
        if (!module_is_typed(&member->module)) {
            continue;
        }
        for (size_t position = 0; position < member->module.code.count; position++) {
            Instruction instruction = member->module.code.items[position];
            used[instruction.opcode] |= UINT32_C(1) << instruction.mode;
        }
        spoil_module(&member->module);
    }
}

int main(void) {
    heap_init(&heap, &fault, SIZE_MAX / 2);
    uint32_t used[OPCODE_COUNT] = {0};
    try_fixture("typed_1.rgb", used);
    try_fixture("typed_2.rgb", used);
    try_fixture("typed_3.rgb", used);
    for (Opcode opcode = OP_NAMESPACE; opcode < OPCODE_COUNT; opcode++) {
        for (unsigned mode = 0; mode < opcodes[opcode].mode_count; mode++) {
            Text name = notation_mnemonic(&(Instruction){opcode, mode}, &(Mnemonic){{0}});
            const char *period = memchr(name.bytes, '.', name.length);
            bool is_nameless = period != NULL && text_is_digit(period[1]);
            CHECK(is_nameless || (used[opcode] >> mode & 1));
        }
    }
    heap_destroy(&heap);
    return 0;
}
