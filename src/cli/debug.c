/* The debugger's commands, and deciding which stops to show. */
#include "cli/debug.h"

#include "admit/typed/names.h"
#include "base/symbol.h"
#include "cli/breakpoints.h"
#include "cli/editor.h"
#include "cli/examine.h"
#include "cli/run.h"
#include "vm/report.h"
#include "vm/typed/stack.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

enum {
    MOST_BREAKPOINTS = 256,
    LISTED_AROUND = 5,
};

typedef enum {
    PACE_CONTINUE,
    PACE_STEP,   /* To the next clause. */
    PACE_NEXT,   /* To the next that is no deeper than `depth`. */
    PACE_FINISH, /* To `goal`, at `depth`. */
    PACE_STAY,   /* Not to run at all. */
    PACE_QUIT,
} Pace;

typedef struct {
    Instance *instance;
    const Image *program;
    Stops stops;
    Breakpoint breakpoints[MOST_BREAKPOINTS];
    size_t count;
    Pace pace;
    uint64_t depth;
    const Op *goal; /* Where a call that is being run at full speed returns to, or null. */
    bool is_at_terminal;
    Editor editor;
} Debugger;

static void print_text(Text text) {
    (void)fwrite(text.bytes, 1, text.length, stdout);
}

static void flush_program(void *instance) {
    host_flush(((Instance *)instance)->host);
}

/* The program's output comes first. */
static void begin_output(const Debugger *debugger) {
    fault_protect(&debugger->instance->runtime.fault, flush_program, debugger->instance);
}

/* Where the program is, which after an error is where that happened. */
static Walk current_walk(const Instance *instance) {
    Walk walk = walk_start(instance);
    walk.pc = walk.pc != NULL ? walk.pc : instance->ended_at;
    walk_past_library(&walk);
    return walk;
}

/* If so, no Classic text can be run there. */
static bool is_typed(const Walk *walk) {
    return walk_place(walk).image->outline != NULL;
}

/* Running */

static bool is_within(Debugger *debugger, Breakpoint *breakpoint, Stretch stretch) {
    return breakpoint_is_within(breakpoint, &debugger->instance->runtime, stretch,
                                debugger->program);
}

static bool is_stepping(const Debugger *debugger) {
    return debugger->pace != PACE_CONTINUE && debugger->goal == NULL;
}

/* A signal may bring a call back to a guard instead. */
static bool is_goal(const Debugger *debugger, const Op *op) {
    const TypedState *typed = &debugger->instance->typed;
    bool is_found = op == debugger->goal;
    for (size_t index = 0; debugger->goal != NULL && index < typed->traps.count; index++) {
        const Trap *trap = &typed->traps.items[index];
        is_found |= trap->kind == TRAP_GUARD && trap->target == op;
    }
    return is_found;
}

static bool wants_stop(void *context, const Op *op, Stretch stretch) {
    Debugger *debugger = context;
    bool wants = is_goal(debugger, op) || (is_stepping(debugger) && stretch.starts_clause);
    for (size_t index = 0; !wants && index < debugger->count; index++) {
        wants = is_within(debugger, &debugger->breakpoints[index], stretch);
    }
    return wants;
}

/* `result` is VALUE_NONE after an error. */
static bool query(const Debugger *debugger, const char *keyword, const char *words, Value *result) {
    char *text = NULL;
    *result = VALUE_NONE;
    (void)fflush(stdout);
    if (asprintf(&text, "%s%s", keyword, words) < 0) {
        return false;
    }
    bool has_worked = instance_query(debugger->instance, text_of(text), result);
    free(text);
    return has_worked;
}

/* One that goes wrong stops the program too, so that it can be put right. */
static bool holds(const Debugger *debugger, const char *condition) {
    Walk walk = current_walk(debugger->instance);
    if (is_typed(&walk)) {
        begin_output(debugger);
        return examine_holds(debugger->instance, &walk, condition);
    }
    Value truth = 1;
    query(debugger, "return ", condition, &truth);
    value_release(&debugger->instance->runtime, truth);
    return truth != 0;
}

static size_t breakpoint_reached(Debugger *debugger, Stretch stretch) {
    for (size_t index = 0; index < debugger->count; index++) {
        Breakpoint *breakpoint = &debugger->breakpoints[index];
        if (is_within(debugger, breakpoint, stretch) &&
            (breakpoint->condition == NULL || holds(debugger, breakpoint->condition))) {
            return index + 1;
        }
    }
    return 0;
}

static void leave_interpret(Walk *walk) {
    while (walk->frame->flags & FRAME_INTERPRET) {
        walk_outward(walk);
    }
}

/* A number that grows with each call. Typed frames count within the Classic one of their gate. */
static uint64_t depth_of(Walk walk) {
    leave_interpret(&walk);
    return walk_level(&walk);
}

/* The routine that the running one returns to, in code that has stops. */
typedef struct {
    uint64_t depth;    /* Zero if there is none. */
    const Op *address; /* Null if that cannot be told, as when a typed handler is to choose. */
} Return;

static Return find_return(const Instance *instance) {
    Walk walk = walk_start(instance);
    bool is_known = true;
    bool is_trap = false;
    leave_interpret(&walk);
    do {
        is_known &= walk.typed == NULL ||
                    linkage_routine_at(instance->typed.linkage, walk.pc)->kind != ROUTINE_HANDLER;
        is_trap = walk.typed == NULL && (walk.frame->flags & FRAME_TRAP);
        if (!walk_outward(&walk)) {
            return (Return){0};
        }
    } while ((walk.frame->flags & FRAME_INTERPRET) || walk_is_hidden(&walk));
    return (Return){depth_of(walk), is_known ? walk.pc + !is_trap : NULL};
}

static void refresh(void *instance) {
    stops_refresh(instance);
}

static void set_goal(Debugger *debugger, const Op *goal) {
    debugger->goal = goal;
    fault_protect(&debugger->instance->runtime.fault, refresh, debugger->instance);
}

/* Whether the pace ends here. A call that `next` has entered is left to run until it returns. */
static bool has_arrived(Debugger *debugger, Stretch stretch) {
    const Instance *instance = debugger->instance;
    bool is_deeper = depth_of(walk_start(instance)) > debugger->depth;
    if (debugger->goal != NULL) {
        if (is_deeper) {
            return false;
        }
        if (debugger->pace == PACE_FINISH) {
            return true;
        }
        set_goal(debugger, NULL);
    }
    if (debugger->pace == PACE_NEXT && is_deeper) {
        Return back = find_return(instance);
        if (back.depth <= debugger->depth && back.address != NULL) {
            set_goal(debugger, back.address);
        }
        return false;
    }
    return is_stepping(debugger) && stretch.starts_clause;
}

static void print_line(const Image *image, size_t number, bool is_current) {
    if (number - 1 < image->line_starts.count) {
        printf("%c%5zu | ", is_current ? '>' : ' ', number);
        print_text(image_line(image, number));
        putchar('\n');
    }
}

static uint32_t current_line(const Instance *instance) {
    Walk walk = current_walk(instance);
    leave_interpret(&walk);
    Place place = walk_place(&walk);
    return names_line(place.image, late_position(place));
}

static const Image *current_image(const Instance *instance) {
    Walk walk = current_walk(instance);
    return walk_place(&walk).image;
}

static void print_place(const Debugger *debugger) {
    Instance *instance = debugger->instance;
    const Image *image = current_image(instance);
    if (image != debugger->program) {
        printf("In ");
        print_text(TEXT(&instance->runtime, image->name));
        putchar('\n');
    }
    print_line(image, current_line(instance), true);
}

static RunState run(Debugger *debugger) {
    Instance *instance = debugger->instance;
    (void)fflush(stdout);
    set_goal(debugger, debugger->goal);
    for (;;) {
        RunState state = instance_run(instance);
        if (state != RUN_STOPPED) {
            return state;
        }
        Stretch stretch = stops_current_stretch(instance);
        bool is_interrupted = instance->interruption != NULL;
        size_t number = is_interrupted ? 0 : breakpoint_reached(debugger, stretch);
        if (is_interrupted || number > 0 || has_arrived(debugger, stretch)) {
            instance->interruption = NULL;
            begin_output(debugger);
            if (number > 0) {
                printf("Breakpoint %zu\n", number);
            }
            print_place(debugger);
            return state;
        }
    }
}

/* Commands */

static bool has_place(Debugger *debugger, Breakpoint *breakpoint) {
    bool is_found = false;
    for (size_t index = 0; !is_found && index < debugger->stops.images.count; index++) {
        const Image *image = debugger->stops.images.items[index];
        is_found = is_within(debugger, breakpoint,
                             (Stretch){image, 0, (uint32_t)image->module.code.count - 1});
    }
    return is_found;
}

static Pace set_breakpoint(Debugger *debugger, const char *words) {
    Breakpoint *breakpoint = &debugger->breakpoints[debugger->count];
    if (debugger->count == MOST_BREAKPOINTS) {
        puts("There are too many breakpoints.");
    } else if (!breakpoint_read(breakpoint, words)) {
        puts("Say where: break [FILE:]LINE, ROUTINE or *INSTRUCTION, and perhaps: if CONDITION");
    } else if (breakpoint->file == NULL && !has_place(debugger, breakpoint)) {
        printf("The program has no such place: %s\n", breakpoint->place);
        free(breakpoint->words);
    } else {
        printf("Breakpoint %zu set\n", ++debugger->count);
    }
    return PACE_STAY;
}

static Pace delete_breakpoint(Debugger *debugger, const char *words) {
    size_t index = strtoul(words, NULL, 10) - 1;
    if (index >= debugger->count || debugger->breakpoints[index].words == NULL) {
        printf("There is no such breakpoint: %s\n", words);
    } else {
        free(debugger->breakpoints[index].words);
        debugger->breakpoints[index].words = NULL;
    }
    return PACE_STAY;
}

static Pace list_breakpoints(Debugger *debugger, const char *words) {
    for (size_t index = 0; index < debugger->count; index++) {
        Breakpoint at = debugger->breakpoints[index];
        if (at.words != NULL) {
            printf("%zu: %s%s%s%s%s\n", index + 1, at.file != NULL ? at.file : "",
                   at.file != NULL ? ":" : "", at.place, at.condition != NULL ? " if " : "",
                   at.condition != NULL ? at.condition : "");
        }
    }
    return PACE_STAY;
}

static Pace print_value(Debugger *debugger, const char *words) {
    Runtime *runtime = &debugger->instance->runtime;
    Value value = VALUE_NONE;
    Walk walk = current_walk(debugger->instance);
    if (is_typed(&walk)) {
        examine_print(debugger->instance, &walk, words);
    } else if (query(debugger, "return ", words, &value) && value != VALUE_NONE) {
        begin_output(debugger);
        print_text(TEXT(runtime, value));
        putchar('\n');
        value_release(runtime, value);
    }
    return PACE_STAY;
}

static Pace set_variable(Debugger *debugger, const char *words) {
    Value value = VALUE_NONE;
    size_t length = symbol_length(text_of(words));
    Walk walk = current_walk(debugger->instance);
    if (is_typed(&walk)) {
        examine_set(debugger->instance, &walk, words);
    } else if (length == 0 || words[length + strspn(words + length, " \t")] != '=') {
        puts("Say what: set NAME = EXPRESSION");
    } else if (query(debugger, "", words, &value)) {
        value_release(&debugger->instance->runtime, value);
    }
    return PACE_STAY;
}

static Pace print_backtrace(Debugger *debugger, const char *words) {
    Report report;
    Walk walk = current_walk(debugger->instance);
    print_place(debugger);
    print_text(report_backtrace(&report, debugger->instance, &walk));
    return PACE_STAY;
}

static Pace list_source(Debugger *debugger, const char *words) {
    size_t current = current_line(debugger->instance);
    size_t middle = *words != '\0' ? (uint32_t)strtoul(words, NULL, 10) : current;
    for (size_t line = middle - size_min(middle, LISTED_AROUND); line <= middle + LISTED_AROUND;
         line++) {
        print_line(current_image(debugger->instance), line, line == current);
    }
    return PACE_STAY;
}

static Pace print_help(Debugger *debugger, const char *words);

static const struct {
    const char *name;
    const char *brief;
    Pace pace;
    Pace (*obey)(Debugger *debugger, const char *words);
    const char *help;
} commands[] = {
    {"break", "b", .obey = set_breakpoint, "[FILE:]LINE, ROUTINE or *INSTRUCTION [if CONDITION]"},
    {"delete", "d", .obey = delete_breakpoint, "NUMBER of a breakpoint"},
    {"info", "i", .obey = list_breakpoints, "lists the breakpoints"},
    {"continue", "c", PACE_CONTINUE, .help = "runs to a breakpoint, an error or Ctrl-C"},
    {"run", "r", PACE_CONTINUE, .help = "does the same"},
    {"step", "s", PACE_STEP, .help = "runs one clause, and enters calls"},
    {"next", "n", PACE_NEXT, .help = "runs one clause with its calls"},
    {"finish", "f", PACE_FINISH, .help = "runs until this routine returns"},
    {"backtrace", "bt", .obey = print_backtrace, "shows the chain of calls"},
    {"list", "l", .obey = list_source, "[LINE] shows the source"},
    {"print", "p", .obey = print_value, "EXPRESSION; in Level B a variable, or else all"},
    {"set", "set", .obey = set_variable, "NAME = EXPRESSION"},
    {"help", "h", .obey = print_help, "shows this"},
    {"quit", "q", PACE_QUIT, .help = "ends the program"},
};

static Pace print_help(Debugger *debugger, const char *words) {
    for (size_t index = 0; index < COUNT_OF(commands); index++) {
        printf("%-3s %-9s %s\n", commands[index].brief, commands[index].name, commands[index].help);
    }
    return PACE_STAY;
}

static Pace obey(Debugger *debugger, char *line) {
    line += strspn(line, " \t");
    char *words = line + strcspn(line, " \t");
    if (*words != '\0') {
        *words++ = '\0';
    }
    for (size_t index = 0; index < COUNT_OF(commands); index++) {
        if (strcasecmp(line, commands[index].name) == 0 ||
            strcasecmp(line, commands[index].brief) == 0) {
            return commands[index].obey != NULL
                       ? commands[index].obey(debugger, words + strspn(words, " \t"))
                       : commands[index].pace;
        }
    }
    if (*line != '\0') {
        printf("There is no command \"%s\". Try help.\n", line);
    }
    return PACE_STAY;
}

typedef struct {
    Instance *instance;
    char *line;
} Reading;

static void read_from_host(void *context) {
    Reading *reading = context;
    Runtime *runtime = &reading->instance->runtime;
    Value line = VALUE_EMPTY;
    if (host_read_line(reading->instance->host, &line)) {
        TextBuffer buffer;
        Text text = string_text(runtime, line, &buffer);
        reading->line = strndup(text.bytes, text.length);
        value_release(runtime, line);
    }
}

/* Commands in a pipe or a file share the program's buffer, so neither reads the other's lines. */
static Pace read_pace(Debugger *debugger) {
    Pace pace = PACE_STAY;
    while (pace == PACE_STAY) {
        Reading reading = {debugger->instance, NULL};
        (void)fflush(stdout);
        if (debugger->is_at_terminal) {
            reading.line = editor_read(&debugger->editor, "debug> ");
        } else {
            fault_protect(&debugger->instance->runtime.fault, read_from_host, &reading);
        }
        pace = reading.line != NULL ? obey(debugger, reading.line) : PACE_QUIT;
        free(reading.line);
    }
    return pace;
}

static void attach(void *context) {
    Debugger *debugger = context;
    debugger->stops = (Stops){wants_stop, debugger};
    debugger->instance->stops = &debugger->stops;
    stops_add_image(debugger->instance, debugger->program);
    stops_add_linkage(debugger->instance);
}

/* Where there is no one instruction to wait for, FINISH is NEXT in the caller. */
static void aim(Debugger *debugger) {
    debugger->depth = depth_of(current_walk(debugger->instance));
    debugger->goal = NULL;
    if (debugger->pace == PACE_FINISH) {
        Return back = find_return(debugger->instance);
        debugger->depth = back.depth;
        debugger->goal = back.address;
        if (back.address == NULL) {
            debugger->pace = back.depth != 0 ? PACE_NEXT : PACE_CONTINUE;
        }
    }
}

int debug_main(const Options *options) {
    static Debugger debugger;
    Target target = run_target(options->engine);
    target.keeps_clauses = true;
    Instance *instance = debugger.instance = run_start(options, options->engine, target);
    debugger.program = frames_scope(instance)->image;
    debugger.is_at_terminal = isatty(STDIN_FILENO);
    if (debugger.is_at_terminal) {
        editor_open(&debugger.editor);
    }
    fault_protect(&instance->runtime.fault, attach, &debugger);
    debugger.pace = PACE_STEP;
    for (RunState state = run(&debugger); state != RUN_FINISHED; state = run(&debugger)) {
        if (state == RUN_FAILED) {
            puts("The program has failed. It can be examined, but cannot go on.");
        }
        debugger.pace = read_pace(&debugger);
        if (debugger.pace == PACE_QUIT || state == RUN_FAILED) {
            break;
        }
        aim(&debugger);
    }
    editor_close(&debugger.editor);
    (void)fflush(stdout);
    return run_finish(instance);
}
