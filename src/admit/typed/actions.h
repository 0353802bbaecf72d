/* The executable instructions of typed code. Strings share Classic's: MOVE, LOAD, CONCAT and so on.
 *
 * Operands are registers, unless they are said to be "any", which allows a constant as well. A word
 * is copied as it is, and a value is counted. */
#pragma once

#include "module/primitives.h"

/* An action on registers `b` and `c`, or on `b` and the constant `integer` or `number`. */
#define TYPED_FORMS(X, NAME) X(NAME, HAS_NOTHING) X(NAME##_CONSTANT, HAS_NOTHING)

/* Reading into `a` and writing from any operand `a`, with the ACCESS_ flags `d`. OWN reads an
 * aggregate on the way to a write, so it first checks that what holds it is not shared. */
#define TYPED_ACCESSES(X, NAME)        \
    X(GET_##NAME##_WORD, HAS_NOTHING)  \
    X(GET_##NAME##_VALUE, HAS_NOTHING) \
    X(PUT_##NAME##_WORD, HAS_NOTHING)  \
    X(PUT_##NAME##_VALUE, HAS_NOTHING) \
    X(OWN_##NAME, HAS_NOTHING)

/* X(name, what it has). A result goes to register `a`. */
#define TYPED_ACTIONS(X)                                                                           \
    X(MOVE_WORD, HAS_NOTHING)                                                                      \
    X(LOAD_WORD, HAS_NOTHING)                                                                      \
    X(TAKE, HAS_NOTHING) /* Moves a value, and leaves zero. */                                     \
    /* MOVE and TAKE, to a register that holds nothing yet. */                                     \
    X(PASS, HAS_NOTHING)                                                                           \
    X(PASS_LAST, HAS_NOTHING)                                                                      \
    /* The place of loan `b`; field `c` of what is there, which must have the `heading`; that of   \
     * record `b`; element `c` of array `b`, whose first is `integer`; and global `b`. */          \
    TYPED_ACCESSES(X, LENT)                                                                        \
    TYPED_ACCESSES(X, ATTRIBUTE)                                                                   \
    TYPED_ACCESSES(X, FIELD)                                                                       \
    TYPED_ACCESSES(X, ELEMENT)                                                                     \
    TYPED_ACCESSES(X, GLOBAL)                                                                      \
    TYPED_ACCESSES(X, SHARED) /* The shared variable in register `b`. */                           \
    X(GET_LENT_BYTE, HAS_NOTHING)                                                                  \
    X(PUT_LENT_BYTE, HAS_NOTHING)                                                                  \
    X(GET_ELEMENT_BYTE, HAS_NOTHING)                                                               \
    X(PUT_ELEMENT_BYTE, HAS_NOTHING)                                                               \
    /* A getter's call, inlined: field `c` of record `b`, and then over the `d` instructions of    \
     * the call itself, which are left to deal with any object that has another `heading`. */      \
    X(TRY_FIELD_WORD, HAS_NOTHING)                                                                 \
    X(TRY_FIELD_VALUE, HAS_NOTHING)                                                                \
    X(COUNT, HAS_NOTHING)                                                                          \
    X(NEW, HAS_NOTHING)                                                                            \
    X(SHARE, HAS_NOTHING) /* Any `b`, in a new shared variable of the `type`. */                   \
    X(ENCLOSE, HAS_LIST)  /* The closure `routine`, with a list of the registers it captures. */   \
    X(IS, HAS_NOTHING)                                                                             \
    X(PROVIDERS, HAS_NOTHING)                                                                      \
    /* Offset `c` of binary `b`. A POKE adds `integer` to its value before checking its range. */  \
    X(PEEK_U8, HAS_NOTHING)                                                                        \
    X(PEEK_I8, HAS_NOTHING)                                                                        \
    X(PEEK_U16, HAS_NOTHING)                                                                       \
    X(PEEK_I16, HAS_NOTHING)                                                                       \
    X(PEEK_U32, HAS_NOTHING)                                                                       \
    X(PEEK_I32, HAS_NOTHING)                                                                       \
    X(PEEK_64, HAS_NOTHING)                                                                        \
    X(PEEK_F32, HAS_NOTHING)                                                                       \
    X(POKE_8, HAS_NOTHING)                                                                         \
    X(POKE_16, HAS_NOTHING)                                                                        \
    X(POKE_32, HAS_NOTHING)                                                                        \
    X(POKE_64, HAS_NOTHING)                                                                        \
    X(POKE_F32, HAS_NOTHING)                                                                       \
    /* Making loan `a`: see vm/typed/loans.h. Fields and elements are of what loan `b` holds. */   \
    X(LEND_REGISTER, HAS_NOTHING)                                                                  \
    X(LEND_GLOBAL, HAS_NOTHING)                                                                    \
    X(LEND_AGAIN, HAS_NOTHING)                                                                     \
    X(LEND_FIELD, HAS_NOTHING)                                                                     \
    X(LEND_ELEMENT, HAS_NOTHING)                                                                   \
    X(LEND_TARGET, HAS_NOTHING) /* Of reference or shared variable `b`. */                         \
    X(AGE_LOANS, HAS_NOTHING)                                                                      \
    X(REFERENCE, HAS_NOTHING)                                                                      \
    X(VALID, HAS_NOTHING)                                                                          \
    X(EXPIRE, HAS_NOTHING)                                                                         \
    /* A constant divisor is `c`, with a `reciprocal` that is shifted by `d`. */                   \
    TYPED_FORMS(X, INT_ADD)                                                                        \
    TYPED_FORMS(X, INT_SUBTRACT) /* Here the constant is on the left. */                           \
    TYPED_FORMS(X, INT_MULTIPLY)                                                                   \
    TYPED_FORMS(X, INT_QUOTIENT)                                                                   \
    TYPED_FORMS(X, INT_REMAINDER)                                                                  \
    TYPED_FORMS(X, INT_AND)                                                                        \
    TYPED_FORMS(X, INT_OR)                                                                         \
    TYPED_FORMS(X, INT_XOR)                                                                        \
    TYPED_FORMS(X, INT_SHIFT_LEFT)                                                                 \
    TYPED_FORMS(X, INT_SHIFT_RIGHT)                                                                \
    TYPED_FORMS(X, FLOAT_ADD)                                                                      \
    TYPED_FORMS(X, FLOAT_SUBTRACT) /* Here too. */                                                 \
    TYPED_FORMS(X, FLOAT_MULTIPLY)                                                                 \
    TYPED_FORMS(X, FLOAT_DIVIDE)                                                                   \
    X(FLOAT_OF_INT, HAS_NOTHING)                                                                   \
    /* Any operands, by the relation `d`. */                                                       \
    X(INT_COMPARE, HAS_NOTHING)                                                                    \
    X(FLOAT_COMPARE, HAS_NOTHING)                                                                  \
    X(TEXT_COMPARE, HAS_NOTHING)                                                                   \
    /* Branches on two registers, or on `b` and `value`, in the order of their RELATION_ bits. */  \
    X(IF_INT_LESS, HAS_TARGET)                                                                     \
    X(IF_INT_EQUAL, HAS_TARGET)                                                                    \
    X(IF_INT_AT_MOST, HAS_TARGET)                                                                  \
    X(IF_INT_UNEQUAL, HAS_TARGET)                                                                  \
    X(IF_INT_LESS_CONSTANT, HAS_TARGET)                                                            \
    X(IF_INT_EQUAL_CONSTANT, HAS_TARGET)                                                           \
    X(IF_INT_AT_MOST_CONSTANT, HAS_TARGET)                                                         \
    X(IF_INT_GREATER_CONSTANT, HAS_TARGET)                                                         \
    X(IF_INT_UNEQUAL_CONSTANT, HAS_TARGET)                                                         \
    X(IF_INT_AT_LEAST_CONSTANT, HAS_TARGET)                                                        \
    /* Any operands. They jump if the truth of the comparison is `d`. */                           \
    X(IF_FLOAT_LESS, HAS_TARGET)                                                                   \
    X(IF_FLOAT_EQUAL, HAS_TARGET)                                                                  \
    X(IF_FLOAT_AT_MOST, HAS_TARGET)                                                                \
    X(IF_TEXT, HAS_TARGET) /* Any operands, by the relation `d`. */                                \
    /* Register `b` is looked up in `cases` as an int, or by its comparison key. */                \
    X(SWITCH_INT, HAS_TARGET | HAS_CASES | HAS_ROUTES)                                             \
    X(SWITCH_TEXT, HAS_TARGET | HAS_CASES | HAS_ROUTES)                                            \
    /* `b`, less `c`, chooses among the `d` JUMPs that follow. */                                  \
    X(SWITCH_DENSE, HAS_TARGET)                                                                    \
    /* Adds the constant `d` to `b`, and jumps unless that is past the limit `c`. */               \
    X(STEP_UP, HAS_TARGET)                                                                         \
    X(STEP_UP_CONSTANT, HAS_TARGET)                                                                \
    X(STEP_DOWN, HAS_TARGET)                                                                       \
    X(STEP_DOWN_CONSTANT, HAS_TARGET)                                                              \
    X(STEP_UP_BY, HAS_TARGET) /* By register `d`. If that is negative it never jumps. */           \
    /* The callee's registers are `b` above the caller's, and it needs the stack up to `c`. Its    \
     * parameters end at `d`. */                                                                   \
    X(INVOKE, HAS_NOTHING)                                                                         \
    /* The procedure value in register `d`, whose `signature` must be the `routine`. What it has   \
     * captured goes after the arguments, which end at `c`. */                                     \
    X(INVOKE_PROCEDURE, HAS_NOTHING)                                                               \
    /* The method `routine`, of ordinal `c`, for the lent receiver, or the same in register `d`.   \
     */                                                                                            \
    X(INVOKE_METHOD, HAS_NOTHING)                                                                  \
    X(INVOKE_METHOD_OF, HAS_NOTHING)                                                               \
    /* These act on the registers from `c` up to `d`. GIVE_VALUE takes `b` and releases those. */  \
    X(CLEAR, HAS_NOTHING)                                                                          \
    X(RELEASE, HAS_NOTHING)                                                                        \
    X(GIVE_VALUE, HAS_NOTHING)                                                                     \
    X(GIVE_WORD, HAS_NOTHING)                                                                      \
    X(GIVE_CONSTANT, HAS_NOTHING) /* The word `integer`. */                                        \
    X(GIVE_NOTHING, HAS_NOTHING)                                                                   \
    /* `primitive` with any three operands, or with a list of `b` and the PRIMITIVE_ flags `c`.    \
     * The rest have a fast path of their own first. */                                            \
    X(PRIMITIVE_WORD, HAS_NOTHING)                                                                 \
    X(PRIMITIVE_VALUE, HAS_NOTHING)                                                                \
    X(PRIMITIVE_MANY, HAS_LIST)                                                                    \
    X(STRING_OF_INT, HAS_NOTHING)                                                                  \
    X(INT_OF_STRING, HAS_NOTHING)                                                                  \
    X(INT_OF_FLOAT, HAS_NOTHING)                                                                   \
    X(FLOAT_ROOT, HAS_NOTHING)                                                                     \
    X(TEXT_LENGTH, HAS_NOTHING)                                                                    \
    X(TEXT_CHARACTER, HAS_NOTHING)                                                                 \
    X(TEXT_CODE, HAS_NOTHING)                                                                      \
    /* Appends any `c` to the array of loan `b` if it has room, and skips the primitive. */        \
    X(TRY_APPEND, HAS_NOTHING)                                                                     \
    /* The float stack. These want the tags `integer`, and end with `d` pops. PUSH takes any `b`,  \
     * and STORE gives a result. The next seven have the `i` of an ST(i) in `a`, `b` and `c`. */   \
    X(RING_PUSH, HAS_NOTHING)                                                                      \
    X(RING_STORE, HAS_NOTHING)                                                                     \
    X(RING_PUSH_AGAIN, HAS_NOTHING)                                                                \
    X(RING_EXCHANGE, HAS_NOTHING)                                                                  \
    X(RING_COMPARE, HAS_NOTHING)                                                                   \
    X(RING_ADD, HAS_NOTHING)                                                                       \
    X(RING_SUBTRACT, HAS_NOTHING)                                                                  \
    X(RING_MULTIPLY, HAS_NOTHING)                                                                  \
    X(RING_DIVIDE, HAS_NOTHING)                                                                    \
    X(RING_OTHER, HAS_NOTHING) /* The Opcode `c`, with any `b`, for a result. */                   \
    /* A renamed region, whose named words start at `b`. ENTER goes to it if it has `c` values and \
     * room for `d` in all. LEAVE puts back a list of `c` operands. */                             \
    X(ENTER_REGION, HAS_TARGET | HAS_ROUTES)                                                       \
    X(LEAVE_REGION, HAS_TARGET | HAS_LIST)                                                         \
    /* Of any `b`; C0, C2 and C3 for any `b` and `c`; and those of `b` with the TOP `c` less `d`.  \
     */                                                                                            \
    X(FLOAT_ABSOLUTE, HAS_NOTHING)                                                                 \
    X(FLOAT_NEGATE, HAS_NOTHING)                                                                   \
    X(FLOAT_CONDITIONS, HAS_NOTHING)                                                               \
    X(FLOAT_STATUS, HAS_NOTHING)                                                                   \
    /* Between typed and Classic code: see vm/typed/gates.h. */                                    \
    X(ENTER_GATE, HAS_NOTHING)                                                                     \
    X(FINISH, HAS_NOTHING)                                                                         \
    X(OPEN_FOREIGN, HAS_LIST)                                                                      \
    X(CLOSE_FOREIGN, HAS_NOTHING)                                                                  \
    /* Signals, with their mask or count in `b`. */                                                \
    X(GUARD, HAS_TARGET | HAS_ROUTES)                                                              \
    X(UNGUARD, HAS_NOTHING)                                                                        \
    X(HANDLE, HAS_NOTHING)                                                                         \
    X(RESUME, HAS_NOTHING)

enum {
    ACCESS_TAKES = 1,    /* The operand is a register, whose value is moved. */
    ACCESS_DISTURBS = 2, /* It may share or replace what a loan leads through. */
    ACCESS_APPENDS = 4,  /* The array has no upper bound. */
    ACCESS_BYTES = 8,

    /* The first two have a bit for each operand. */
    PRIMITIVE_IS_LENT = 1,
    PRIMITIVE_DISTURBS = 1 << PRIMITIVE_MOST_ARGUMENTS,
    PRIMITIVE_GIVES_VALUE = 1 << 2 * PRIMITIVE_MOST_ARGUMENTS,

    /* A typed frame starts with the call that made it, and the distance to its caller's. */
    TYPED_HEADER_SIZE = 2 * sizeof(void *),
    /* A call by name clears this much after the parameters, so few routines need a CLEAR. */
    TYPED_CLEARED_SIZE = 4 * sizeof(Value),

    /* The window of a foreign call has its result, the caller's place, and then the arguments. */
    FOREIGN_RESULT = 0,
    FOREIGN_CALLER,
    FOREIGN_ARGUMENTS,
};
