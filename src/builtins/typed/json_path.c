/* Paths, and the documents and indexes that make repeated searches take constant time. */
#include "builtins/typed/json_path.h"

#include "builtins/typed/json_scan.h"
#include "builtins/typed/parts.h"
#include "value/table.h"

enum {
    DOCUMENTS = 8,
    SHORTEST_REMEMBERED = 64,
    SHORTEST_INDEXED = 512,
    /* Each level that is indexed takes a pass over its text, so there must be few. */
    DEEPEST_INDEXED = 16,
};

typedef struct {
    VECTOR(const char *) values; /* Where each starts, and after them the closing bracket. */
    Table keys;                  /* To an index in `values`. It has the first of equal keys. */
} Index;

struct JsonDocument {
    Value json;    /* Held, which keeps its text where it is. Zero in a vacant entry. */
    Table indexes; /* From a container's address to its Index. */
    uint64_t worth;
};

/* A document is worth its length, on top of the worth of the last that was forgotten. So many
 * small ones can come and go without displacing the large one that they were taken from. */
struct JsonDocuments {
    JsonDocument entries[DOCUMENTS];
    uint64_t floor;
};

static void forget(Runtime *runtime, JsonDocument *document) {
    for (uint32_t slot = 0; slot < document->indexes.size; slot++) {
        const TableEntry *entry = &document->indexes.entries[slot];
        if (entry->key != VALUE_NONE) {
            Index *index = VALUE_POINTER(entry->value);
            VECTOR_FREE(&runtime->heap, &index->values);
            table_destroy(runtime, &index->keys);
            heap_free(&runtime->heap, index, sizeof *index);
        }
    }
    table_destroy(runtime, &document->indexes);
    value_store(runtime, &document->json, 0);
    document->worth = 0;
}

/* Null if it is not remembered. */
static JsonDocument *recall(JsonDocuments *documents, Value json) {
    for (size_t slot = 0; documents != NULL && string_is_heap(json) && slot < DOCUMENTS; slot++) {
        JsonDocument *document = &documents->entries[slot];
        if (document->json == json) {
            document->worth = documents->floor + string_of(json)->length;
            return document;
        }
    }
    return NULL;
}

static void remember(Runtime *runtime, Value json) {
    if (runtime->json_documents == NULL) {
        runtime->json_documents = heap_allocate_zeroed(&runtime->heap, sizeof(JsonDocuments));
    }
    JsonDocuments *documents = runtime->json_documents;
    JsonDocument *least = documents->entries;
    for (size_t slot = 0; slot < DOCUMENTS; slot++) {
        JsonDocument *document = &documents->entries[slot];
        if (value_is_counted(document->json) && value_object(document->json)->references == 1) {
            forget(runtime, document);
        }
        least = document->worth < least->worth ? document : least;
    }
    documents->floor = size_max(documents->floor, least->worth);
    forget(runtime, least);
    least->json = value_retain(json);
    least->worth = documents->floor + string_of(json)->length;
}

/* What a literal stands for: its own text if it has no escape, or else the scratch bytes. */
static Text decoded(Runtime *runtime, Text literal) {
    Text inside = {literal.bytes + 1, literal.length - 2};
    if (lanes_first(inside.bytes, text_end(inside), json_scan_special, NULL) == text_end(inside)) {
        return inside;
    }
    json_scan_decode(&runtime->heap, parts_begin(runtime), literal);
    return vector_text(&runtime->scratch);
}

Value json_path_string(Runtime *runtime, Value json, Text literal) {
    Text text = decoded(runtime, literal);
    return text.bytes == literal.bytes + 1 ? string_part(runtime, json, text)
                                           : string_from_text(runtime, text);
}

/* The key is a copy: a slice of the document could make it seem that a program still held that. */
static void add_key(Runtime *runtime, Index *index, Text literal) {
    Value key = string_from_text(runtime, decoded(runtime, literal));
    if (table_find(runtime, &index->keys, key) == NULL) {
        table_add(runtime, &index->keys, key, value_from_integer((int64_t)index->values.count));
    }
    value_release(runtime, key);
}

/* Null if the container is better scanned. */
static const Index *index_of(Runtime *runtime, const JsonPlace *place) {
    if (place->document == NULL || place->limit - place->at < SHORTEST_INDEXED) {
        return NULL;
    }
    Table *indexes = &place->document->indexes;
    const Value *known = table_find(runtime, indexes, VALUE_FROM_POINTER(place->at));
    if (known != NULL) {
        return VALUE_POINTER(*known);
    }
    Index *index = heap_allocate_zeroed(&runtime->heap, sizeof *index);
    JsonMembers members = json_scan_members(place->at, place->limit);
    while (json_scan_next(&members)) {
        if (members.has_keys) {
            add_key(runtime, index, members.key);
        }
        VECTOR_PUSH(&runtime->heap, &index->values, members.value);
    }
    VECTOR_PUSH(&runtime->heap, &index->values, members.at);
    table_add(runtime, indexes, VALUE_FROM_POINTER(place->at), VALUE_FROM_POINTER(index));
    return index;
}

size_t json_path_count(Runtime *runtime, const JsonPlace *place) {
    const Index *index = index_of(runtime, place);
    if (index != NULL) {
        return index->values.count - 1;
    }
    size_t count = 0;
    for (JsonMembers members = json_scan_members(place->at, place->limit);
         json_scan_next(&members);) {
        count++;
    }
    return count;
}

/* Steps */

typedef struct {
    Text name;
    bool is_bracketed;
    size_t number; /* Zero unless the name is digits. */
} Step;

static inline Lanes ends_name(Lanes bytes, const void *unused) {
    return (Lanes)(bytes == '.') | (Lanes)(bytes == '[');
}

/* Takes a step from a path that does not start with a period. False if it is malformed. */
static bool take_step(Text *path, Step *step) {
    const char *end = text_end(*path);
    step->is_bracketed = *path->bytes == '[';
    const char *start = path->bytes + step->is_bracketed;
    const char *at = start;
    for (step->number = 0; at < end && text_is_digit(*at); at++) {
        step->number = size_min(step->number, SIZE_MAX / 16) * 10 + (size_t)(*at - '0');
    }
    if (step->is_bracketed && (at == start || at == end || *at != ']')) {
        return false;
    }
    step->name =
        text_between(start, step->is_bracketed ? at : lanes_first(at, end, ends_name, NULL));
    step->number = text_end(step->name) == at ? step->number : 0;
    *path = text_between(text_end(step->name) + step->is_bracketed, end);
    return true;
}

static bool enter_by_index(Runtime *runtime, JsonPlace *place, const Index *index,
                           const Step *step) {
    size_t member = step->number - 1;
    if (*place->at == '{') {
        Value key = string_from_text(runtime, step->name);
        const Value *found = table_find(runtime, &index->keys, key);
        member = found != NULL ? (size_t)*found : SIZE_MAX;
        value_release(runtime, key);
    }
    if (member >= index->values.count - 1) {
        return false;
    }
    place->at = index->values.items[member];
    place->limit = index->values.items[member + 1];
    return true;
}

static bool enter(Runtime *runtime, JsonPlace *place, const Step *step) {
    if (*place->at == '{' ? step->is_bracketed : *place->at != '[' || step->number == 0) {
        return false;
    }
    const Index *index = index_of(runtime, place);
    if (index != NULL) {
        return enter_by_index(runtime, place, index, step);
    }
    JsonMembers members = json_scan_members(place->at, place->limit);
    for (size_t number = 1; json_scan_next(&members); number++) {
        if (members.has_keys ? text_equal(decoded(runtime, members.key), step->name)
                             : number == step->number) {
            place->at = members.value;
            return true;
        }
    }
    return false;
}

JsonVerdict json_path_find(Runtime *runtime, Value json, Text text, Text path, JsonPlace *place) {
    /* Nothing is indexed for the first question, which may be the only one. */
    place->document = recall(runtime->json_documents, json);
    if (place->document == NULL) {
        if (!json_scan_is_valid(&runtime->heap, parts_begin(runtime), text)) {
            return JSON_MALFORMED;
        }
        if (text.length >= SHORTEST_REMEMBERED && string_is_heap(json)) {
            remember(runtime, json);
        }
    }
    place->limit = text_end(text);
    place->at = json_scan_past_space(text.bytes, place->limit);
    for (size_t depth = 1; (path = scan_strip_start(path, '.')).length != 0; depth++) {
        Step step;
        if (!take_step(&path, &step)) {
            return JSON_MALFORMED;
        }
        if (!enter(runtime, place, &step)) {
            return JSON_MISSING;
        }
        place->document = depth < DEEPEST_INDEXED ? place->document : NULL;
    }
    return JSON_FOUND;
}
