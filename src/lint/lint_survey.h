/* What each segment of a program does with variables, gathered in one pass. */
#pragma once

#include "lint/linter.h"

typedef enum {
    EVENT_READ,
    EVENT_LITERAL, /* A read where an unset symbol is a common way to write a constant. */
    EVENT_TAIL,
    EVENT_SET,
    EVENT_EXPOSE,
    EVENT_REACH, /* For these two the subject is a segment. */
    EVENT_TRAP,
} EventKind;

typedef struct {
    uint32_t subject; /* A name, as an index in the module's strings. */
    uint32_t offset;
    EventKind kind;
} Event;

/* How code may set variables without assigning to them. */
enum {
    SETS_QUOTED = 1, /* Those that the program's strings name, as EXECIO does. */
    SETS_ANY = 2,    /* Any at all, as an ISPF panel or INTERPRET does. */
};

typedef struct {
    size_t first; /* Its events, of which any EVENT_EXPOSE come first. */
    size_t end;
    unsigned sets;
    bool exposes_list;
    bool goes_anywhere; /* To a label that is only known at run time. */
} SegmentFacts;

typedef struct {
    uint32_t set_offset;
    bool is_set;
    bool is_updated; /* By a clause that reads it first, which does not count as setting it. */
    bool is_quoted;
    bool is_special; /* The program need not set it, as with RC after a command. */
    uint32_t read_count;
} NameFacts;

typedef struct {
    VECTOR(Event) events;
    SegmentFacts *segments; /* One for each of the image's. */
    NameFacts *names;       /* One for each of the module's strings. */
    unsigned sets;          /* Of all segments together. */
} Survey;

Survey lint_survey(const Linter *linter);
