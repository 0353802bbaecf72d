/* Reading and obeying these:
 *
 *   place       name, then any of .name, .1 and [term, ...]
 *   term        place, number or 'string'; or an array's .0 or [], which is its last index
 *   condition   term, or term, comparison and term */
#include "cli/examine.h"

#include "builtins/typed/primitive.h"
#include "cli/display.h"
#include "module/context.h"
#include "vm/typed/loans.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    DEEPEST_INDEX = 32,
};

typedef struct {
    Instance *instance;
    const Walk *walk;
    const char *at;
    unsigned depth;
    Value made; /* The slot of a term that is no variable. */
    VECTOR(Value) held;
    bool holds;
} Examiner;

static noreturn void refuse(const Examiner *examiner, const char *problem) {
    signals_raise(&examiner->instance->runtime.fault, SIGNAL_ERROR, "%s", problem);
}

static noreturn void refuse_words(const Examiner *examiner) {
    refuse(examiner, "in Level B only variables such as a.b[i], literals and one comparison are "
                     "understood");
}

/* Takes over a string until the command ends. */
static Value hold(Examiner *examiner, Value value) {
    VECTOR_PUSH(&examiner->instance->runtime.heap, &examiner->held, value);
    return value;
}

static char next(Examiner *examiner) {
    examiner->at += strspn(examiner->at, " \t\r");
    return *examiner->at;
}

static bool accept(Examiner *examiner, char mark) {
    bool is_there = next(examiner) == mark;
    examiner->at += is_there;
    return is_there;
}

static void require(Examiner *examiner, char mark) {
    if (!accept(examiner, mark)) {
        refuse_words(examiner);
    }
}

/* Terms */

static Text read_name(Examiner *examiner) {
    const char *start = examiner->at;
    while (*examiner->at != '\0' &&
           strchr(" \t\r.,[]()'\"=<>\\+-*/%|&^;:", *examiner->at) == NULL) {
        examiner->at++;
    }
    if (examiner->at == start) {
        refuse_words(examiner);
    }
    return text_between(start, examiner->at);
}

static Local make(Examiner *examiner, char letter, Value value) {
    examiner->made = value;
    return (Local){&examiner->made, outline_type_of_letter(letter)};
}

static Local read_string(Examiner *examiner) {
    Runtime *runtime = &examiner->instance->runtime;
    char quote = *examiner->at++;
    runtime->scratch.count = 0;
    while (*examiner->at != quote || *++examiner->at == quote) {
        if (*examiner->at == '\0') {
            refuse(examiner, "the string has no closing quote");
        }
        VECTOR_PUSH(&runtime->heap, &runtime->scratch, *examiner->at++);
    }
    return make(examiner, 's',
                hold(examiner, string_from_text(runtime, vector_text(&runtime->scratch))));
}

/* It keeps its spelling, so that it can become a number of any type. */
static Local read_number(Examiner *examiner) {
    const char *start = examiner->at;
    char *end = NULL;
    (void)strtod(start, &end);
    if (end == start) {
        refuse_words(examiner);
    }
    examiner->at = end;
    Value text = string_from_text(&examiner->instance->runtime, text_between(start, end));
    return make(examiner, 'd', hold(examiner, text));
}

static Value text_of_term(Examiner *examiner, Local term) {
    term = locals_past_references(examiner->instance, term, false);
    if (term.type->kind > TYPE_DECIMAL) {
        refuse(examiner, "that is not a number or a string");
    }
    if (term.is_unset && term.type->kind == TYPE_STRING) {
        return VALUE_EMPTY;
    }
    return hold(examiner, display_scalar(&examiner->instance->runtime, term));
}

static int64_t int_of(Examiner *examiner, Value text) {
    return (int64_t)primitive_vm_int_of_string(&examiner->instance->runtime, &text);
}

static Local last_index(Examiner *examiner, Local array) {
    array = locals_past_references(examiner->instance, array, false);
    if (array.type->kind != TYPE_ARRAY) {
        refuse(examiner, "only an array has elements");
    }
    return make(examiner, 'i', (Value)array.type->low + aggregate_count(*array.slot) - 1);
}

static Local read_term(Examiner *examiner, bool is_written);

static Local read_indexes(Examiner *examiner, Local local, bool is_written) {
    if (accept(examiner, ']')) {
        return last_index(examiner, local);
    }
    if (++examiner->depth > DEEPEST_INDEX) {
        refuse(examiner, "the indexes are nested too deeply");
    }
    do {
        int64_t index = int_of(examiner, text_of_term(examiner, read_term(examiner, false)));
        local = locals_element(examiner->instance, local, index, is_written);
    } while (accept(examiner, ','));
    require(examiner, ']');
    examiner->depth--;
    return local;
}

static Local read_tail(Examiner *examiner, Local local, bool is_written) {
    Instance *instance = examiner->instance;
    Text name = read_name(examiner);
    local = locals_past_references(instance, local, is_written);
    if (local.type->kind != TYPE_ARRAY) {
        return locals_attribute(instance, local, name, is_written);
    }
    if (text_is(name, "0")) {
        return last_index(examiner, local);
    }
    Value index = text_is_digit(name.bytes[0])
                      ? hold(examiner, string_from_text(&instance->runtime, name))
                      : text_of_term(examiner, locals_find(instance, examiner->walk, name, false));
    return locals_element(instance, local, int_of(examiner, index), is_written);
}

static Local read_term(Examiner *examiner, bool is_written) {
    char first = next(examiner);
    if (first == '\'' || first == '"') {
        return read_string(examiner);
    }
    if (text_is_digit(first) || first == '-' || first == '.') {
        return read_number(examiner);
    }
    Local local = locals_find(examiner->instance, examiner->walk, read_name(examiner), is_written);
    while (*examiner->at == '.' || *examiner->at == '[') {
        local = *examiner->at++ == '.' ? read_tail(examiner, local, is_written)
                                       : read_indexes(examiner, local, is_written);
    }
    return local;
}

/* Comparisons */

/* A set of RELATION_ bits, which is empty if no comparison follows. */
static unsigned read_relation(Examiner *examiner) {
    static const struct {
        const char *spelling;
        unsigned relation;
    } relations[] = {
        {"\\==", RELATION_LESS | RELATION_GREATER | RELATION_STRICT},
        {"==", RELATION_EQUAL | RELATION_STRICT},
        {"\\=", RELATION_LESS | RELATION_GREATER},
        {"<>", RELATION_LESS | RELATION_GREATER},
        {"<=", RELATION_LESS | RELATION_EQUAL},
        {">=", RELATION_GREATER | RELATION_EQUAL},
        {"=", RELATION_EQUAL},
        {"<", RELATION_LESS},
        {">", RELATION_GREATER},
    };
    next(examiner);
    for (size_t index = 0; index < COUNT_OF(relations); index++) {
        size_t length = strlen(relations[index].spelling);
        if (strncmp(examiner->at, relations[index].spelling, length) == 0) {
            examiner->at += length;
            return relations[index].relation;
        }
    }
    return 0;
}

static int compare_numbers(Examiner *examiner, Value left, Value right) {
    Runtime *runtime = &examiner->instance->runtime;
    Value numbers[] = {CONTEXT_DIGITS, left, right};
    for (size_t index = 1; index < COUNT_OF(numbers); index++) {
        numbers[index] = hold(examiner, primitive_vm_decimal_of_string(
                                            runtime, (Value[]){CONTEXT_DIGITS, numbers[index]}));
    }
    return (int)(int64_t)primitive_vm_decimal_compare(runtime, numbers);
}

static Text without_padding(Text text) {
    while (text.length > 0 && text_end(text)[-1] == ' ') {
        text.length--;
    }
    return text;
}

static int compare_strings(Runtime *runtime, Value left, Value right, bool is_strict) {
    TextBuffer buffers[2];
    Text one = string_text(runtime, left, &buffers[0]);
    Text other = string_text(runtime, right, &buffers[1]);
    one = is_strict ? one : without_padding(one);
    other = is_strict ? other : without_padding(other);
    int order = memcmp(one.bytes, other.bytes, size_min(one.length, other.length));
    return order != 0 ? order : (one.length > other.length) - (one.length < other.length);
}

/* The first term has been read. Two strings are compared as text, and all else as numbers. */
static bool read_comparison(Examiner *examiner, Local first, unsigned relation) {
    first = locals_past_references(examiner->instance, first, false);
    Value left = text_of_term(examiner, first);
    Local second = locals_past_references(examiner->instance, read_term(examiner, false), false);
    Value right = text_of_term(examiner, second);
    bool is_strict = relation & RELATION_STRICT;
    int order = is_strict || (first.type->kind == TYPE_STRING && second.type->kind == TYPE_STRING)
                    ? compare_strings(&examiner->instance->runtime, left, right, is_strict)
                    : compare_numbers(examiner, left, right);
    return relation & (order < 0 ? RELATION_LESS : (order > 0 ? RELATION_GREATER : RELATION_EQUAL));
}

static Local read_condition(Examiner *examiner) {
    Local term = read_term(examiner, false);
    unsigned relation = read_relation(examiner);
    if (relation != 0) {
        term = make(examiner, 'i', read_comparison(examiner, term, relation));
    }
    require(examiner, '\0');
    return term;
}

/* Commands */

static void print_variable(void *context, Text name) {
    const Examiner *examiner = context;
    display_local(examiner->instance, name,
                  locals_find(examiner->instance, examiner->walk, name, false));
}

static void print(void *context) {
    Examiner *examiner = context;
    if (next(examiner) == '\0') {
        locals_list(examiner->walk, print_variable, examiner);
        return;
    }
    Text words = without_padding(text_of(examiner->at));
    display_local(examiner->instance, words, read_condition(examiner));
}

static Value converted(Examiner *examiner, Value text, TypeKind kind) {
    Runtime *runtime = &examiner->instance->runtime;
    switch (kind) {
    case TYPE_INT:
        return (Value)int_of(examiner, text);
    case TYPE_BOOLEAN:
        return int_of(examiner, text) != 0;
    case TYPE_FLOAT:
        return primitive_vm_float_of_string(runtime, &text);
    case TYPE_DECIMAL:
        return primitive_vm_decimal_of_string(runtime, (Value[]){CONTEXT_DIGITS, text});
    case TYPE_STRING:
        return value_retain(text);
    default:
        refuse(examiner, "only a number or a string can be set");
    }
}

static void set(void *context) {
    Examiner *examiner = context;
    Instance *instance = examiner->instance;
    Local place = locals_past_references(instance, read_term(examiner, true), true);
    if (place.slot == &examiner->made) {
        refuse(examiner, "that is not a variable");
    }
    if (!accept(examiner, '=')) {
        refuse(examiner, "say what: set NAME = VALUE");
    }
    Value text = text_of_term(examiner, read_condition(examiner));
    locals_write(instance, place, converted(examiner, text, place.type->kind));
}

static void test(void *context) {
    Examiner *examiner = context;
    examiner->holds = int_of(examiner, text_of_term(examiner, read_condition(examiner))) != 0;
}

/* Returns what a condition came to, or true after a mistake. */
static bool obey(Instance *instance, const Walk *walk, const char *words, void (*command)(void *)) {
    Runtime *runtime = &instance->runtime;
    Examiner examiner = {instance, walk, words};
    if (walk->typed == NULL) {
        puts("No Level B routine has started yet.");
        return true;
    }
    if (fault_protect(&runtime->fault, command, &examiner) != UNWIND_NONE) {
        char buffer[FAULT_MESSAGE_LIMIT];
        Text problem = ERROR_MAJOR(runtime->fault.code) == SIGNALS_MAJOR
                           ? fault_insert(&runtime->fault, 0)
                           : fault_message(&runtime->fault, text_of(""), buffer);
        printf("That cannot be done: %.*s\n", (int)problem.length, problem.bytes);
        examiner.holds = true;
    }
    for (size_t index = 0; index < examiner.held.count; index++) {
        value_release(runtime, examiner.held.items[index]);
    }
    VECTOR_FREE(&runtime->heap, &examiner.held);
    return examiner.holds;
}

void examine_print(Instance *instance, const Walk *walk, const char *words) {
    obey(instance, walk, words, print);
}

void examine_set(Instance *instance, const Walk *walk, const char *words) {
    obey(instance, walk, words, set);
}

bool examine_holds(Instance *instance, const Walk *walk, const char *words) {
    return obey(instance, walk, words, test);
}
