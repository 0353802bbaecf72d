/* An Outline is what a typed module declares, with its names resolved. Like the rest of an image it
 * is read-only once it has been admitted. */
#pragma once

#include "admit/image.h"
#include "admit/typed/snapshots.h"
#include "module/bundle.h"
#include "module/types.h"
#include "value/aggregate.h"

typedef struct Linkage Linkage;
typedef struct Outline Outline;

enum {
    /* A class's number and an attribute's index share 32 bits. */
    OUTLINE_ATTRIBUTE_BITS = 12,
    OUTLINE_MOST_ATTRIBUTES = 1 << OUTLINE_ATTRIBUTE_BITS,
    OUTLINE_MOST_CLASSES = (1 << (32 - OUTLINE_ATTRIBUTE_BITS)) - 1,
    OUTLINE_MOST_REGISTERS = 1 << 20,
    OUTLINE_MOST_CAPTURED = 255, /* Each call copies them, for no more fuel. */
    OUTLINE_LOAN_SIZE = 3 * sizeof(Value),
};

typedef struct Type {
    TypeKind kind;
    const struct Type *inner; /* Of an array, a reference or a shared variable. */
    const Class *class;       /* Null for .object, and for a class that is not linked. */
    int64_t low, high;
    RecordLayout layout; /* What a shared variable of this type points to. */
} Type;

typedef struct {
    const Type *type;
    uint32_t index; /* Among a record's fields, or the instance's globals. */
} Variable;

/* One row of a method table. */
typedef struct {
    const Routine *declaration; /* In an interface. */
    const Routine *target;
    const Op *entry; /* These are the target's, so that a call need not look at that. */
    size_t reach;
} Method;

/* What an object points to. It heads its class's rows, so that they are one load nearer. */
struct Heading {
    RecordLayout layout;
    const Class *class;
    const Class *first_interface;
    uint32_t number; /* The class's, or zero in an object that is not initialised. */
};

_Static_assert(sizeof(Heading) == sizeof(Method), "a heading takes the place of a row");

struct Class {
    RecordLayout layout;
    const Heading *heading;
    uint32_t number; /* From one, in order of linking. */
    uint32_t method_count;
    const Method *methods; /* For each of its interfaces in turn, all of that one's methods. */
    Value name;
    uint32_t position;
    bool is_interface;
    const Class *real; /* Itself, except in the twin that its uninitialised objects have. */
    Value prototype;   /* Immortal objects: a new one, and one that is not initialised. */
    Value blank;
    Table attributes; /* From a bare name to a Variable. */
    Table members;    /* From a bare name to a Routine. */
    VECTOR(const Routine *) routines;
    VECTOR(const Class *) interfaces;
};

typedef struct {
    const Type *type;
    int32_t offset;
    RegisterKind kind;
    bool is_temporary;
} Register;

/* A frame has the raw and lent parameters, the counted parameters, the other counted registers, and
 * then the rest. So the first two depend on the signature alone, and what is counted is together.
 * The registers that a closure captures count as its last parameters. */
struct Routine {
    RecordLayout captures; /* What a procedure value points to. Its fields are shared variables. */
    const Routine *signature; /* Of a closure or a signature: the first that was linked like it. */
    const Op *entry;
    uint32_t reach; /* The bytes that its frame and the arguments of its calls can take. */
    uint32_t size;  /* Of its frame. */
    uint32_t counted_start, parameters_end, counted_end;
    uint32_t cleared_end; /* The registers above this have no value until they are written. */
    uint32_t named_start, named_end; /* The words of its renamed regions: see snapshots.h. */
    uint32_t header, body, end;      /* The positions of ROUTINE, of its code, and past that. */
    uint32_t register_count, parameter_count;
    Register *registers;
    const Type *result;
    RoutineKind kind;
    uint32_t context;
    uint32_t ordinal; /* Among the routines of its owner. */
    const Class *owner;
    const Variable *gets; /* The attribute that it returns, if it is a method that does no more. */
    Value bare_name;      /* Of a method. */
    /* The one procedure value of a closure that captures nothing: an immortal Record. */
    struct {
        Object object;
        const RecordLayout *layout;
    } constant;
    const Outline *outline;
    Scope *scope; /* Of a gate. */
};

/* How to go on after a handler, if an instruction has raised a signal. Those that were translated
 * together, such as a call and its LENDs, are tried again or skipped together. */
typedef struct {
    uint32_t first, last;
    int32_t vacant; /* A register that has no value unless the instruction writes it, or -1. */
} Recovery;

struct Outline {
    Image *image;
    const Linkage *linkage;
    const Member *member;
    uint32_t number;    /* From one, in order of linking. */
    bool is_library;    /* It is built in, so errors in it are shown at its caller. */
    const Type **types; /* By string, for those that are used as types. */
    Routine *routines;  /* In order of position. */
    uint32_t routine_count;
    VECTOR(Class *) classes;
    Table routine_names, class_names, global_names, gate_names;
    Recovery *recoveries; /* By position. */
    Snapshots snapshots;  /* For every renamed instruction, as it was before it began. */
    Snapshots arrivals;   /* For those at labels, as a jump finds the stack. */
};

static inline const Heading *outline_heading(const Record *record) {
    return (const Heading *)record->layout;
}

static inline const Routine *outline_closure(const Record *procedure) {
    return (const Routine *)procedure->layout;
}

static inline Value outline_constant(const Routine *closure) {
    return VALUE_TAGGED(VALUE_TAG_IMMORTAL, (uintptr_t)&closure->constant >> 3);
}

/* A procedure value is zero, counted or immortal, so one bit tells. */
static inline bool outline_is_constant(Value procedure) {
    return (procedure & VALUE_TAGGED(VALUE_TAG_IMMORTAL & ~VALUE_TAG_COUNTED, 0)) != 0;
}

/* The same as outline_closure() for such a value, without a load. */
static inline const Routine *outline_closure_of_constant(Value constant) {
    return (const Routine *)((const char *)value_object(constant) - offsetof(Routine, constant));
}

static inline const Type *outline_shared_type(const Record *variable) {
    return (const Type *)((const char *)variable->layout - offsetof(Type, layout));
}

/* How many of its parameters a call supplies. */
static inline uint32_t outline_argument_count(const Routine *routine) {
    return routine->parameter_count - routine->captures.field_count;
}

/* The end of the registers that it can count on its caller to clear. The call of a procedure value
 * clears none: it would learn late where they are, and later loads would wait for that store. */
static inline uint32_t outline_cleared_on_entry(const Routine *routine) {
    bool is_called_by_name = routine->kind < ROUTINE_CLOSURE;
    return routine->parameters_end + (is_called_by_name ? TYPED_CLEARED_SIZE : 0);
}

static inline bool outline_has_code(const Routine *routine) {
    return routine->kind != ROUTINE_ABSTRACT && routine->kind != ROUTINE_SIGNATURE;
}

static inline bool outline_is_counted(const Type *type) {
    return type->kind > TYPE_BOOLEAN && type->kind != TYPE_VOID;
}

/* Whether a value is copied on write. */
static inline bool outline_is_aggregate(const Type *type) {
    return type->kind >= TYPE_BINARY && type->kind != TYPE_VOID;
}

static inline Type outline_type_around(TypeKind kind, const Type *inner) {
    return (Type){kind, inner, .layout = {1, !outline_is_counted(inner)}};
}

static inline Value outline_starting_value(const Type *type) {
    return type->kind == TYPE_STRING ? VALUE_EMPTY : 0;
}

Shape outline_shape(const Type *array);

/* Whether a place of one type can stand for a place of the other. */
bool outline_are_alike(const Type *one, const Type *other);

static inline bool outline_are_passed_alike(const Register *one, const Register *other) {
    return one->kind == other->kind && outline_are_alike(one->type, other->type);
}

/* The letter that tells its kind apart, so that alike types have the same letters. */
char outline_letter_of_kind(TypeKind kind);

/* TYPE_VOID if it is no kind's. */
TypeKind outline_kind_of_letter(char letter);

/* The type that a primitive's signature means by this letter. */
const Type *outline_type_of_letter(char letter);

/* The two passes over a module. All classes must be declared before any module has its second. */
void outline_declare_classes(Runtime *home, Linkage *linkage, Outline *outline);
void outline_declare_members(Runtime *home, Linkage *linkage, Outline *outline);

/* What the module means by one of its strings, or null. */
const Routine *outline_routine(Runtime *runtime, const Outline *outline, uint32_t name);
const Class *outline_class(Runtime *runtime, const Outline *outline, uint32_t name);
const Variable *outline_global(Runtime *runtime, const Outline *outline, uint32_t name);

/* The routine that has the instruction at `position`, or null. */
const Routine *outline_routine_at(const Outline *outline, uint32_t position);

/* Raises error 3.1 for the instruction at `position`. */
noreturn void outline_refuse(Runtime *home, const Outline *outline, size_t position,
                             const char *problem);

/* A place is followed one of these at a time. */
typedef struct {
    enum {
        STEP_REGISTER,
        STEP_LENT,
        STEP_GLOBAL,
        STEP_ELEMENT,
        STEP_FIELD,
        STEP_FOLLOW,
    } kind;
    const Type *holder; /* What it is a step from. */
    const Type *type;   /* What it leads to. Null if there is no such step. */
    uint32_t index;     /* A register's offset, a global's or field's index, or an index's use. */
} Step;

Step outline_root(Runtime *runtime, const Routine *routine, uint32_t use);
Step outline_step(Runtime *runtime, const Routine *routine, const Type *holder, uint32_t use);

/* The number that a constant spells, as a register holds it. False if it spells none. */
bool outline_number(Text spelling, TypeKind kind, Value *word);
