/* Reading and writing cells, writing them back, and forgetting them. */
#include "native/cells.h"

#include "vm/typed/loans.h"

static bool is_register(int32_t home) {
    return home >= HOME_OF_WINDOW;
}

bool cells_is_field(int32_t home) {
    return home >= HOME_OF_INSTANCE && !is_register(home);
}

static int32_t home_of(const Native *native, int32_t offset) {
    const Activation *activation = native->activation;
    return cells_is_field(offset)
               ? offset
               : offset + (is_register(offset) ? activation->base : -(int32_t)activation->depth);
}

Cell *cells_at(Native *native, uint32_t index) {
    State *state = &native->state;
    while (state->count <= index) {
        state->cells[state->count++] = (Cell){0};
    }
    return &state->cells[index];
}

uint32_t cells_index_of_home(Native *native, int32_t home) {
    uint32_t index = 0;
    while (index < native->home_count && native->homes[index] != home) {
        index++;
    }
    if (index == NATIVE_MOST_CELLS) {
        native->is_too_large = true;
        return 0;
    }
    native->homes[index] = home;
    native->home_count += index == native->home_count;
    return index;
}

static uint32_t index_of(Native *native, int32_t offset) {
    return cells_index_of_home(native, home_of(native, offset));
}

static Cell *cell_of(Native *native, int32_t offset) {
    return cells_at(native, index_of(native, offset));
}

static Spot spot_of(Native *native, int32_t home) {
    if (cells_is_field(home)) {
        return ir_spot(native, native->instance, home - HOME_OF_INSTANCE, AREA_INSTANCE);
    }
    return is_register(home) ? ir_spot(native, native->registers, home, AREA_STACK)
                             : ir_spot(native, native->frame, home - HOME_OF_FRAME, AREA_STACK);
}

Ir cells_address(Native *native, int32_t offset) {
    return spot_of(native, home_of(native, offset)).address;
}

/* A register that can be written through a loan has no cell. */
static bool is_lent(Native *native, int32_t offset, Spot *spot) {
    const Region *region = native->activation->region;
    if (region->routine == NULL || offset < 0 || offset >= (int32_t)region->routine->size) {
        return false;
    }
    Exposure exposure = region->exposures[(size_t)offset / sizeof(Value)];
    if (exposure != REGISTER_IS_PRIVATE) {
        *spot = (Spot){cells_address(native, offset),
                       exposure == REGISTER_LENDS_WORD ? AREA_WORD_REGISTER : AREA_VALUE_REGISTER};
    }
    return exposure != REGISTER_IS_PRIVATE;
}

/* The words of a loan that has only been passed on need not be held anywhere. Such a cell has a
 * constant of the type `echo`: the home of that word in the original, which is in memory and lasts
 * longer, and below that which word it is. */
bool cells_is_echo(const Native *native, Ir value) {
    return value != NULL && LLVMTypeOf(value) == native->echo;
}

static Ir echo_of(const Native *native, int32_t loan, int32_t field) {
    return LLVMConstInt(native->echo, (uint64_t)(loan + field) * sizeof(Lent) + (uint64_t)field,
                        false);
}

static Ir read_home(Native *native, int32_t home, LLVMTypeRef type);

/* Writing a copy back takes the original's words `from_memory`, so that they need not stay in
 * locals. */
static Ir resolve_echo(Native *native, int32_t home, Ir echo, bool from_memory) {
    uint64_t code = LLVMConstIntGetZExtValue(echo);
    int32_t source = (int32_t)(code / sizeof(Lent));
    size_t field = code % sizeof(Lent);
    if (field == offsetof(Lent, slot) && !from_memory) {
        return read_home(native, source, native->pointer);
    }
    Ir word = from_memory ? ir_load(native, spot_of(native, source))
                          : read_home(native, source, native->word);
    return field == offsetof(Lent, stamp) ? word : ir_plus(native, word, source - home);
}

/* A loan has its address as a distance from itself. */
static Ir convert(Native *native, int32_t home, Ir value, LLVMTypeRef type) {
    value = cells_is_echo(native, value) ? resolve_echo(native, home, value, false) : value;
    if (LLVMTypeOf(value) == type) {
        return value;
    }
    if (LLVMTypeOf(value) == native->pointer) {
        value = ir_subtract(native, ir_from_pointer(native, value),
                            ir_from_pointer(native, spot_of(native, home).address));
    }
    if (type == native->pointer) {
        return ir_index(native, spot_of(native, home).address,
                        LLVMBuildBitCast(native->builder, value, native->word, ""));
    }
    return LLVMBuildBitCast(native->builder, value, type, "");
}

Ir cells_read_at(Native *native, uint32_t index, LLVMTypeRef type) {
    Cell *cell = cells_at(native, index);
    int32_t home = native->homes[index];
    if (cell->value == NULL) {
        Ir loaded =
            ir_load_as(native, spot_of(native, home), type == native->real ? type : native->word);
        cell->value = convert(native, home, loaded, type);
    }
    return convert(native, home, cell->value, type);
}

static Ir read_home(Native *native, int32_t home, LLVMTypeRef type) {
    return cells_read_at(native, cells_index_of_home(native, home), type);
}

void cells_write_back(Native *native, uint32_t index) {
    int32_t home = native->homes[index];
    Ir value = native->state.cells[index].value;
    value = cells_is_echo(native, value) ? resolve_echo(native, home, value, true) : value;
    LLVMTypeRef type = LLVMTypeOf(value) == native->real ? native->real : native->word;
    ir_store(native, spot_of(native, home), convert(native, home, value, type));
    native->state.cells[index].is_dirty = false;
}

Ir cells_read_as(Native *native, int32_t offset, LLVMTypeRef type) {
    Spot spot;
    return is_lent(native, offset, &spot) ? ir_load_as(native, spot, type)
                                          : cells_read_at(native, index_of(native, offset), type);
}

Ir cells_read_number(Native *native, int32_t offset) {
    Ir held = cell_of(native, offset)->value;
    return held != NULL && LLVMTypeOf(held) == native->real ? held : cells_read(native, offset);
}

unsigned cells_facts(Native *native, int32_t offset) {
    return cell_of(native, offset)->facts;
}

void cells_defer(Native *native, int32_t offset, Ir value, unsigned facts) {
    Cell *cell = cell_of(native, offset);
    *cell = (Cell){value, (uint8_t)facts, cell->is_dirty || cell->value != value};
}

void cells_write(Native *native, int32_t offset, Ir value, unsigned facts) {
    Spot spot;
    if (is_lent(native, offset, &spot)) {
        ir_store(native, spot, value);
        return;
    }
    cells_defer(native, offset, value, facts);
    if (!native->is_typed && is_register(offset) && native->activation->base == 0 &&
        cell_of(native, offset)->is_dirty) {
        cells_write_back(native, index_of(native, offset));
    }
}

void cells_copy_loan(Native *native, int32_t to, int32_t from) {
    bool is_own = home_of(native, from) < (int32_t)native->task.region->routine->parameters_end;
    for (int32_t field = 0; field < (int32_t)sizeof(Lent); field += sizeof(Value)) {
        Ir value = cell_of(native, from + field)->value;
        if (is_own) {
            value = echo_of(native, home_of(native, from), field);
        } else if (field == 0 && value != NULL && LLVMIsAConstantInt(value) &&
                   !cells_is_echo(native, value)) {
            value = ir_plus(native, value, from - to);
        } else if (!cells_is_echo(native, value)) {
            value =
                cells_read_as(native, from + field, field == 0 ? native->pointer : native->word);
            value = field == offsetof(Lent, path) ? ir_plus(native, value, from - to) : value;
        }
        cells_write(native, to + field, value, 0);
    }
}

int32_t cells_loan_root(Native *native, int32_t offset, bool *is_parameter) {
    int32_t home = home_of(native, offset);
    Ir slot = cell_of(native, offset)->value;
    *is_parameter =
        home < (int32_t)native->task.region->routine->parameters_end || cells_is_echo(native, slot);
    if (slot == NULL || !LLVMIsAConstantInt(slot)) {
        return *is_parameter ? home : -1;
    }
    int64_t word = LLVMConstIntGetSExtValue(slot);
    return *is_parameter ? (int32_t)(word / (int64_t)sizeof(Lent)) : home + (int32_t)word;
}

void cells_assume(Native *native, int32_t offset, Ir value, unsigned facts) {
    *cell_of(native, offset) = (Cell){value, (uint8_t)facts};
}

void cells_fix(Native *native, int32_t offset, Value word) {
    cell_of(native, offset)->value = ir_word(native, word);
}

void cells_learn(Native *native, int32_t offset, unsigned facts) {
    if (!is_lent(native, offset, &(Spot){0})) {
        cell_of(native, offset)->facts |= facts;
    }
}

/* Liveness */

Words cells_dead_at(const Native *native, const Op *op) {
    const Region *region = native->activation->region;
    return region->routine != NULL ? liveness_dead_at(&region->liveness, op) : 0;
}

bool cells_is_dead(const Native *native, int32_t home, Words dead) {
    const Activation *owner = native->activation;
    for (; owner->caller != NULL && home < owner->base - TYPED_HEADER_SIZE; owner = owner->caller) {
        dead = owner->caller->dead;
    }
    size_t word = (size_t)(home - owner->base) / sizeof(Value);
    return home >= owner->base && word < LIVENESS_MOST_WORDS && (dead >> word & 1);
}

void cells_drop_dead(Native *native, Words dead) {
    for (uint32_t index = 0; index < native->state.count; index++) {
        if (cells_is_dead(native, native->homes[index], dead)) {
            native->state.cells[index] = (Cell){0};
        }
    }
}

void cells_flush(Native *native, Words dead) {
    for (uint32_t index = 0; index < native->state.count; index++) {
        if (native->state.cells[index].is_dirty &&
            !cells_is_dead(native, native->homes[index], dead)) {
            cells_write_back(native, index);
        }
    }
}

void cells_flush_from(Native *native, int32_t offset) {
    for (uint32_t index = 0; index < native->state.count; index++) {
        int32_t home = native->homes[index];
        if (native->state.cells[index].is_dirty &&
            (cells_is_field(home) || home >= home_of(native, offset))) {
            cells_write_back(native, index);
        }
    }
}

/* A loan is copied whole, which its first word says. A word that differs between paths has been
 * computed, and then its fellows are too. */
static bool is_whole_echo(Native *native, int32_t home) {
    uint64_t first = 0;
    for (int32_t field = 0; field < (int32_t)sizeof(Lent); field += sizeof(Value)) {
        Ir value = cells_at(native, cells_index_of_home(native, home + field))->value;
        first =
            field == 0 && cells_is_echo(native, value) ? LLVMConstIntGetZExtValue(value) : first;
        if (value != echo_of(native, (int32_t)(first / sizeof(Lent)), field)) {
            return false;
        }
    }
    return true;
}

size_t cells_list_constants(Native *native, ExitWord *words) {
    size_t count = 0;
    for (uint32_t index = 0; index < native->state.count; index++) {
        Cell *cell = &native->state.cells[index];
        int32_t home = native->homes[index];
        if (!cell->is_dirty || !LLVMIsAConstantInt(cell->value) || cells_is_field(home)) {
            continue;
        }
        uint64_t word = LLVMConstIntGetZExtValue(cell->value);
        if (!cells_is_echo(native, cell->value)) {
            words[count++] = (ExitWord){home, -1, word};
            cell->is_dirty = false;
        } else if (word % sizeof(Lent) == 0 && is_whole_echo(native, home)) {
            words[count++] = (ExitWord){home, (int32_t)(word / sizeof(Lent))};
            for (int32_t field = 0; field < (int32_t)sizeof(Lent); field += sizeof(Value)) {
                cells_at(native, cells_index_of_home(native, home + field))->is_dirty = false;
            }
        }
    }
    return count;
}

void cells_settle(Native *native, Words dead) {
    cells_drop_dead(native, dead);
    for (uint32_t index = 0; index < native->state.count; index++) {
        const Cell *cell = &native->state.cells[index];
        if (cell->is_dirty && !LLVMIsConstant(cell->value) &&
            !cells_is_field(native->homes[index])) {
            cells_write_back(native, index);
        }
    }
}

/* Forgetting */

/* What is still dirty is dead. */
void cells_forget_all(Native *native) {
    native->state.count = 0;
}

void cells_forget_values(Native *native) {
    for (Cell *cell = native->state.cells; cell < native->state.cells + native->state.count;
         cell++) {
        if (cell->is_dirty) {
            *cell = (Cell){0};
        } else if (cell->value != NULL && !LLVMIsConstant(cell->value)) {
            cell->value = NULL;
        }
    }
}

void cells_forget_fuel(Native *native) {
    if (native->is_metered) {
        cells_assume(native, CELL_OF(runtime.fuel.balance), NULL, 0);
        cells_assume(native, CELL_OF(runtime.fuel.blocks), NULL, 0);
    }
}

void cells_drop_from(Native *native, int32_t offset) {
    for (uint32_t index = 0; index < native->state.count; index++) {
        if (native->homes[index] >= home_of(native, offset)) {
            native->state.cells[index] = (Cell){0};
        }
    }
}

void cells_drop_frames(Native *native) {
    for (uint32_t index = 0; index < native->state.count; index++) {
        if (native->homes[index] < home_of(native, HOME_OF_FRAME)) {
            native->state.cells[index] = (Cell){0};
        }
    }
}

/* States */

State cells_save(Native *native) {
    State state = native->state;
    state.cells = native_allocate(native, state.count * sizeof(Cell));
    memcpy(state.cells, native->state.cells, state.count * sizeof(Cell));
    return state;
}

void cells_restore(Native *native, State state) {
    state.cells = memcpy(native->state.cells, state.cells, state.count * sizeof(Cell));
    native->state = state;
}
