/* Primitives that see the machine: objects' classes, gates, signals and modules. */
#pragma once

#define MACHINE_PRIMITIVES(X)                                                                  \
    X(vm, say, "v", "s", "")                                                                   \
    /* The running routine's context, with what it inherits filled in. */                      \
    X(vm, context, "i", "", "")                                                                \
    /* ".ns..class", or ".object" if it has none. */                                           \
    X(vm, type_of, "s", "o", "")                                                               \
    X(vm, is_initialized, "b", "o", "")                                                        \
    /* Raises CONVERSION_ERROR for an object that is not of the type with this spelling. */    \
    X(vm, reject_cast, "v", "os", "")                                                          \
    /* What the gate was called with: all its arguments, or one of them, from 1. An omitted    \
     * argument is "". The command line gives a typed program one for each word. */            \
    X(vm, arguments, "S", "", "")                                                              \
    X(vm, argument, "s", "i", "")                                                              \
    X(vm, has_argument, "b", "i", "")                                                          \
    X(vm, argument_count, "i", "", "")                                                         \
    /* Raises the signal with this code and message. */                                        \
    X(vm, raise, "v", "is", "")                                                                \
    /* A signal's name from its code, and its code from any name, or 0. */                     \
    X(vm, signal_name, "s", "i", "")                                                           \
    X(vm, signal_code, "i", "s", "")                                                           \
    /* The signal that was last trapped, and the module and position that it was raised at. */ \
    X(vm, caught_code, "i", "", "")                                                            \
    X(vm, caught_message, "s", "", "")                                                         \
    X(vm, caught_module, "i", "", "")                                                          \
    X(vm, caught_position, "i", "", "")                                                        \
    /* Typed modules count from 1 in the order of linking, and positions from 0. Where there   \
     * is no such thing the answer is "" or 0. */                                              \
    X(vm, module_count, "i", "", "")                                                           \
    X(vm, module_file, "s", "i", "")                                                           \
    X(vm, position_line, "i", "ii", "")                                                        \
    X(vm, position_column, "i", "ii", "")                                                      \
    X(vm, position_clause, "s", "ii", "")                                                      \
    X(vm, position_instruction, "s", "ii", "")                                                 \
    X(vm, position_routine, "s", "ii", "")                                                     \
    /* Where the running routine was invoked, and how many calls are active. */                \
    X(vm, caller_module, "i", "", "")                                                          \
    X(vm, caller_position, "i", "", "")                                                        \
    X(vm, call_depth, "i", "", "")                                                             \
    /* Links a file's modules, and gives the number of the last, or 0 if there is no file. */  \
    X(rxfnsb, loadmodule, "i", "s", "")
