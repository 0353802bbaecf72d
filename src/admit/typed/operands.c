/* What the operands of typed instructions mean: their types, constants and places. */
#include "admit/typed/outline.h"

#include "value/floating.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>

Shape outline_shape(const Type *array) {
    switch (array->inner->kind) {
    case TYPE_INT:
    case TYPE_FLOAT:
        return SHAPE_WORDS;
    case TYPE_BOOLEAN:
        return SHAPE_BYTES;
    case TYPE_STRING:
        return SHAPE_STRINGS;
    default:
        return SHAPE_VALUES;
    }
}

bool outline_are_alike(const Type *one, const Type *other) {
    while (one->kind == other->kind && one->inner != NULL) {
        one = one->inner;
        other = other->inner;
    }
    return one->kind == other->kind;
}

static const char letters[] = "ifbsd&^pyo[v"; /* By TypeKind. */

char outline_letter_of_kind(TypeKind kind) {
    return letters[kind];
}

TypeKind outline_kind_of_letter(char letter) {
    const char *found = memchr(letters, letter, TYPE_VOID);
    return found != NULL ? (TypeKind)(found - letters) : TYPE_VOID;
}

const Type *outline_type_of_letter(char letter) {
#define ARRAY_OF(kind) [kind] = { TYPE_ARRAY, &simple[kind], NULL, 1, TYPES_UNBOUNDED }
    static const Type simple[] = {
        {TYPE_INT},     {TYPE_FLOAT},     {TYPE_BOOLEAN}, {TYPE_STRING},
        {TYPE_DECIMAL}, {TYPE_REFERENCE}, {TYPE_SHARED},  {TYPE_PROCEDURE},
        {TYPE_BINARY},  {TYPE_OBJECT},    {TYPE_ARRAY},   {TYPE_VOID},
    };
    static const Type arrays[] = {
        ARRAY_OF(TYPE_INT),    ARRAY_OF(TYPE_FLOAT),   ARRAY_OF(TYPE_BOOLEAN),
        ARRAY_OF(TYPE_STRING), ARRAY_OF(TYPE_DECIMAL), ARRAY_OF(TYPE_BINARY),
        ARRAY_OF(TYPE_OBJECT),
    };
#undef ARRAY_OF
    TypeKind kind = outline_kind_of_letter(text_lower(letter));
    return letter == text_lower(letter) ? &simple[kind] : &arrays[kind];
}

/* A host may have chosen a locale with a decimal comma. Asking for "C" allocates nothing. */
static double read_float(const char *spelling, char **end) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    double number = strtod_l(spelling, end, plain);
    freelocale(plain);
    return number;
}

static bool read_long_float(Text spelling, Value *word) {
    Numeral numeral;
    double number = 0;
    bool is_valid = floating_scan(spelling, &numeral) && floating_of_numeral(&numeral, &number);
    *word = aggregate_word(number);
    return is_valid;
}

bool outline_number(Text spelling, TypeKind kind, Value *word) {
    char copy[64];
    if (spelling.length == 0 || spelling.length >= sizeof copy) {
        return kind == TYPE_FLOAT && read_long_float(spelling, word);
    }
    *text_copy(copy, spelling) = '\0';
    char *end;
    errno = 0;
    *word = kind == TYPE_FLOAT ? aggregate_word(read_float(copy, &end))
                               : (Value)strtoll(copy, &end, 10);
    return end == copy + spelling.length &&
           (kind == TYPE_FLOAT || (errno == 0 && (kind == TYPE_INT || *word <= 1)));
}

Step outline_root(Runtime *runtime, const Routine *routine, uint32_t use) {
    if (USE_KIND(use) == USE_CONSTANT) {
        const Variable *global = outline_global(runtime, routine->outline, USE_INDEX(use));
        return global != NULL ? (Step){STEP_GLOBAL, NULL, global->type, global->index} : (Step){0};
    }
    if (USE_INDEX(use) >= routine->register_count) {
        return (Step){0};
    }
    const Register *root = &routine->registers[USE_INDEX(use)];
    return (Step){root->kind == REGISTER_LENT ? STEP_LENT : STEP_REGISTER, NULL, root->type,
                  (uint32_t)root->offset};
}

Step outline_step(Runtime *runtime, const Routine *routine, const Type *holder, uint32_t use) {
    if (holder->kind == TYPE_ARRAY) {
        return (Step){STEP_ELEMENT, holder, holder->inner, use};
    }
    if (USE_KIND(use) != USE_CONSTANT) {
        return (Step){0};
    }
    Value name = routine->outline->image->strings[USE_INDEX(use)];
    if (types_can_follow(holder->kind) && name == value_from_byte('*')) {
        return (Step){STEP_FOLLOW, holder, holder->inner};
    }
    const Value *found =
        holder->class != NULL ? table_find(runtime, &holder->class->attributes, name) : NULL;
    const Variable *attribute = found != NULL ? VALUE_POINTER(*found) : NULL;
    return attribute != NULL ? (Step){STEP_FIELD, holder, attribute->type, attribute->index}
                             : (Step){0};
}
