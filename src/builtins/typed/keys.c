/* The index of a stem, a map or a set: a chain, then a hash table from keys to its slots, and then
 * a tree if the keys are kept sorted. Keys match as == does, and are themselves in an array.
 *
 * The table is open-addressed, seeded and at most half full. Only the chain gives an order, so no
 * result depends on the seed. */
#include "builtins/typed/arrays.h"
#include "builtins/typed/tree.h"
#include "value/charges.h"
#include "value/compare.h"
#include "value/table.h"

typedef struct {
    Little hash;
    Little slot; /* Zero in a vacant bucket. */
} Bucket;

enum {
    BUCKETS_PER_SLOT = 2,
    HASHED_EXTRA = BUCKETS_PER_SLOT * sizeof(Bucket),
    SORTED_EXTRA = HASHED_EXTRA + sizeof(Branch),
};

static size_t bucket_count(const Chain *chain) {
    return (size_t)little(chain->capacity) * BUCKETS_PER_SLOT;
}

static Bucket *buckets_of(Chain *chain) {
    return (Bucket *)(chain->links + little(chain->capacity));
}

static Bucket *bucket_at(Chain *chain, size_t index) {
    return &buckets_of(chain)[index & (bucket_count(chain) - 1)];
}

static bool is_sorted(Value index) {
    return chain_of(index, SORTED_EXTRA) != NULL;
}

static Tree tree_of(Chain *chain) {
    return (Tree){chain, (Branch *)(buckets_of(chain) + bucket_count(chain))};
}

static uint32_t hash_of(Runtime *runtime, Value key) {
    charges_owe_value(runtime, key, RATE_SCAN);
    return value_is_object(key) ? string_hash(runtime, key) : table_hash_inline(runtime, key);
}

/* The bucket that has the key, or null. */
ALWAYS_INLINE Bucket *find(Runtime *runtime, Value keys, Value index, Value key, uint32_t hash) {
    Chain *chain = chain_of(index, HASHED_EXTRA);
    for (size_t step = 0; chain != NULL && step < bucket_count(chain); step++) {
        Bucket *bucket = bucket_at(chain, hash + step);
        if (little(bucket->slot) == 0) {
            break;
        }
        if (little(bucket->hash) == hash &&
            compare_strict_equal(runtime, key,
                                 arrays_item(keys, little(bucket->slot), VALUE_NONE))) {
            return bucket;
        }
    }
    return NULL;
}

static void occupy(Chain *chain, Bucket added) {
    size_t step = 0;
    while (step < bucket_count(chain) &&
           little(bucket_at(chain, little(added.hash) + step)->slot) != 0) {
        step++;
    }
    *bucket_at(chain, little(added.hash) + step) = added;
}

/* Later buckets move back into the hole if their searches pass it, so removal leaves no trace. */
static void vacate(Chain *chain, size_t hole) {
    size_t end = hole + bucket_count(chain);
    for (size_t at = hole + 1; at < end && little(bucket_at(chain, at)->slot) != 0; at++) {
        Bucket bucket = *bucket_at(chain, at);
        if (((at - little(bucket.hash)) & (bucket_count(chain) - 1)) >= at - hole) {
            *bucket_at(chain, hole) = bucket;
            hole = at;
        }
    }
    bucket_at(chain, hole)->slot = little_of(0);
}

NOINLINE static void grow(Runtime *runtime, Value *index) {
    Chain *old = chain_of(*index, HASHED_EXTRA);
    bool has_tree = is_sorted(*index);
    Value grown = chain_grown(runtime, old, has_tree ? SORTED_EXTRA : HASHED_EXTRA);
    Chain *chain = chain_own(runtime, &grown);
    for (size_t at = 0; old != NULL && at < bucket_count(old); at++) {
        if (little(bucket_at(old, at)->slot) != 0) {
            occupy(chain, *bucket_at(old, at));
        }
    }
    if (old != NULL && has_tree) {
        memcpy(tree_of(chain).branches, tree_of(old).branches,
               little(old->capacity) * sizeof(Branch));
    }
    value_store(runtime, index, grown);
}

/* All that can fail is done before anything is linked. */
NOINLINE static Slot add(Runtime *runtime, Value *keys, Value *index, Value key, uint32_t hash) {
    if (chain_is_full(chain_of(*index, HASHED_EXTRA))) {
        grow(runtime, index);
    }
    Chain *chain = chain_own(runtime, index);
    Value *items = arrays_extend(runtime, keys, SHAPE_STRINGS, chain_spare(chain));
    Slot slot = is_sorted(*index) ? tree_insert(runtime, tree_of(chain), *keys, key)
                                  : chain_insert(chain, little(chain->links[0].previous));
    occupy(chain, (Bucket){little_of(hash), little_of(slot)});
    value_store(runtime, &items[slot - 1], value_retain(key));
    return slot;
}

PRIMITIVE(vm, keys_sorted) {
    return chain_grown(runtime, NULL, SORTED_EXTRA);
}

PRIMITIVE(vm, keys_find) {
    Value key = arguments[2];
    const Bucket *bucket = find(runtime, arguments[0], arguments[1], key, hash_of(runtime, key));
    return bucket != NULL ? little(bucket->slot) : 0;
}

PRIMITIVE(vm, keys_add) {
    Value *keys = primitive_lent(arguments[0]);
    Value *index = primitive_lent(arguments[1]);
    Value key = arguments[2];
    uint32_t hash = hash_of(runtime, key);
    const Bucket *bucket = find(runtime, *keys, *index, key, hash);
    return bucket != NULL ? little(bucket->slot) : -(Value)add(runtime, keys, index, key, hash);
}

PRIMITIVE(vm, keys_remove) {
    Value *keys = primitive_lent(arguments[0]);
    Value *index = primitive_lent(arguments[1]);
    Value key = arguments[2];
    const Bucket *bucket = find(runtime, *keys, *index, key, hash_of(runtime, key));
    if (bucket == NULL) {
        return 0;
    }
    Slot slot = little(bucket->slot);
    size_t hole = bucket - buckets_of(chain_of(*index, HASHED_EXTRA));
    Chain *chain = chain_own(runtime, index);
    value_store(runtime, &arrays_own(runtime, keys)[slot - 1], VALUE_EMPTY);
    vacate(chain, hole);
    if (is_sorted(*index)) {
        tree_remove(tree_of(chain), slot);
    }
    chain_remove(chain, slot);
    return slot;
}
