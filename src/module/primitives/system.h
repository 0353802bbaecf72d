/* Primitives for PARSE, ADDRESS, TRACE, files and the clock. */
#pragma once

#define SYSTEM_PRIMITIVES(X)                                                                       \
    /* A template is `start` and then the rest in any order, with no other template between. Each  \
     * pattern selects a piece for `word`, `skip` and `rest`. `move` takes a MoveKind. */          \
    X(vm, parse_start, "v", "s", "")                                                               \
    X(vm, parse_find, "v", "sb", "")                                                               \
    X(vm, parse_move, "v", "ii", "")                                                               \
    X(vm, parse_end, "v", "", "")                                                                  \
    X(vm, parse_word, "s", "", "")                                                                 \
    X(vm, parse_skip, "v", "", "")                                                                 \
    X(vm, parse_rest, "s", "", "")                                                                 \
    /* `find`, `move` and `end`, each followed by `rest`. */                                       \
    X(vm, parse_until_text, "s", "sb", "")                                                         \
    X(vm, parse_until_position, "s", "ii", "")                                                     \
    X(vm, parse_until_end, "s", "", "")                                                            \
    X(rxfnsb, _trace_mode_from_option, "s", "s", "")                                               \
    X(rxfnsb, linein, "s", "s", "''")                                                              \
    X(rxfnsb, charin, "s", "si", "'', 1")                                                          \
    X(rxfnsb, lines, "i", "s", "''")                                                               \
    X(rxfnsb, lineout, "i", "ss", "'', ?")                                                         \
    X(rxfnsb, charout, "i", "ss", "'', ?")                                                         \
    X(rxfnsb, readlines, "S", "siis", "1, 0, 'raise'")                                             \
    X(rxfnsb, loadtext, "s", "sss", "'0D0A'x, 'raise'")                                            \
    X(rxfnsb, erasefile, "i", "s", "")                                                             \
    X(rxfnsb, _execio, "i", "sss&S", "")                                                           \
    X(rxfnsb, date, "s", "sssss", "'', '', '', '', ''")                                            \
    X(rxfnsb, time, "s", "s", "''")                                                                \
    X(rxfnsb, getenv, "s", "s", "")                                                                \
    X(rxfnsb, linesize, "i", "", "")                                                               \
    X(rxfnsb, version, "s", "", "")                                                                \
    /* Runs a command, through the shell or not, with further "NAME=value" variables. Bit N of the \
     * int connects the standard stream N to its string. Raises FAILURE if it cannot start. */     \
    X(vm, run, "i", "sbSis&s&s", "")                                                               \
    X(vm, append_lines, "v", "&Ss", "")                                                            \
    /* The file that a command's first word would run, or "". */                                   \
    X(vm, find_program, "s", "s", "")                                                              \
    /* Every "NAME=value". */                                                                      \
    X(vm, variables, "S", "", "")                                                                  \
    X(vm, has_variable, "b", "s", "")                                                              \
    X(vm, set_variable, "v", "ss", "")                                                             \
    X(vm, unset_variable, "v", "s", "")                                                            \
    /* This process's number, or its parent's. */                                                  \
    X(vm, process_id, "i", "b", "")                                                                \
    X(vm, process_exists, "b", "i", "")                                                            \
    X(vm, uname, "s", "s", "")                                                                     \
    X(vm, sleep, "v", "s", "")                                                                     \
    /* The time in UTC or not, as in ISO 8601. */                                                  \
    X(vm, timestamp, "s", "b", "")                                                                 \
    X(vm, current_folder, "s", "", "")                                                             \
    X(vm, is_link, "b", "s", "")                                                                   \
    /* The rest give "" or the reason for their failure. */                                        \
    X(vm, signal_process, "s", "ii", "")                                                           \
    X(vm, enter_folder, "s", "s", "")                                                              \
    X(vm, make_folder, "s", "s", "")                                                               \
    X(vm, remove_folder, "s", "s", "")                                                             \
    X(vm, list_folder, "s", "s&S", "")                                                             \
    /* Whether it is a "file", a "directory" or "other"; its size; and when it was changed. */     \
    X(vm, examine_file, "s", "s&s&i&i", "")                                                        \
    X(vm, remove_file, "s", "s", "")                                                               \
    X(vm, move_file, "s", "ss", "")                                                                \
    X(vm, copy_file, "s", "ss", "")                                                                \
    X(vm, touch_file, "s", "s", "")                                                                \
    X(vm, read_file, "s", "s&s", "")                                                               \
    /* Replaces what the file holds, or appends to it. */                                          \
    X(vm, write_file, "s", "ssb", "")
