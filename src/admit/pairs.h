/* Superinstructions: X(first, second) runs both with one dispatch. The second stays in the code, so
 * it can still be jumped to, and errors keep their positions. docs/performance.md says how these
 * were chosen. */
#pragma once

#define PAIRS(X)                    \
    X(ADD_RI, GET)                  \
    X(ADD_RI, JUMP)                 \
    X(ADD_RI, MULTIPLY_RR)          \
    X(ADD_RI, SET)                  \
    X(ADD_RR, ADD_RI)               \
    X(ADD_RR, ADD_RR)               \
    X(ADD_RR, GET)                  \
    X(ADD_RR, IF_EQUAL_RR)          \
    X(ADD_RR, JUMP)                 \
    X(ADD_RR, MULTIPLY_RR)          \
    X(ADD_RR, NEXT_TO)              \
    X(ADD_RR, SET)                  \
    X(ARGUMENT, ARGUMENT)           \
    X(BUILTIN_TWO, IF_IS)           \
    X(BUILTIN_TWO, IF_IS_NOT)       \
    X(CHARACTER, GET)               \
    X(DIVIDE, ADD_RR)               \
    X(GET, ADD_RI)                  \
    X(GET, ADD_RR)                  \
    X(GET, GET)                     \
    X(GET, IF_FALSE)                \
    X(GET, IF_GREATER_RR)           \
    X(GET, IF_IS)                   \
    X(GET, IF_IS_NOT)               \
    X(GET, IF_TRUE)                 \
    X(GET, MULTIPLY_RR)             \
    X(GET, SET)                     \
    X(GET_TWO, ADD_RR)              \
    X(GET_TWO, GET_TWO)             \
    X(IF_AT_LEAST_RR, REMAINDER_RR) \
    X(IF_GREATER_RR, GET)           \
    X(LOAD, LOAD)                   \
    X(LOAD, LOOP_COUNT)             \
    X(LOOP_VALUE, LOAD)             \
    X(LOOP_VALUE, MOVE)             \
    X(MOVE, ADD_RI)                 \
    X(MOVE, MOVE)                   \
    X(MULTIPLY_RI, ADD_RI)          \
    X(MULTIPLY_RR, ADD_RR)          \
    X(MULTIPLY_RR, DIVIDE)          \
    X(MULTIPLY_RR, IF_GREATER_RR)   \
    X(MULTIPLY_RR, IF_LESS_RR)      \
    X(MULTIPLY_RR, SUBTRACT_RR)     \
    X(PARSE_FIND, PARSE_REST)       \
    X(PARSE_MOVE, PARSE_REST)       \
    X(PARSE_TO_END, PARSE_REST)     \
    X(QUOTIENT_RI, SUBTRACT_RR)     \
    X(REMAINDER_RI, IF_IS)          \
    X(REMAINDER_RI, IF_IS_NOT)      \
    X(REMAINDER_RR, IF_IS)          \
    X(REMAINDER_RR, IF_IS_NOT)      \
    X(SET, GET)                     \
    X(SET, NEXT_BY_TO)              \
    X(SET, NEXT_FOR)                \
    X(SET, NEXT_TO)                 \
    X(SUBTRACT_RI, GET)             \
    X(SUBTRACT_RI, GET_TWO)         \
    X(SUBTRACT_RR, MULTIPLY_RR)
