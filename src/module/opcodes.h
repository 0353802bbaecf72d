/* The canonical instruction set: what a compiler writes and the verifier checks.
 *
 * It is three-address code that names variables and routines by name and leaves nothing out: each
 * term of an expression is loaded into a temporary, so TRACE can show it. Registers, folding and
 * fusion belong to the execution image.
 *
 * A temporary is written once and then read once, within one clause; no temporary is live at a
 * jump or its target. Jumps stay between two callable labels. DO loops keep their state in loop
 * slots, numbered by depth from zero. docs/assembly.md lists the verifier's other rules. */
#pragma once

#include "base/attributes.h"
#include "module/typed_opcodes.h"

/* A lower-case letter in the table below is the same kind, but may be OPERAND_ABSENT. */
typedef enum {
    OPERAND_UNUSED = '-',
    OPERAND_RESULT = 'D',    /* A temporary that is written. */
    OPERAND_TEMPORARY = 'T', /* A temporary that is read. */
    OPERAND_CONSTANT = 'K',  /* A string. */
    OPERAND_VARIABLE = 'V',  /* A string that is a simple symbol, in upper case. */
    OPERAND_STEM = 'S',      /* A string that is a stem symbol, with its period. */
    OPERAND_TAIL = 'P',      /* A list of one or more strings, each marked if it is a variable. */
    OPERAND_ARGUMENTS = 'A', /* A list of temporaries that are read, or OPERAND_ABSENT. */
    OPERAND_EXPOSED = 'E',   /* A list of variable symbols, each marked if it is in parentheses. */
    OPERAND_JUMP = 'J',      /* A position in the code. */
    OPERAND_LOOP = 'L',      /* A loop slot. */
    OPERAND_NUMBER = 'N',
    /* These are in typed code only. */
    OPERAND_REGISTER = 'R', /* The number of a register that is written. */
    OPERAND_USE = 'U',      /* A register that is read, or a constant: see USE_ENCODE. */
    OPERAND_USES = 'M',     /* A list of those. */
    OPERAND_PLACE = 'W',    /* A list of one or more of those: a root and its steps. */
} OperandKind;

#define OPERAND_ABSENT UINT32_MAX
#define OPERAND_MARK (UINT32_C(1) << 31)

/* X(name, operands a b c, number of modes) */
#define CLASSIC_OPCODES(X)                                                                         \
    /* Starts a clause: its line, the offset of its end, the loops active in it. ClauseKind. */    \
    X(CLAUSE, "NNN", CLAUSE_KIND_COUNT)                                                            \
    /* Follows its own CLAUSE_LABEL clause. */                                                     \
    X(LABEL, "K--", 1)                                                                             \
    /* Loads. Mode 1 is a load that TRACE does not show. */                                        \
    X(CONSTANT, "DK-", 2)                                                                          \
    X(VARIABLE, "DV-", 2)                                                                          \
    X(STEM, "DS-", 2)                                                                              \
    X(ELEMENT, "DSP", 2)                                                                           \
    /* Loads the value of a ReservedSymbol, which is the mode. */                                  \
    X(RESERVED, "D--", RESERVED_COUNT)                                                             \
    /* Stores. Mode 1 is a store that TRACE does not show. */                                      \
    X(ASSIGN, "TV-", 2)                                                                            \
    X(ASSIGN_STEM, "TS-", 2)                                                                       \
    X(ASSIGN_ELEMENT, "TSP", 2)                                                                    \
    X(DROP, "-V-", 1)                                                                              \
    X(DROP_STEM, "-S-", 1)                                                                         \
    X(DROP_ELEMENT, "-SP", 1)                                                                      \
    X(DROP_LIST, "T--", 1)                                                                         \
    /* Operators. */                                                                               \
    X(ADD, "DTT", 1)                                                                               \
    X(SUBTRACT, "DTT", 1)                                                                          \
    X(MULTIPLY, "DTT", 1)                                                                          \
    X(DIVIDE, "DTT", 1)                                                                            \
    X(QUOTIENT, "DTT", 1)                                                                          \
    X(REMAINDER, "DTT", 1)                                                                         \
    X(POWER, "DTT", 1)                                                                             \
    X(PLUS, "DT-", 1)                                                                              \
    X(MINUS, "DT-", 1)                                                                             \
    X(NOT, "DT-", 1)                                                                               \
    X(AND, "DTT", 1)                                                                               \
    X(OR, "DTT", 1)                                                                                \
    X(XOR, "DTT", 1)                                                                               \
    /* Mode 1 puts a blank between. */                                                             \
    X(CONCATENATE, "DTT", 2)                                                                       \
    /* The mode is a set of RELATION_ bits. */                                                     \
    X(COMPARE, "DTT", RELATION_COUNT)                                                              \
    /* For PARSE UPPER, PARSE LOWER and UPPER. */                                                  \
    X(UPPER, "DT-", 1)                                                                             \
    X(LOWER, "DT-", 1)                                                                             \
    X(JUMP, "--J", 1)                                                                              \
    /* Jumps on 0, or for TEST_UNTIL on 1. */                                                      \
    X(BRANCH, "T-J", TEST_KIND_COUNT)                                                              \
    /* Checks and normalises one of a DO clause's numbers, as soon as it has been evaluated. */    \
    X(LOOP_VALUE, "DT-", LOOP_PART_COUNT)                                                          \
    /* Fills the slot from a list of exactly three: limit, step and count. */                      \
    X(LOOP_BEGIN, "LA-", 1)                                                                        \
    /* Jumps if the control variable's value is past the limit. */                                 \
    X(LOOP_TEST, "LTJ", 1)                                                                         \
    /* Jumps if the count is used up, and else counts one down. */                                 \
    X(LOOP_COUNT, "L-J", 1)                                                                        \
    /* Adds the step to the control variable's value. */                                           \
    X(LOOP_STEP, "DTL", 1)                                                                         \
    /* Fills the slot with the stem's tails, and their number for its count. */                    \
    X(LOOP_OVER, "LS-", 1)                                                                         \
    /* The tail that LOOP_COUNT has just counted. */                                               \
    X(LOOP_TAIL, "D-L", 1)                                                                         \
    /* Without a result it is a subroutine call, which sets or drops RESULT. Mode 1 says that the  \
     * name was quoted, so labels are passed over. Trailing omitted arguments are left off. */     \
    X(CALL, "dKA", 2)                                                                              \
    X(CALL_VALUE, "-TA", 1)                                                                        \
    X(PROCEDURE, "E--", 1)                                                                         \
    X(RETURN, "t--", 1)                                                                            \
    X(EXIT, "t--", 1)                                                                              \
    X(SIGNAL, "K--", 1)                                                                            \
    X(SIGNAL_VALUE, "T--", 1)                                                                      \
    /* Sets a Condition's trap to a label. TrapAction. */                                          \
    X(TRAP, "NK-", TRAP_ACTION_COUNT)                                                              \
    X(INTERPRET, "T--", 1)                                                                         \
    /* Raises an ErrorCode, with an insert. */                                                     \
    X(RAISE, "Nk-", 1)                                                                             \
    /* The last instruction of every module. */                                                    \
    X(END, "---", 1)                                                                               \
    /* Sources for PARSE. Arguments count from zero, and an omitted one is "". */                  \
    X(ARGUMENT, "DN-", 1)                                                                          \
    X(PULL, "D--", 1)                                                                              \
    X(LINEIN, "D--", 1)                                                                            \
    X(SOURCE, "D--", 1)                                                                            \
    X(VERSION, "D--", 1)                                                                           \
    /* A template. PARSE_BEGIN takes the subject, and selects all of it. Each pattern then selects \
     * the piece that it ends, and PARSE_TO_END the piece after the last pattern. The piece's      \
     * targets follow: PARSE_WORD for each but the last, and PARSE_REST for the last. A target     \
     * without a result is a placeholder. Only loads and stores come between these. */             \
    X(PARSE_BEGIN, "T--", 1)                                                                       \
    /* Mode 1 ignores letter case. */                                                              \
    X(PARSE_FIND, "T--", 2)                                                                        \
    X(PARSE_MOVE, "T--", MOVE_KIND_COUNT)                                                          \
    X(PARSE_TO_END, "---", 1)                                                                      \
    X(PARSE_WORD, "d--", 1)                                                                        \
    X(PARSE_REST, "d--", 1)                                                                        \
    X(SAY, "T--", 1)                                                                               \
    X(PUSH, "T--", 1)                                                                              \
    X(QUEUE, "T--", 1)                                                                             \
    X(NUMERIC, "t--", NUMERIC_PART_COUNT)                                                          \
    X(TRACE, "t--", 1)                                                                             \
    X(OPTIONS, "T--", 1)                                                                           \
    /* Connects a Channel of the ADDRESS or COMMAND that follows at once to a named resource. The  \
     * mode is a Resource, plus RESOURCE_APPEND. */                                                \
    X(REDIRECT, "Nt-", 2 * RESOURCE_APPEND)                                                        \
    /* Sets the environment, or without one swaps it with the previous. */                         \
    X(ADDRESS, "t--", 1)                                                                           \
    /* Runs a command, in the named environment or the current one. */                             \
    X(COMMAND, "Tk-", 1)

#define OPCODES(X) CLASSIC_OPCODES(X) TYPED_OPCODES(X)

typedef enum {
#define X(name, operands, modes) OP_##name,
    OPCODES(X)
#undef X
    OPCODE_COUNT
} Opcode;

typedef enum {
    CLAUSE_PAUSING, /* Interactive trace pauses after it. */
    CLAUSE_PASSING, /* CALL, a repeated DO, END, THEN, ELSE, OTHERWISE and the jumps. */
    CLAUSE_COMMAND,
    CLAUSE_LABEL,
    CLAUSE_KIND_COUNT
} ClauseKind;

/* Symbols such as .RC, which all routines share and only the machine sets. */
typedef enum {
    RESERVED_MN,
    RESERVED_RC,
    RESERVED_RESULT,
    RESERVED_RS,
    RESERVED_SIGL,
    RESERVED_COUNT
} ReservedSymbol;

/* A comparison is true if its outcome's bit is set. */
enum {
    RELATION_LESS = 1,
    RELATION_EQUAL = 2,
    RELATION_GREATER = 4,
    RELATION_STRICT = 8,
    RELATION_COUNT = 16,
};

/* In the order of errors 34.1 to 34.4. */
typedef enum {
    TEST_IF,
    TEST_WHEN,
    TEST_WHILE,
    TEST_UNTIL,
    TEST_KIND_COUNT
} TestKind;

typedef enum {
    LOOP_START,
    LOOP_TO,
    LOOP_BY,
    LOOP_FOR,
    LOOP_REPEAT,
    LOOP_PART_COUNT
} LoopPart;

typedef enum {
    MOVE_ABSOLUTE,
    MOVE_FORWARD,
    MOVE_BACKWARD,
    MOVE_KIND_COUNT
} MoveKind;

typedef enum {
    NUMERIC_DIGITS,
    NUMERIC_FUZZ,
    NUMERIC_FORM,
    NUMERIC_PART_COUNT
} NumericPart;

/* Those that CALL ON can trap come first, in the order in which they are delivered. */
typedef enum {
    CONDITION_HALT,
    CONDITION_FAILURE,
    CONDITION_ERROR,
    CONDITION_NOTREADY,
    CONDITION_NOVALUE,
    CONDITION_SYNTAX,
    CONDITION_LOSTDIGITS,
    CONDITION_COUNT,
    CONDITION_CALLABLE_COUNT = CONDITION_NOVALUE,
} Condition;

typedef enum {
    TRAP_OFF,
    TRAP_SIGNAL,
    TRAP_CALL,
    TRAP_ACTION_COUNT
} TrapAction;

typedef enum {
    CHANNEL_INPUT,
    CHANNEL_OUTPUT,
    CHANNEL_ERROR,
    CHANNEL_COUNT
} Channel;

typedef enum {
    RESOURCE_NORMAL,
    RESOURCE_STREAM,
    RESOURCE_STEM,
    RESOURCE_FIFO,
    RESOURCE_LIFO,
    RESOURCE_APPEND = 8,
} Resource;

typedef struct {
    const char *name;
    char operands[4];
    uint8_t mode_count;
} OpcodeInfo;

extern const OpcodeInfo opcodes[OPCODE_COUNT];

/* Whether an instruction with this first operand writes a temporary. */
static inline bool opcodes_have_result(unsigned opcode, uint32_t a) {
    return (opcodes[opcode].operands[0] | ' ') == (OPERAND_RESULT | ' ') && a != OPERAND_ABSENT;
}

/* Whether it jumps, may jump, or leaves its routine. */
static inline bool opcodes_end_block(unsigned opcode) {
    return opcodes[opcode].operands[2] == OPERAND_JUMP ||
           (opcode >= OP_RETURN && opcode <= OP_SIGNAL_VALUE) || opcode == OP_END ||
           opcode == OP_GIVE || opcode == OP_FINISH || opcode == OP_RESUME;
}

extern const char *const opcodes_condition_names[CONDITION_COUNT];
extern const char *const opcodes_reserved_names[RESERVED_COUNT];
