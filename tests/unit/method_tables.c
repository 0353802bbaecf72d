/* Every admitted target of a method call is the one that the declarations call for.
 *
 * Four interfaces have 3, 0, 1 and 2 methods, and there is a class for every set of them. Some of
 * those are linked later than the interfaces and the rest. What each call should run is worked out
 * from those facts, and compared by name with what the tables give. */
#include "linked.h"

#include "admit/typed/methods.h"
#include "value/string.h"

#include <stdarg.h>

enum {
    INTERFACE_COUNT = 4,
    SET_COUNT = 1 << INTERFACE_COUNT,
    NAME_SIZE = 64,
};

typedef struct {
    unsigned interface;
    const char *name;
    bool has_default;
} Declaration;

/* `size` is in two interfaces, and one method of a class serves both. */
static const Declaration declarations[] = {
    {0, "size"}, {0, "describe", true}, {0, "draw"}, {2, "label", true}, {3, "close"}, {3, "size"},
};

static Runtime home;

__attribute__((format(printf, 2, 3))) static void put(Bytes *text, const char *format, ...) {
    char line[4 * NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it has just been started.
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    vector_append_text(&home.heap, text, text_of(line));
}

static bool has_interface(unsigned set, unsigned interface) {
    return (set >> interface & 1) != 0;
}

/* Every third class replaces the defaults too. */
static bool defines(unsigned set, const Declaration *declaration) {
    return has_interface(set, declaration->interface) &&
           (!declaration->has_default || set % 3 == 0);
}

static void put_method(Bytes *text, const char *owner, unsigned number, const char *name,
                       bool has_code) {
    put(text, "routine.%s \"%s%u.%s\", -, 18\nregister.lent \"self\", \".object\"\n%s",
        has_code ? "method" : "abstract", owner, number, name, has_code ? "give\n" : "");
}

static void put_interfaces(Bytes *text) {
    for (unsigned interface = 0; interface < INTERFACE_COUNT; interface++) {
        put(text, "class.interface \"base..interface%u\"\n", interface);
    }
    for (size_t index = 0; index < COUNT_OF(declarations); index++) {
        const Declaration *each = &declarations[index];
        put_method(text, "base..interface", each->interface, each->name, each->has_default);
    }
}

/* The methods are in the opposite order to their declarations, and `missing` is left out. */
static void put_class(Bytes *text, const char *prefix, unsigned set, const char *missing) {
    put(text, "class \"%s%u\"\n", prefix, set);
    for (unsigned turn = 0; turn < INTERFACE_COUNT; turn++) {
        unsigned interface = (turn + set) % INTERFACE_COUNT;
        if (has_interface(set, interface)) {
            put(text, "implements \"base..interface%u\"\n", interface);
        }
    }
    bool has_size = false;
    for (size_t index = COUNT_OF(declarations); index-- > 0;) {
        const Declaration *each = &declarations[index];
        bool is_size = strcmp(each->name, "size") == 0;
        if (defines(set, each) && strcmp(each->name, missing) != 0 && !(is_size && has_size)) {
            put_method(text, prefix, set, each->name, true);
            has_size |= is_size;
        }
    }
    /* A method with the name of a declaration is no target unless its interface is implemented. */
    if (!has_interface(set, 2)) {
        put_method(text, prefix, set, "label", true);
    }
}

static const void *find(const Linkage *linkage, NameKind kind, const char *prefix, unsigned number,
                        const char *method) {
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s%u%s%s", prefix, number, method[0] != '\0' ? "." : "", method);
    return linkage_find(&home, linkage, kind, string_from_text(&home, text_of(name)));
}

static void check_class(const Linkage *linkage, const char *prefix, unsigned set) {
    const Class *class = find(linkage, NAME_CLASS, prefix, set, "");
    CHECK(class != NULL);
    size_t row_count = 0;
    for (size_t index = 0; index < COUNT_OF(declarations); index++) {
        const Declaration *each = &declarations[index];
        const Routine *declared =
            find(linkage, NAME_ROUTINE, "base..interface", each->interface, each->name);
        const Method *row = methods_find(class->heading, declared, declared->ordinal);
        if (!has_interface(set, each->interface)) {
            CHECK(row == NULL);
            continue;
        }
        const Routine *own = find(linkage, NAME_ROUTINE, prefix, set, each->name);
        CHECK((own != NULL) == defines(set, each));
        const Routine *target = own != NULL ? own : declared;
        CHECK(row != NULL && row->target == target && target->kind == ROUTINE_METHOD);
        CHECK(row->entry != NULL && row->entry >= target->entry && row->reach == target->reach);
        row_count++;
    }
    CHECK(class->method_count == row_count);
    for (unsigned interface = 0; interface < INTERFACE_COUNT; interface++) {
        const Class *wanted = find(linkage, NAME_CLASS, "base..interface", interface, "");
        CHECK(methods_conforms(class, wanted) == has_interface(set, interface));
    }
}

/* The classes' rows tile the table from end to end, and none belongs to another class. */
static void check_table(const MethodTable *table, size_t class_count) {
    CHECK(table->class_count == class_count && table->offsets[0] == 0);
    for (size_t index = 0; index < class_count; index++) {
        const Class *class = table->classes[index];
        CHECK(class->methods == table->methods + table->offsets[index] + 1);
        CHECK((const void *)class->heading == class->methods - 1 && class->heading->class == class);
        CHECK(table->offsets[index + 1] == table->offsets[index] + 1 + class->method_count);
        CHECK(!class->is_interface || class->method_count == 0);
        for (const Method *row = class->methods; row < class->methods + class->method_count;
             row++) {
            CHECK(methods_conforms(class, row->declaration->owner));
            CHECK(row->target == row->declaration || row->target->owner == class);
            CHECK(text_equal(TEXT(&home, row->target->bare_name),
                             TEXT(&home, row->declaration->bare_name)));
        }
    }
}

/* This table starts and ends with a class that has rows, and its interfaces are in its middle. */
static const Linkage *link_first(void) {
    Bytes text = {0};
    put(&text, ".module early\nnamespace \"early\"\n");
    for (unsigned set = SET_COUNT; set-- > SET_COUNT / 2;) {
        put_class(&text, "early..class", set, "");
    }
    put(&text, ".module base\nnamespace \"base\"\n");
    put_interfaces(&text);
    put(&text, ".module more\nnamespace \"early\"\n");
    for (unsigned set = 0; set < SET_COUNT / 2; set++) {
        put_class(&text, "early..class", set, "");
    }
    return link_text(&home, NULL, "first.rga", vector_text(&text));
}

/* This one starts and ends with a class that has none. */
static const Linkage *link_later(const Linkage *base, const char *missing) {
    Bytes text = {0};
    put(&text, "namespace \"late\"\n");
    for (unsigned set = 0; set < SET_COUNT; set++) {
        put_class(&text, "late..class", set, missing);
    }
    put(&text, "class \"late..bare\"\n");
    return link_text(&home, base, "later.rga", vector_text(&text));
}

int main(void) {
    runtime_init(&home, SIZE_MAX / 2, 1);
    const Linkage *first = link_first();
    CHECK(first != NULL);
    for (size_t index = 0; index < COUNT_OF(declarations); index++) {
        const Declaration *each = &declarations[index];
        CHECK((link_later(first, each->name) != NULL) == each->has_default);
    }
    const Linkage *later = link_later(first, "");
    const Linkage *empty = link_text(&home, later, "empty.rga", text_of("namespace \"empty\""));
    CHECK(later != NULL && empty != NULL);

    CHECK(first->tables.count == 1 && later->tables.count == 2 && empty->tables.count == 3);
    check_table(&empty->tables.items[0], SET_COUNT + INTERFACE_COUNT);
    check_table(&empty->tables.items[1], SET_COUNT + 1);
    check_table(&empty->tables.items[2], 0);
    for (unsigned set = 0; set < SET_COUNT; set++) {
        check_class(first, "early..class", set);
        check_class(later, "early..class", set);
        check_class(later, "late..class", set);
        CHECK(find(first, NAME_CLASS, "late..class", set, "") == NULL);
    }
    runtime_destroy(&home);
    return 0;
}
