/* The primitives that see the machine. */
#include "builtins/typed/primitive.h"

#include "module/context.h"
#include "module/disassembler.h"
#include "value/charges.h"
#include "value/concat.h"
#include "value/unicode.h"
#include "vm/library.h"
#include "vm/overrides.h"
#include "vm/typed/objects.h"
#include "vm/typed/traps.h"
#include "vm/walk.h"

PRIMITIVE(vm, say) {
    Instance *instance = instance_of(runtime);
    if (overrides_exist(instance)) {
        overrides_say(instance, arguments[0]);
    } else {
        host_say(instance->host, arguments[0]);
    }
    return 0;
}

PRIMITIVE(vm, context) {
    const Instance *instance = instance_of(runtime);
    Walk walk = walk_start(instance);
    uint32_t context = 0;
    uint32_t wanted = context_inherited(UINT32_MAX << CONTEXT_FUZZ_SHIFT);
    for (bool has_frame = true; wanted != 0; has_frame = walk_outward(&walk)) {
        uint32_t own = has_frame && walk.typed != NULL
                           ? linkage_routine_at(instance->typed.linkage, walk.pc)->context
                           : CONTEXT_DEFAULT;
        context |= own & wanted & ~context_inherited(own);
        wanted &= context_inherited(own);
    }
    return context;
}

/* Objects */

PRIMITIVE(vm, type_of) {
    const Class *class = objects_class(arguments[0]);
    return class != NULL ? concat_two(runtime, value_from_byte('.'), class->name, false)
                         : string_from_text(runtime, text_of(".object"));
}

PRIMITIVE(vm, is_initialized) {
    const Class *class = objects_class(arguments[0]);
    return class != NULL && class == class->real;
}

PRIMITIVE(vm, reject_cast) {
    const Class *class = objects_class(arguments[0]);
    TextBuffer buffers[2];
    Text found = class != NULL ? string_text(runtime, class->name, &buffers[0]) : text_of("object");
    Text wanted = string_text(runtime, arguments[1], &buffers[1]);
    signals_raise(&runtime->fault, SIGNAL_CONVERSION_ERROR, "expected %.*s, found .%.*s",
                  SIGNALS_QUOTED(wanted), SIGNALS_QUOTED(found));
}

/* Gates */

/* Borrowed. VALUE_NONE if it was omitted. */
static Value gate_argument(Runtime *runtime, Value number) {
    const Frame *frame = instance_of(runtime)->frame;
    return number - 1 < frame->argument_count ? frame->values[number - 1] : VALUE_NONE;
}

static Value checked_argument(Runtime *runtime, Value number) {
    Value value = gate_argument(runtime, number);
    if (value == VALUE_NONE) {
        return VALUE_EMPTY;
    }
    if (!unicode_is_ascii(runtime, value)) {
        unicode_check(runtime, TEXT(runtime, value));
    }
    return value;
}

PRIMITIVE(vm, arguments) {
    size_t count = instance_of(runtime)->frame->argument_count;
    for (size_t index = 0; index < count; index++) {
        checked_argument(runtime, index + 1);
    }
    Value array = aggregate_make_array(runtime, SHAPE_STRINGS, count);
    for (size_t index = 0; index < count; index++) {
        Value value = gate_argument(runtime, index + 1);
        aggregate_array(array)->items[index] =
            value != VALUE_NONE ? value_retain(value) : VALUE_EMPTY;
    }
    return array;
}

PRIMITIVE(vm, argument) {
    return value_retain(checked_argument(runtime, arguments[0]));
}

PRIMITIVE(vm, has_argument) {
    return gate_argument(runtime, arguments[0]) != VALUE_NONE;
}

PRIMITIVE(vm, argument_count) {
    return instance_of(runtime)->frame->argument_count;
}

/* Signals */

static const char *name_of_code(Value code) {
    return code < SIGNAL_LIMIT ? signals_name((Signal)code) : "";
}

PRIMITIVE(vm, raise) {
    bool is_known = name_of_code(arguments[0])[0] != '\0';
    traps_raise(instance_of(runtime), is_known ? (Signal)arguments[0] : SIGNAL_INVALID_SIGNAL_CODE,
                arguments[1]);
}

PRIMITIVE(vm, signal_name) {
    return string_from_text(runtime, text_of(name_of_code(arguments[0])));
}

PRIMITIVE(vm, signal_code) {
    return signals_find(TEXT(runtime, arguments[0]));
}

PRIMITIVE(vm, caught_code) {
    return instance_of(runtime)->typed.caught.signal;
}

PRIMITIVE(vm, caught_message) {
    const Caught *caught = &instance_of(runtime)->typed.caught;
    return caught->signal != SIGNAL_NONE ? value_retain(caught->message) : VALUE_EMPTY;
}

PRIMITIVE(vm, caught_module) {
    return instance_of(runtime)->typed.caught.module;
}

PRIMITIVE(vm, caught_position) {
    return instance_of(runtime)->typed.caught.position;
}

/* Modules and positions */

static Place caller_place(Runtime *runtime) {
    Walk walk = walk_start(instance_of(runtime));
    if (stack_header(walk.typed)->site != NULL) {
        walk_outward(&walk);
    }
    return walk_place(&walk);
}

PRIMITIVE(vm, caller_module) {
    return caller_place(runtime).image->outline->number;
}

PRIMITIVE(vm, caller_position) {
    return late_position(caller_place(runtime));
}

PRIMITIVE(vm, call_depth) {
    Value depth = 0;
    for (Walk walk = walk_start(instance_of(runtime)); walk_outward(&walk);) {
        depth++;
    }
    fuel_owe(&runtime->fuel, FUEL_SIZED, (depth + 1) * CHARGES_PER_ELEMENT);
    return depth;
}

static const Image *numbered_image(Runtime *runtime, Value number) {
    const Linkage *linkage = instance_of(runtime)->typed.linkage;
    return number - 1 < linkage->outlines.count ? linkage->outlines.items[number - 1]->image : NULL;
}

/* Null unless the arguments are a module and one of its positions. */
static const Module *module_with(Runtime *runtime, const Value *arguments) {
    const Image *image = numbered_image(runtime, arguments[0]);
    return image != NULL && arguments[1] < image->module.code.count ? &image->module : NULL;
}

static const Instruction *clause_with(Runtime *runtime, const Value *arguments) {
    const Module *module = module_with(runtime, arguments);
    return module != NULL ? module_clause(module, arguments[1]) : NULL;
}

PRIMITIVE(vm, module_count) {
    return instance_of(runtime)->typed.linkage->outlines.count;
}

PRIMITIVE(vm, module_file) {
    const Image *image = numbered_image(runtime, arguments[0]);
    return image != NULL ? image->name : VALUE_EMPTY;
}

PRIMITIVE(vm, position_line) {
    const Instruction *clause = clause_with(runtime, arguments);
    return clause != NULL ? clause->a : 0;
}

PRIMITIVE(vm, position_column) {
    const Instruction *clause = clause_with(runtime, arguments);
    return clause != NULL ? module_column(module_with(runtime, arguments), clause->offset) : 0;
}

PRIMITIVE(vm, position_clause) {
    const Instruction *clause = clause_with(runtime, arguments);
    if (clause == NULL) {
        return VALUE_EMPTY;
    }
    const char *source = vector_text(&module_with(runtime, arguments)->source).bytes;
    return string_from_text(runtime, text_between(source + clause->offset, source + clause->b));
}

PRIMITIVE(vm, position_routine) {
    const Module *module = module_with(runtime, arguments);
    const Routine *routine =
        module != NULL ? outline_routine_at(numbered_image(runtime, arguments[0])->outline,
                                            (uint32_t)arguments[1])
                       : NULL;
    return routine != NULL ? routine->outline->image->strings[module->code.items[routine->header].a]
                           : VALUE_EMPTY;
}

PRIMITIVE(vm, position_instruction) {
    const Module *module = module_with(runtime, arguments);
    runtime->scratch.count = 0;
    if (module != NULL) {
        disassembler_instruction(&runtime->heap, module, arguments[1], &runtime->scratch);
    }
    return string_from_text(runtime, vector_text(&runtime->scratch));
}

PRIMITIVE(rxfnsb, loadmodule) {
    Instance *instance = instance_of(runtime);
    if (!library_has(instance, arguments[0])) {
        grants_require(runtime, GRANT_FILES);
        return 0;
    }
    const Image *image = library_load(instance, arguments[0]);
    return image->outline != NULL ? image->outline->number : 0;
}
