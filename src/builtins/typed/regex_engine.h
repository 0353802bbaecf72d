/* Searching with PCRE2, which is loaded when a pattern first needs it.
 *
 * An instance keeps its latest compiled patterns, and turns those that it uses much into machine
 * code. A pattern that is plain text is searched for directly. */
#pragma once

#include "builtins/typed/regex_dialect.h"
#include "value/string.h"

/* What the primitives keep between calls. */
typedef struct {
    Value results; /* An array that is being made. It is kept here in case a search unwinds. */
} RegexState;

RegexState *regex_engine_state(Runtime *runtime);

typedef struct CompiledPattern CompiledPattern;

/* It is valid until the next is begun, and must not be copied. */
typedef struct {
    Runtime *runtime;
    Value subject;
    Text text;
    Text pattern;
    CompiledPattern *compiled; /* Null if the pattern is plain. */
    TextBuffer buffers[2];
} RegexSearch;

/* Borrows both values. */
void regex_engine_begin(Runtime *runtime, RegexSearch *search, Value subject, Value pattern,
                        RegexPreference preference);

/* Finds the first match that starts at `from` or later, which is the start of a character in the
 * search's text, or its end. It may unwind. */
bool regex_engine_find(RegexSearch *search, const char *from, Text *match);
