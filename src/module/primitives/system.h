/* Primitives for PARSE, ADDRESS, TRACE, files and the clock. */
#pragma once

#define SYSTEM_PRIMITIVES(X)                                                                       \
    /* A template is `start` and then the rest in any order, with no other template between. Each  \
     * pattern selects a piece for `word`, `skip` and `rest`. `move` takes a MoveKind. */          \
    X(vm, parse_start, "v", "s", "", FIXED)                                                        \
    X(vm, parse_find, "v", "sb", "", OWN)                                                          \
    X(vm, parse_move, "v", "ii", "", OWN)                                                          \
    X(vm, parse_end, "v", "", "", FIXED)                                                           \
    X(vm, parse_word, "s", "", "", OWN)                                                            \
    X(vm, parse_skip, "v", "", "", OWN)                                                            \
    X(vm, parse_rest, "s", "", "", OWN)                                                            \
    /* `find`, `move` and `end`, each followed by `rest`. */                                       \
    X(vm, parse_until_text, "s", "sb", "", OWN)                                                    \
    X(vm, parse_until_position, "s", "ii", "", OWN)                                                \
    X(vm, parse_until_end, "s", "", "", OWN)                                                       \
    X(rxfnsb, _trace_mode_from_option, "s", "s", "", SCAN)                                         \
    X(rxfnsb, linein, "s", "s", "''", HOST)                                                        \
    X(rxfnsb, charin, "s", "si", "'', 1", HOST)                                                    \
    X(rxfnsb, lines, "i", "s", "''", HOST)                                                         \
    X(rxfnsb, lineout, "i", "ss", "'', ?", HOST)                                                   \
    X(rxfnsb, charout, "i", "ss", "'', ?", HOST)                                                   \
    X(rxfnsb, readlines, "S", "siis", "1, 0, 'raise'", BULK)                                       \
    X(rxfnsb, loadtext, "s", "sss", "'0D0A'x, 'raise'", BULK)                                      \
    X(rxfnsb, erasefile, "i", "s", "", HOST)                                                       \
    X(rxfnsb, _execio, "i", "sss&S", "", BULK)                                                     \
    X(rxfnsb, date, "s", "sssss", "'', '', '', '', ''", HOST)                                      \
    X(rxfnsb, time, "s", "s", "''", HOST)                                                          \
    X(rxfnsb, getenv, "s", "s", "", HOST)                                                          \
    X(rxfnsb, linesize, "i", "", "", FIXED)                                                        \
    X(rxfnsb, version, "s", "", "", FIXED)                                                         \
    /* Runs a command, through the shell or not, with further "NAME=value" variables. Bit N of the \
     * int connects the standard stream N to its string. Raises FAILURE if it cannot start. */     \
    X(vm, run, "i", "sbSis&s&s", "", BULK)                                                         \
    /* Gives a command to an environment of the embedder's. The RC is -3 if there is none. */      \
    X(vm, offer_command, "i", "ss", "", FIXED)                                                     \
    X(vm, append_lines, "v", "&Ss", "", BULK)                                                      \
    /* The file that a command's first word would run, or "". */                                   \
    X(vm, find_program, "s", "s", "", HOST)                                                        \
    /* Every "NAME=value". */                                                                      \
    X(vm, variables, "S", "", "", BULK)                                                            \
    X(vm, has_variable, "b", "s", "", HOST)                                                        \
    X(vm, set_variable, "v", "ss", "", HOST)                                                       \
    X(vm, unset_variable, "v", "s", "", HOST)                                                      \
    /* This process's number, or its parent's. */                                                  \
    X(vm, process_id, "i", "b", "", FIXED)                                                         \
    X(vm, process_exists, "b", "i", "", FIXED)                                                     \
    X(vm, uname, "s", "s", "", HOST)                                                               \
    X(vm, sleep, "v", "s", "", HOST)                                                               \
    /* The time in UTC or not, as in ISO 8601. */                                                  \
    X(vm, timestamp, "s", "b", "", FIXED)                                                          \
    X(vm, current_folder, "s", "", "", FIXED)                                                      \
    X(vm, is_link, "b", "s", "", HOST)                                                             \
    /* The rest give "" or the reason for their failure. */                                        \
    X(vm, signal_process, "s", "ii", "", FIXED)                                                    \
    X(vm, enter_folder, "s", "s", "", HOST)                                                        \
    X(vm, make_folder, "s", "s", "", HOST)                                                         \
    X(vm, remove_folder, "s", "s", "", HOST)                                                       \
    X(vm, list_folder, "s", "s&S", "", BULK)                                                       \
    /* Whether it is a "file", a "directory" or "other"; its size; and when it was changed. */     \
    X(vm, examine_file, "s", "s&s&i&i", "", HOST)                                                  \
    X(vm, remove_file, "s", "s", "", HOST)                                                         \
    X(vm, move_file, "s", "ss", "", HOST)                                                          \
    X(vm, copy_file, "s", "ss", "", HOST)                                                          \
    X(vm, touch_file, "s", "s", "", HOST)                                                          \
    X(vm, read_file, "s", "s&s", "", BULK)                                                         \
    /* Replaces what the file holds, or appends to it. */                                          \
    X(vm, write_file, "s", "ssb", "", HOST)
