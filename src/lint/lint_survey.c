/* The survey holds what is known of Rexx habits: which symbols are meant as constants, and which
 * instructions set variables out of sight. */
#include "lint/lint_survey.h"

#include "base/symbol.h"
#include "value/string.h"

#define NO_EVENT SIZE_MAX

typedef struct {
    const Instruction *writer;
    size_t event; /* The read that filled it, or NO_EVENT. */
} Temporary;

typedef struct {
    const Linter *linter;
    Survey survey;
    SegmentFacts *segment;
    const Instruction *clause;
    size_t clause_events; /* The index of its first. */
    bool is_saying;
    Temporary *temporaries;
    const Instruction **reading_clauses; /* For each name, the latest that read it. */
    bool *is_scanned;                    /* For each string, whether its words are in `quoted`. */
    Table indexes;                       /* Of the module's strings. */
    Table quoted;                        /* The words of strings, in upper case. */
    bool sets_rc;
    bool sets_result;
} Surveyor;

/* The environments that set variables which no command names: the fields of panels and tables. */
static const char *const dialog_environments[] = {"ISPEXEC", "ISREDIT", "XEDIT",  "DSNREXX",
                                                  "SDSF",    "IPCS",    "NETVIEW"};

/* Functions of TSO that do the same. */
static const char *const setting_functions[] = {"LISTDSI", "GETMSG", "SYSCALLS", "ISFCALLS"};

/* The machine sets the first, and the rest are left unset to name the standard streams. */
static const char *const free_names[] = {"SIGL", "STDIN", "STDOUT", "STDERR"};

/* A bit for each argument that is an option or a variable's name. */
static const uint8_t option_arguments[BUILTIN_COUNT] = {
    [BUILTIN_ADDRESS] = 1, [BUILTIN_ARG] = 2,   [BUILTIN_CONDITION] = 1, [BUILTIN_DATATYPE] = 2,
    [BUILTIN_DATE] = 5,    [BUILTIN_LINES] = 2, [BUILTIN_STREAM] = 6,    [BUILTIN_STRIP] = 2,
    [BUILTIN_SYMBOL] = 1,  [BUILTIN_TIME] = 5,  [BUILTIN_TRACE] = 1,     [BUILTIN_VALUE] = 5,
    [BUILTIN_VERIFY] = 4,
};

static bool is_among(Text word, const char *const *words, size_t count) {
    while (count > 0 && !text_is_word(word, words[count - 1])) {
        count--;
    }
    return count > 0;
}

static Text string_at(const Surveyor *surveyor, uint32_t index) {
    return module_string(surveyor->linter->module, index);
}

static void add_event(Surveyor *surveyor, EventKind kind, uint32_t subject, uint32_t offset) {
    VECTOR_PUSH(&surveyor->linter->runtime->heap, &surveyor->survey.events,
                (Event){subject, offset, kind});
}

/* Names */

static Value upper_key(Runtime *runtime, Text text) {
    Value written = string_from_text(runtime, text);
    Value key = string_upper(runtime, written);
    value_release(runtime, written);
    return key;
}

static Value look_up(const Surveyor *surveyor, const Table *table, Text text) {
    Runtime *runtime = surveyor->linter->runtime;
    Value key = upper_key(runtime, text);
    Value found = table_get(runtime, table, key);
    value_release(runtime, key);
    return found;
}

/* A symbol up to its first period, without that. */
static Text root_of(Text symbol) {
    const char *period = memchr(symbol.bytes, '.', symbol.length);
    return period != NULL ? text_between(symbol.bytes, period) : symbol;
}

static void quote_words(Surveyor *surveyor, uint32_t string) {
    Runtime *runtime = surveyor->linter->runtime;
    if (surveyor->is_scanned[string]) {
        return;
    }
    surveyor->is_scanned[string] = true;
    for (Text rest = string_at(surveyor, string); rest.length > 0;) {
        size_t length = symbol_length(rest);
        Value word = upper_key(runtime, root_of((Text){rest.bytes, length}));
        if (length > 0 && table_find(runtime, &surveyor->quoted, word) == NULL) {
            table_add(runtime, &surveyor->quoted, word, value_from_integer(1));
        }
        value_release(runtime, word);
        rest = text_between(rest.bytes + (length > 0 ? length : 1), text_end(rest));
    }
}

/* Given the word LINE, a command may set LINE, the stem LINE., or LINE0, LINE1 and so on. */
static bool is_quoted(const Surveyor *surveyor, Text name) {
    Text root = root_of(name);
    Text prefix = root;
    while (prefix.length > 0 && text_is_digit(text_end(prefix)[-1])) {
        prefix.length--;
    }
    return look_up(surveyor, &surveyor->quoted, root) != VALUE_NONE ||
           look_up(surveyor, &surveyor->quoted, prefix) != VALUE_NONE;
}

/* Reads and stores */

static void note_read(Surveyor *surveyor, EventKind kind, uint32_t name, uint32_t offset) {
    surveyor->survey.names[name].read_count++;
    add_event(surveyor, kind, name, offset);
}

static void note_set(Surveyor *surveyor, uint32_t name, uint32_t offset) {
    NameFacts *facts = &surveyor->survey.names[name];
    if (!facts->is_set) {
        facts->is_set = true;
        facts->set_offset = offset;
    }
    add_event(surveyor, EVENT_SET, name, offset);
}

static void note_tail(Surveyor *surveyor, const Instruction *access) {
    OperandList parts = module_list(surveyor->linter->module, access->c);
    size_t offset = access->offset + string_at(surveyor, access->b).length;
    for (uint32_t index = 0; index < parts.count; index++) {
        uint32_t part = parts.items[index] & ~OPERAND_MARK;
        if (parts.items[index] & OPERAND_MARK) {
            note_read(surveyor, EVENT_TAIL, part, (uint32_t)offset);
        }
        offset += string_at(surveyor, part).length + 1;
    }
}

static void note_exposed(Surveyor *surveyor, const Instruction *procedure) {
    OperandList items = module_list(surveyor->linter->module, procedure->a);
    for (uint32_t index = 0; index < items.count; index++) {
        Text symbol = string_at(surveyor, items.items[index] & ~OPERAND_MARK);
        symbol.length = size_min(symbol.length, root_of(symbol).length + 1);
        Value name = look_up(surveyor, &surveyor->indexes, symbol);
        if (name != VALUE_NONE) {
            add_event(surveyor, EVENT_EXPOSE, (uint32_t)name, procedure->offset);
        }
        surveyor->segment->exposes_list |= (items.items[index] & OPERAND_MARK) != 0;
    }
}

/* Symbols as constants */

static void excuse(Surveyor *surveyor, size_t event) {
    if (event != NO_EVENT && surveyor->survey.events.items[event].kind == EVENT_READ) {
        surveyor->survey.events.items[event].kind = EVENT_LITERAL;
    }
}

/* An unset symbol's value is in capitals, so whoever relies on that tends to write it so. */
static void excuse_capitals(Surveyor *surveyor, Temporary operand) {
    const Instruction *load = operand.writer;
    if (load->opcode == OP_VARIABLE &&
        text_equal(lint_written(surveyor->linter, load->b, load->offset),
                   string_at(surveyor, load->b))) {
        excuse(surveyor, operand.event);
    }
}

/* An unset symbol that is handed to the outside may name what is to be set. */
static void hand_over(Surveyor *surveyor, size_t index) {
    if (index != NO_EVENT) {
        excuse(surveyor, index);
        Event event = surveyor->survey.events.items[index];
        const char *end = surveyor->linter->module->source.items + event.offset +
                          string_at(surveyor, event.subject).length;
        surveyor->survey.names[event.subject].is_quoted |= end[-1] == '.' && !symbol_has_byte(*end);
    }
}

/* Calls and commands */

static void note_label(Surveyor *surveyor, EventKind kind, const Instruction *instruction) {
    const Image *image = surveyor->linter->image;
    const Label *label = lint_target(surveyor->linter, instruction);
    if (label != NULL) {
        add_event(surveyor, kind,
                  (uint32_t)(image_segment_at(image, label->position) - image->segments.items),
                  instruction->offset);
    }
}

static unsigned sets_of_builtin(const Surveyor *surveyor, Builtin builtin, OperandList arguments) {
    if (builtin == BUILTIN_VALUE && arguments.count == 2 && arguments.items[0] != OPERAND_ABSENT &&
        surveyor->temporaries[arguments.items[0]].writer->opcode != OP_CONSTANT) {
        return SETS_QUOTED | SETS_ANY;
    }
    return signatures[builtin].effect == EFFECT_VARIABLES ? SETS_QUOTED : 0;
}

static void note_call(Surveyor *surveyor, const Instruction *call) {
    OperandList arguments = module_list(surveyor->linter->module, call->c);
    Builtin builtin = lint_builtin(surveyor->linter, call);
    Text name = string_at(surveyor, call->b);
    bool is_internal = lint_target(surveyor->linter, call) != NULL;
    /* RexxUtil's functions are built in, but take the names of stems as external ones do. */
    bool is_utility = text_is((Text){name.bytes, size_min(name.length, 3)}, "SYS");
    bool is_outside = !is_internal && (builtin == BUILTIN_COUNT || is_utility);
    if (is_internal) {
        note_label(surveyor, EVENT_REACH, call);
    } else if (is_outside) {
        bool sets_any = is_among(name, setting_functions, COUNT_OF(setting_functions));
        surveyor->segment->sets |= SETS_QUOTED | (sets_any ? SETS_ANY : 0);
        surveyor->sets_rc = true;
    } else {
        surveyor->segment->sets |= sets_of_builtin(surveyor, builtin, arguments);
    }
    unsigned options = builtin != BUILTIN_COUNT ? option_arguments[builtin] : 0;
    for (uint32_t index = 0; index < arguments.count; index++, options >>= 1) {
        if (arguments.items[index] == OPERAND_ABSENT) {
            continue;
        }
        Temporary argument = surveyor->temporaries[arguments.items[index]];
        if (is_outside) {
            hand_over(surveyor, argument.event);
        } else if (options & 1) {
            excuse(surveyor, argument.event);
        } else if (is_internal) {
            excuse_capitals(surveyor, argument);
        }
    }
    surveyor->sets_result |= call->a == OPERAND_ABSENT;
}

static void note_command(Surveyor *surveyor) {
    for (size_t index = surveyor->clause_events; index < surveyor->survey.events.count; index++) {
        if (surveyor->survey.events.items[index].kind == EVENT_READ) {
            hand_over(surveyor, index);
        }
    }
    surveyor->segment->sets |= SETS_QUOTED;
    surveyor->sets_rc = true;
}

/* The pass */

static void note_access(Surveyor *surveyor, const Instruction *access) {
    uint32_t name = access->b;
    if (opcodes[access->opcode].operands[2] == OPERAND_TAIL) {
        note_tail(surveyor, access);
    }
    if (opcodes_have_result(access->opcode, access->a) || access->opcode == OP_LOOP_OVER) {
        note_read(surveyor, EVENT_READ, name, access->offset);
        surveyor->reading_clauses[name] = surveyor->clause;
    } else if (access->opcode == OP_ASSIGN && surveyor->reading_clauses[name] == surveyor->clause) {
        surveyor->survey.names[name].is_updated = true;
    } else {
        note_set(surveyor, name, access->offset);
    }
}

static bool is_access(const Instruction *instruction) {
    char operand = opcodes[instruction->opcode].operands[1];
    return operand == OPERAND_VARIABLE || operand == OPERAND_STEM;
}

/* What a program says is no instruction to set anything. */
static bool is_said(const Instruction *clause) {
    const Instruction *last = clause + 1;
    while (opcodes_have_result(last->opcode, last->a) && last->opcode != OP_CALL) {
        last++;
    }
    return last->opcode == OP_SAY;
}

static void visit(Surveyor *surveyor, const Instruction *instruction) {
    switch (instruction->opcode) {
    case OP_CLAUSE:
        surveyor->clause = instruction;
        surveyor->clause_events = surveyor->survey.events.count;
        surveyor->is_saying = is_said(instruction);
        break;
    case OP_CONSTANT:
        if (!surveyor->is_saying) {
            quote_words(surveyor, instruction->b);
        }
        break;
    case OP_COMPARE:
        excuse_capitals(surveyor, surveyor->temporaries[instruction->c]);
        break;
    case OP_CALL:
        note_call(surveyor, instruction);
        break;
    case OP_SIGNAL:
        note_label(surveyor, EVENT_REACH, instruction);
        break;
    case OP_TRAP:
        note_label(surveyor, EVENT_TRAP, instruction);
        surveyor->sets_rc = true;
        break;
    case OP_PROCEDURE:
        note_exposed(surveyor, instruction);
        break;
    case OP_COMMAND:
        if (instruction->b != OPERAND_ABSENT) {
            quote_words(surveyor, instruction->b);
        }
        note_command(surveyor);
        break;
    case OP_INTERPRET:
        surveyor->segment->sets |= SETS_QUOTED | SETS_ANY;
        surveyor->segment->goes_anywhere = surveyor->sets_rc = surveyor->sets_result = true;
        break;
    case OP_CALL_VALUE:
        surveyor->segment->goes_anywhere = surveyor->sets_result = true;
        break;
    case OP_SIGNAL_VALUE:
        surveyor->segment->goes_anywhere = true;
        break;
    default:
        if (is_access(instruction)) {
            note_access(surveyor, instruction);
        }
    }
    if (opcodes_have_result(instruction->opcode, instruction->a)) {
        size_t event = is_access(instruction) ? surveyor->survey.events.count - 1 : NO_EVENT;
        surveyor->temporaries[instruction->a] = (Temporary){instruction, event};
    }
}

static bool leaves(const Instruction *instruction) {
    unsigned opcode = instruction->opcode;
    return opcode == OP_RETURN || opcode == OP_EXIT || opcode == OP_SIGNAL ||
           opcode == OP_SIGNAL_VALUE || opcode == OP_END;
}

static void visit_segment(Surveyor *surveyor, uint32_t index) {
    const Image *image = surveyor->linter->image;
    const Instruction *code = image->module.code.items;
    Segment segment = image->segments.items[index];
    surveyor->segment = &surveyor->survey.segments[index];
    surveyor->segment->first = surveyor->survey.events.count;
    bool runs_on = segment.start == segment.end || !leaves(&code[segment.end - 1]);
    for (uint32_t position = segment.start; position < segment.end; position++) {
        visit(surveyor, &code[position]);
        runs_on |= opcodes[code[position].opcode].operands[2] == OPERAND_JUMP &&
                   code[position].c == segment.end;
    }
    if (runs_on && index + 1 < image->segments.count) {
        add_event(surveyor, EVENT_REACH, index + 1, 0);
    }
    surveyor->segment->end = surveyor->survey.events.count;
}

static bool is_special(const Surveyor *surveyor, Text name) {
    return is_among(name, free_names, COUNT_OF(free_names)) ||
           (surveyor->sets_rc && text_is(name, "RC")) ||
           (surveyor->sets_result && text_is(name, "RESULT"));
}

static void conclude(Surveyor *surveyor) {
    Survey *survey = &surveyor->survey;
    bool has_dialog = false;
    for (size_t index = 0; index < COUNT_OF(dialog_environments); index++) {
        has_dialog |= is_quoted(surveyor, text_of(dialog_environments[index]));
    }
    for (size_t index = 0; index < surveyor->linter->image->segments.count; index++) {
        SegmentFacts *segment = &survey->segments[index];
        segment->sets |= has_dialog && segment->sets != 0 ? SETS_ANY : 0;
        survey->sets |= segment->sets;
    }
    for (uint32_t index = 0; index < surveyor->linter->module->strings.count; index++) {
        NameFacts *facts = &survey->names[index];
        if (facts->read_count > 0) {
            facts->is_quoted |= is_quoted(surveyor, string_at(surveyor, index));
            facts->is_special = is_special(surveyor, string_at(surveyor, index));
        }
    }
}

Survey lint_survey(const Linter *linter) {
    const Image *image = linter->image;
    size_t string_count = linter->module->strings.count;
    Surveyor surveyor = {
        .linter = linter,
        .survey.segments = LINT_ARRAY(linter, SegmentFacts, image->segments.count),
        .survey.names = LINT_ARRAY(linter, NameFacts, string_count),
        .temporaries = LINT_ARRAY(linter, Temporary, linter->module->temporary_count),
        .reading_clauses = LINT_ARRAY(linter, const Instruction *, string_count),
        .is_scanned = LINT_ARRAY(linter, bool, string_count),
    };
    VECTOR_RESERVE(&linter->runtime->heap, &surveyor.survey.events, string_count + 1);
    for (uint32_t index = 0; index < string_count; index++) {
        table_add(linter->runtime, &surveyor.indexes, image->strings[index],
                  value_from_integer(index));
    }
    for (uint32_t index = 0; index < image->segments.count; index++) {
        visit_segment(&surveyor, index);
    }
    conclude(&surveyor);
    return surveyor.survey;
}
