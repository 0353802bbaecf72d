/* The generator: generator.c has registers and routines, execute.c statements, evaluate.c
 * expressions, locate.c places, and glue.c the routines that no source spells out.
 *
 * An operand is a use, as in typed_opcodes.h. A temporary is read once, by a USE_LAST, and whoever
 * emits that gives it back. Code that cannot be reached is not emitted. */
#pragma once

#include "compile/typed/model.h"
#include "module/builder.h"

/* For a target: whichever register suits, or none. */
#define GENERATOR_ANY OPERAND_ABSENT
#define GENERATOR_NONE (OPERAND_ABSENT - 1)

typedef struct {
    const Name *name; /* Null for a temporary. */
    const Type *type;
    RegisterKind kind;
    bool is_volatile;
    bool is_referenced;
} Register;

/* A loop or block that is being generated. */
typedef struct Exit {
    struct Exit *outer;
    const Node *node;
    Jumps leaves, iterates;
    uint32_t result;
    uint32_t guards;
    size_t expiring;
} Exit;

typedef struct {
    Compiler *compiler;
    Unit *unit;
    Builder *builder;
    const Routine *routine;
    VECTOR(Register) registers;
    VECTOR(uint32_t) spare;    /* Temporaries that are free. */
    VECTOR(uint32_t) expiring; /* The open scopes' variables that may have references. */
    VECTOR(uint32_t) expired;  /* Those of all the routine's scopes so far. */
    Exit *exit;
    uint32_t start; /* Of the routine's code. */
    uint32_t guards;
    uint32_t loops;
    bool is_reachable;
} Generator;

/* Its list is in the module already. */
typedef struct {
    uint32_t list;
    uint32_t temporary; /* The root, if it is one, or else OPERAND_ABSENT. */
} Place;

#define GENERATE(generator, code, place, ...) \
    generator_emit((generator), (Instruction){.opcode = (code), .offset = (place), __VA_ARGS__})
#define GENERATE_JUMP(generator, jumps, code, place, ...) \
    generator_jump((generator), (jumps),                  \
                   (Instruction){.opcode = (code), .offset = (place), __VA_ARGS__})

void generator_unit(Unit *unit, Builder *builder);

/* Between these come a routine's registers and code, in any order but with its parameters first.
 * `model` has its place in the source and its numeric context. */
void generator_begin(Generator *generator, const Routine *model, Text name, RoutineKind kind,
                     const Type *result);
void generator_end(Generator *generator);

/* Declares the parameters of `routine` after any receiver, and gives the first one's register. */
uint32_t generator_parameters(Generator *generator, const Routine *routine);

void generator_emit(Generator *generator, Instruction instruction);
void generator_jump(Generator *generator, Jumps *jumps, Instruction instruction);
void generator_land(Generator *generator, Jumps jumps);

/* Points jumps at an instruction that has been emitted. */
void generator_aim(Generator *generator, Jumps jumps, uint32_t position);

void generator_clause(Generator *generator, uint32_t offset, uint32_t line, uint32_t end);

uint32_t generator_register(Generator *generator, const Name *name, const Type *type,
                            RegisterKind kind);
uint32_t generator_variable(Generator *generator, Variable *variable);
uint32_t generator_temporary(Generator *generator, const Type *type);

/* These give back the temporaries that were read for the last time. */
void generator_release(Generator *generator, uint32_t use);
void generator_release_list(Generator *generator, uint32_t list);

/* Gives back a temporary that has not been read so, and empties it if it might be shared. */
void generator_discard(Generator *generator, uint32_t temporary, uint32_t offset);

static inline uint32_t generator_name(Generator *generator, const Name *name) {
    return builder_intern(generator->builder, name->text);
}

static inline uint32_t generator_text(Generator *generator, Text text) {
    return USE_ENCODE(USE_CONSTANT, builder_intern(generator->builder, text));
}

static inline uint32_t generator_integer(Generator *generator, int64_t integer) {
    return generator_text(generator, TEXT_OF_INTEGER(integer));
}

/* The same operand, for a read that is not the last. */
static inline uint32_t generator_keep(uint32_t use) {
    return USE_KIND(use) == USE_LAST ? USE_ENCODE(USE_REGISTER, USE_INDEX(use)) : use;
}

#define GENERATOR_LIST(generator, ...)                     \
    generator_list((generator), (uint32_t[]){__VA_ARGS__}, \
                   sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))
uint32_t generator_list(Generator *generator, const uint32_t *uses, size_t count);

const Name *generator_global_name(Generator *generator, const Variable *global);

/* Emits the raising of a signal. */
void generator_raise(Generator *generator, uint32_t offset, int signal, const char *message);

void execute_statement(Generator *generator, const Node *node);

void execute_body(Generator *generator);
void execute_return(Generator *generator, const Node *value, uint32_t offset);
void execute_block(Generator *generator, const Node *block, uint32_t result);

/* Gives the operand that has the value. If `target` is a register, that is written last of all. */
uint32_t evaluate_to(Generator *generator, const Node *node, uint32_t target);

/* The same for an operand that must keep its value while something with effects is evaluated. */
uint32_t evaluate_before(Generator *generator, const Node *node, bool effects_follow);

/* Jumps if a boolean is `sense`, and otherwise falls through. */
void evaluate_branch(Generator *generator, const Node *node, bool sense, Jumps *jumps);

/* Evaluates the indices of a place. What is no place is put in a temporary. */
Place locate_place(Generator *generator, const Node *node, bool effects_follow);

/* After the one instruction that uses it. */
void locate_release(Generator *generator, Place place, uint32_t offset);

/* Whether a fixed array is used here under a type that does not fix it. */
bool locate_is_widening(const Node *retype);

/* Emits a check that an object is of a type. That is not the last read of `use`. */
void locate_check_cast(Generator *generator, const Node *cast, uint32_t use);

/* A file has the same gates, and so the same code, whether it is run or imported. */
void glue_gates(Generator *generator);
void glue_handler(Generator *generator, const Node *handler);
const Name *glue_handler_name(const Generator *generator, const Name *procedure);

/* The routines by which an interface's factories reach the classes that provide them. */
void glue_factories(Generator *generator, const Class *class);
