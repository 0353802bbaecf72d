/* Walking a stem's array, its table and its stems of stems. */
#include "value/elements.h"

/* Adding keys to a growing table in the order of their hashes would crowd one end of it, and take
 * quadratic time. Any odd stride visits every entry. */
#define STRIDE UINT32_C(0x9E3779B1)

typedef struct {
    ElementVisitor *visit;
    void *context;
    size_t count;                  /* Of parts. */
    size_t order[STEM_MOST_PARTS]; /* Which of them each level of stems is keyed by. */
    Value parts[STEM_MOST_PARTS];
} Tour;

static void visit_level(Tour *tour, const Stem *stem, size_t depth);

static void visit_entry(Tour *tour, Value key, Value value, size_t depth) {
    if (value == VALUE_NONE) {
        return;
    }
    tour->parts[tour->order[depth]] = key;
    if (depth + 1 < tour->count) {
        visit_level(tour, stem_of_value(value), depth + 1);
    } else {
        tour->visit(tour->context, tour->parts, tour->count, value);
    }
}

static void visit_level(Tour *tour, const Stem *stem, size_t depth) {
    for (size_t index = 0; index < stem->length; index++) {
        visit_entry(tour, index, stem->array[index], depth);
    }
    for (size_t index = 0; index < stem->table.size; index++) {
        const TableEntry *entry = table_entry(&stem->table, index * STRIDE);
        visit_entry(tour, entry->key, entry->value, depth);
    }
}

static void visit_shape(Tour *tour, Value nested, size_t shape) {
    if (nested == VALUE_NONE) {
        return;
    }
    tour->count = 0;
    for (size_t is_number = 0; is_number < 2; is_number++) {
        for (size_t part = 0; shape >> part > 1; part++) {
            if ((shape >> part & 1) == is_number) {
                tour->order[tour->count++] = part;
            }
        }
    }
    visit_level(tour, stem_of_value(nested), 0);
}

void elements_visit(Runtime *runtime, const Stem *stem, ElementVisitor *visit, void *context) {
    Tour tour = {visit, context, 1};
    visit_level(&tour, stem, 0);
    visit_shape(&tour, stem->grid, STEM_GRID_SHAPE);
    for (size_t shape = 0; stem->shapes != VALUE_NONE && shape < STEM_SHAPE_COUNT; shape++) {
        visit_shape(&tour, stem_get(runtime, stem_of_value(stem->shapes), shape), shape);
    }
}
