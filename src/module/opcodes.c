/* The tables that opcodes.h declares. */
#include "module/opcodes.h"

const OpcodeInfo opcodes[OPCODE_COUNT] = {
#define X(name, operands, modes) {#name, operands, modes},
    OPCODES(X)
#undef X
};

const char *const opcodes_condition_names[CONDITION_COUNT] = {
    "HALT", "FAILURE", "ERROR", "NOTREADY", "NOVALUE", "SYNTAX", "LOSTDIGITS",
};

const char *const opcodes_reserved_names[RESERVED_COUNT] = {
    ".MN", ".RC", ".RESULT", ".RS", ".SIGL",
};
