/* Making and freeing a Runtime, and freeing objects. */
#include "value/runtime.h"

#include "value/aggregate.h"
#include "value/number.h"
#include "value/stem.h"
#include "value/string.h"

void runtime_init(Runtime *runtime, size_t memory_limit, uint64_t hash_seed) {
    memset(runtime, 0, sizeof *runtime);
    runtime->numeric.digits = NUMERIC_DEFAULT_DIGITS;
    runtime->hash_seed = hash_seed;
    heap_init(&runtime->heap, &runtime->fault, memory_limit);
}

void runtime_destroy(Runtime *runtime) {
    if (runtime->regex_cache != NULL) {
        runtime->close_regex_cache(runtime->regex_cache);
    }
    heap_destroy(&runtime->heap);
}

void value_destroy(Runtime *runtime, Object *object) {
    switch ((ObjectKind)__builtin_expect(object->kind, OBJECT_STRING)) {
    case OBJECT_STRING:
        string_destroy(runtime, (String *)object);
        break;
    case OBJECT_NUMBER:
        number_destroy(runtime, (Number *)object);
        break;
    case OBJECT_STEM:
        stem_destroy(runtime, (Stem *)object);
        break;
    case OBJECT_AGGREGATE:
        aggregate_destroy(runtime, object);
        break;
    }
}
