/* Primitives that see the machine: objects' classes, gates, signals and modules. */
#pragma once

#define MACHINE_PRIMITIVES(X)                                                                  \
    X(vm, say, "v", "s", "", HOST)                                                             \
    /* The running routine's context, with what it inherits filled in. */                      \
    X(vm, context, "i", "", "", FIXED)                                                         \
    /* ".ns..class", or ".object" if it has none. */                                           \
    X(vm, type_of, "s", "o", "", FIXED)                                                        \
    X(vm, is_initialized, "b", "o", "", FIXED)                                                 \
    /* Raises CONVERSION_ERROR for an object that is not of the type with this spelling. */    \
    X(vm, reject_cast, "v", "os", "", SCAN)                                                    \
    /* What the gate was called with: all its arguments, or one of them, from 1. An omitted    \
     * argument is "". The command line gives a typed program one for each word. */            \
    X(vm, arguments, "S", "", "", STEP)                                                        \
    X(vm, argument, "s", "i", "", FIXED)                                                       \
    X(vm, has_argument, "b", "i", "", FIXED)                                                   \
    X(vm, argument_count, "i", "", "", FIXED)                                                  \
    /* Raises the signal with this code and message. */                                        \
    X(vm, raise, "v", "is", "", SCAN)                                                          \
    /* A signal's name from its code, and its code from any name, or 0. */                     \
    X(vm, signal_name, "s", "i", "", FIXED)                                                    \
    X(vm, signal_code, "i", "s", "", SCAN)                                                     \
    /* The signal that was last trapped, and the module and position that it was raised at. */ \
    X(vm, caught_code, "i", "", "", FIXED)                                                     \
    X(vm, caught_message, "s", "", "", FIXED)                                                  \
    X(vm, caught_module, "i", "", "", FIXED)                                                   \
    X(vm, caught_position, "i", "", "", FIXED)                                                 \
    /* Typed modules count from 1 in the order of linking, and positions from 0. Where there   \
     * is no such thing the answer is "" or 0. */                                              \
    X(vm, module_count, "i", "", "", FIXED)                                                    \
    X(vm, module_file, "s", "i", "", FIXED)                                                    \
    X(vm, position_line, "i", "ii", "", FIXED)                                                 \
    X(vm, position_column, "i", "ii", "", FIXED)                                               \
    X(vm, position_clause, "s", "ii", "", FIXED)                                               \
    X(vm, position_instruction, "s", "ii", "", FIXED)                                          \
    X(vm, position_routine, "s", "ii", "", FIXED)                                              \
    /* Where the running routine was invoked, and how many calls are active. */                \
    X(vm, caller_module, "i", "", "", FIXED)                                                   \
    X(vm, caller_position, "i", "", "", FIXED)                                                 \
    X(vm, call_depth, "i", "", "", OWN)                                                        \
    /* Links a file's modules, and gives the number of the last, or 0 if there is no file. */  \
    X(rxfnsb, loadmodule, "i", "s", "", BULK)
