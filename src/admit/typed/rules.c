/* Checking typed instructions. Registers have fixed types and always hold a value, so no rule needs
 * to follow the flow of control. */
#include "admit/typed/rules.h"

#include "admit/typed/callee.h"
#include "value/number.h"

enum {
    LONGEST_PLACE = 2 * TYPES_NESTING_LIMIT,
};

typedef struct {
    Runtime *home;
    const Routine *routine;
    const Module *module;
    const Instruction *instruction;
} Checker;

static void require(const Checker *checker, bool condition, const char *problem) {
    if (!condition) {
        outline_refuse(checker->home, checker->routine->outline,
                       (size_t)(checker->instruction - checker->module->code.items), problem);
    }
}

static bool fits(const Type *from, const Type *to) {
    return outline_are_alike(from, to) || (from->kind == TYPE_BOOLEAN && to->kind == TYPE_INT);
}

/* Operands */

static const Type *register_type(const Checker *checker, uint32_t index) {
    const Routine *routine = checker->routine;
    require(checker, index < routine->register_count, "register that is not declared");
    require(checker, routine->registers[index].kind != REGISTER_LENT,
            "lent parameter that is not the root of a place");
    return routine->registers[index].type;
}

static void check_constant(const Checker *checker, uint32_t index, const Type *wanted) {
    Text text = module_string(checker->module, index);
    Value word = checker->routine->outline->image->strings[index];
    bool is_valid = text.length == 0;
    if (!outline_is_counted(wanted)) {
        is_valid = outline_number(text, wanted->kind, &word);
    } else if (wanted->kind == TYPE_DECIMAL) {
        is_valid = number_of(checker->home, word) != VALUE_NONE;
    }
    require(checker, is_valid || wanted->kind == TYPE_STRING || wanted->kind == TYPE_BINARY,
            "constant of the wrong type");
}

static void check_use(const Checker *checker, uint32_t use, const Type *wanted) {
    if (USE_KIND(use) == USE_CONSTANT) {
        check_constant(checker, USE_INDEX(use), wanted);
    } else {
        require(checker, fits(register_type(checker, USE_INDEX(use)), wanted),
                "operand of the wrong type");
    }
}

/* The type of an operand that cannot be a constant. */
static const Type *held_type(const Checker *checker, uint32_t use) {
    require(checker, USE_KIND(use) != USE_CONSTANT, "operand of the wrong type");
    return register_type(checker, USE_INDEX(use));
}

static void check_result(const Checker *checker, const Type *given) {
    if (checker->instruction->a != OPERAND_ABSENT) {
        require(checker, fits(given, register_type(checker, checker->instruction->a)),
                "result of the wrong type");
    }
}

static const Type *place_type(const Checker *checker, uint32_t list) {
    OperandList place = module_list(checker->module, list);
    require(checker, place.count <= LONGEST_PLACE, "place with too many steps");
    Step step = outline_root(checker->home, checker->routine, place.items[0]);
    require(checker, step.type != NULL, "place whose root is not declared");
    for (uint32_t index = 1; index < place.count; index++) {
        step = outline_step(checker->home, checker->routine, step.type, place.items[index]);
        require(checker, step.type != NULL, "step that its place cannot take");
        if (step.kind == STEP_ELEMENT) {
            check_use(checker, step.index, outline_type_of_letter('i'));
        }
    }
    return step.type;
}

/* `letters` are the types of the result and of the operands after it. */
static void check_operator(const Checker *checker, const char *letters) {
    check_result(checker, outline_type_of_letter(letters[0]));
    for (size_t index = 1; letters[index] != '\0'; index++) {
        check_use(checker, checker->instruction->operands[index],
                  outline_type_of_letter(letters[index]));
    }
}

static void check_jump(const Checker *checker) {
    uint32_t target = checker->instruction->c;
    require(checker, target >= checker->routine->body && target < checker->routine->end,
            "jump out of its routine");
    require(checker, checker->module->code.items[target - 1].opcode != OP_LEND,
            "jump between a lend and its call");
}

static const Class *named_class(const Checker *checker, uint32_t name) {
    const Class *class = outline_class(checker->home, checker->routine->outline, name);
    require(checker, class != NULL, "class that is not linked");
    return class;
}

/* Instructions */

static void check_call(const Checker *checker) {
    const Instruction *call = checker->instruction;
    Callee callee;
    require(checker, callee_find(checker->home, checker->routine->outline, call, &callee),
            call->opcode == OP_PRIMITIVE ? "primitive that needs a newer Regulus"
                                         : "routine that is not linked, or cannot be invoked");
    const Instruction *lend = callee_first_lend(call);
    OperandList uses = module_list(checker->module, call->c);
    uint32_t used = callee_is_signature(&callee);
    require(checker,
            used == 0 ||
                (uses.count > 0 && held_type(checker, uses.items[0])->kind == TYPE_PROCEDURE),
            "call of a signature without a procedure value");
    for (uint32_t index = 0; index < callee.count; index++) {
        const Register *parameter = &callee.parameters[index];
        bool is_lent = parameter->kind == REGISTER_LENT;
        require(checker, is_lent ? lend < call : used < uses.count, "too few arguments");
        if (is_lent) {
            require(checker, outline_are_alike(place_type(checker, lend++->a), parameter->type),
                    "lent place of the wrong type");
        } else {
            check_use(checker, uses.items[used++], parameter->type);
        }
    }
    require(checker, lend == call && used == uses.count, "too many arguments");
    check_result(checker, callee.result);
}

static void check_sharing(const Checker *checker, const Instruction *instruction) {
    const Type *type = register_type(checker, instruction->a);
    require(checker, type->kind == TYPE_SHARED, "result of the wrong type");
    check_use(checker, instruction->b, type->inner);
}

static void check_enclosure(const Checker *checker, const Instruction *instruction) {
    const Routine *closure =
        outline_routine(checker->home, checker->routine->outline, instruction->b);
    require(checker, closure != NULL && closure->kind == ROUTINE_CLOSURE,
            "closure that is not declared as one");
    OperandList uses = module_list(checker->module, instruction->c);
    require(checker, uses.count == closure->captures.field_count,
            "too few or too many variables to capture");
    const Register *captured = closure->registers + outline_argument_count(closure);
    for (uint32_t index = 0; index < uses.count; index++) {
        require(checker, fits(held_type(checker, uses.items[index]), captured[index].type),
                "operand of the wrong type");
    }
    check_result(checker, outline_type_of_letter('p'));
}

static void check_validity(const Checker *checker, const Instruction *instruction) {
    TypeKind kind = held_type(checker, instruction->b)->kind;
    require(checker, types_can_follow(kind) || kind == TYPE_PROCEDURE, "operand of the wrong type");
    check_operator(checker, "b");
}

static void check_texts(const Checker *checker, uint32_t list, bool takes_ints) {
    OperandList uses = module_list(checker->module, list);
    for (uint32_t index = 0; index < uses.count; index++) {
        uint32_t use = uses.items[index];
        bool is_int = takes_ints && USE_KIND(use) != USE_CONSTANT &&
                      !outline_is_counted(register_type(checker, USE_INDEX(use)));
        check_use(checker, use, outline_type_of_letter(is_int ? 'i' : 's'));
    }
    check_result(checker, outline_type_of_letter('s'));
}

static void check_field(const Checker *checker, uint32_t binary, uint32_t offset) {
    require(checker, place_type(checker, binary)->kind == TYPE_BINARY,
            "field of what is no binary");
    check_use(checker, offset, outline_type_of_letter('i'));
}

static void check_access(const Checker *checker, const Instruction *instruction) {
    const Type *field = outline_type_of_letter(instruction->mode >= FIELD_F32 ? 'f' : 'i');
    switch (instruction->opcode) {
    case OP_GET:
        check_result(checker, place_type(checker, instruction->b));
        break;
    case OP_PUT:
        check_use(checker, instruction->b, place_type(checker, instruction->a));
        break;
    case OP_COUNT: {
        TypeKind kind = place_type(checker, instruction->b)->kind;
        require(checker, kind == TYPE_ARRAY || kind == TYPE_BINARY, "count of what is no array");
        check_operator(checker, "i");
        break;
    }
    case OP_PEEK:
        check_field(checker, instruction->b, instruction->c);
        check_result(checker, field);
        break;
    case OP_POKE:
        check_field(checker, instruction->a, instruction->b);
        check_use(checker, instruction->c, field);
        break;
    default:
        check_result(checker, &(Type){TYPE_REFERENCE, place_type(checker, instruction->b)});
    }
}

static void check_float_stack(const Checker *checker, const Instruction *instruction) {
    Opcode opcode = instruction->opcode;
    const Type *type = outline_type_of_letter(
        opcode == OP_FLD || opcode == OP_FST || opcode == OP_FSTP ? 'f' : 'i');
    switch (opcodes[opcode].operands[0]) {
    case OPERAND_USE:
        check_use(checker, instruction->a, type);
        break;
    case OPERAND_REGISTER:
        check_result(checker, type);
        break;
    case OPERAND_PLACE:
        check_field(checker, instruction->a, instruction->b);
        break;
    default:
        break;
    }
}

static void check_control(const Checker *checker, const Instruction *instruction) {
    const Routine *routine = checker->routine;
    switch (instruction->opcode) {
    case OP_GIVE:
        require(checker, routine->kind < ROUTINE_HANDLER, "give in a handler or a gate");
        require(checker, (instruction->a == OPERAND_ABSENT) == (routine->result->kind == TYPE_VOID),
                "give that does not match its routine");
        if (instruction->a != OPERAND_ABSENT) {
            check_use(checker, instruction->a, routine->result);
        }
        break;
    case OP_FINISH:
        if (instruction->a != OPERAND_ABSENT) {
            check_use(checker, instruction->a, outline_type_of_letter('s'));
        }
        break;
    case OP_RESUME:
        require(checker, routine->kind == ROUTINE_HANDLER, "resume outside a handler");
        check_use(checker, instruction->a, outline_type_of_letter('i'));
        break;
    case OP_HANDLE:
        if (instruction->b != OPERAND_ABSENT) {
            const Routine *handler =
                outline_routine(checker->home, routine->outline, instruction->b);
            require(checker, handler != NULL && handler->kind == ROUTINE_HANDLER,
                    "handler that is not declared as one");
        }
        break;
    case OP_JUMP_IF:
        check_use(checker, instruction->a, outline_type_of_letter('i'));
        check_jump(checker);
        break;
    default:
        check_jump(checker);
    }
}

static void check_instruction(const Checker *checker, const Instruction *instruction) {
    switch (instruction->opcode) {
    case OP_CLAUSE:
    case OP_UNGUARD:
        break;
    case OP_COPY:
        check_use(checker, instruction->b, register_type(checker, instruction->a));
        break;
    case OP_GET:
    case OP_PUT:
    case OP_COUNT:
    case OP_PEEK:
    case OP_POKE:
    case OP_REFERENCE:
        check_access(checker, instruction);
        break;
    case OP_NEW:
        require(checker, !named_class(checker, instruction->b)->is_interface || instruction->mode,
                "new object of an interface");
        check_operator(checker, "o");
        break;
    case OP_SHARE:
        check_sharing(checker, instruction);
        break;
    case OP_ENCLOSE:
        check_enclosure(checker, instruction);
        break;
    case OP_INT_ADD ... OP_INT_SHIFT_RIGHT:
        check_operator(checker, "iii");
        break;
    case OP_FLOAT_ADD ... OP_FLOAT_DIVIDE:
        check_operator(checker, "fff");
        break;
    case OP_FLOAT_OF_INT:
        check_operator(checker, "fi");
        break;
    case OP_INT_COMPARE:
        check_operator(checker, "bii");
        break;
    case OP_FLOAT_COMPARE:
        check_operator(checker, "bff");
        break;
    case OP_STRING_COMPARE:
        check_operator(checker, "bss");
        break;
    case OP_FLD ... OP_FDECSTP:
        check_float_stack(checker, instruction);
        break;
    case OP_JOIN:
        check_texts(checker, instruction->b, true);
        break;
    case OP_FOREIGN:
        check_texts(checker, instruction->c, false);
        break;
    case OP_LEND:
        require(checker,
                instruction[1].opcode == OP_LEND || instruction[1].opcode == OP_INVOKE ||
                    instruction[1].opcode == OP_PRIMITIVE,
                "lend without a call");
        break;
    case OP_INVOKE:
    case OP_PRIMITIVE:
        check_call(checker);
        break;
    case OP_EXPIRE:
        register_type(checker, instruction->a);
        break;
    case OP_VALID:
        check_validity(checker, instruction);
        break;
    case OP_IS:
        named_class(checker, instruction->c);
        check_operator(checker, "bo");
        break;
    case OP_PROVIDERS:
        named_class(checker, instruction->b);
        check_operator(checker, "O");
        break;
    default:
        check_control(checker, instruction);
    }
}

static void check_routine(Runtime *home, const Routine *routine) {
    const Module *module = &routine->outline->image->module;
    Checker checker = {home, routine, module, &module->code.items[routine->header]};
    for (uint32_t position = routine->body; position < routine->end; position++) {
        checker.instruction = &module->code.items[position];
        check_instruction(&checker, checker.instruction);
    }
    Opcode last = checker.instruction->opcode;
    require(&checker,
            !outline_has_code(routine) || last == OP_JUMP || last == OP_GIVE || last == OP_FINISH ||
                last == OP_RESUME,
            "routine that falls off its end");
}

void rules_check(Runtime *home, const Outline *outline) {
    for (uint32_t index = 0; index < outline->routine_count; index++) {
        check_routine(home, &outline->routines[index]);
    }
}
