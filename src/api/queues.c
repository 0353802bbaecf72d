/* The host's view of an instance's named queues, and handing them from one instance to another. */
#include "api/handle.h"
#include "host/state.h"
#include "value/string.h"

typedef struct {
    Instance *core;
    rgl_instance *instance;
    rgl_string name;
    bool creates;
    bool is_found;
    Value held; /* Released afterwards, whatever happens. */
} Naming;

static void copy_name(void *context) {
    Naming *naming = context;
    naming->name = handle_copy(&naming->core->runtime, &naming->instance->fetched,
                               naming->core->host->queues.current->name);
}

rgl_string rgl_queue_name(rgl_instance *instance) {
    Naming naming = {instance->core, instance};
    if (value_is_short(instance->core->host->queues.current->name) &&
        instance->fetched.capacity > VALUE_SHORT_LIMIT) {
        copy_name(&naming);
    } else {
        handle_attempt(instance, copy_name, &naming);
    }
    return naming.name;
}

static void choose(void *context) {
    Naming *naming = context;
    Runtime *runtime = &naming->core->runtime;
    Queues *queues = &naming->core->host->queues;
    naming->held = string_from_text(runtime, handle_text(naming->name));
    NamedQueue *queue =
        (naming->creates ? stack_enter_queue : stack_find_queue)(runtime, queues, naming->held);
    naming->is_found = queue != NULL;
    queues->current = queue != NULL ? queue : queues->current;
}

rgl_status rgl_choose_queue(rgl_instance *instance, rgl_string name, bool creates) {
    Naming naming = {instance->core, instance, name, creates};
    rgl_status status = handle_attempt(instance, choose, &naming);
    value_release(&instance->core->runtime, naming.held);
    return status == RGL_OK && !naming.is_found ? RGL_UNSET : status;
}

static void delete_current(void *context) {
    Instance *core = context;
    stack_delete_queue(&core->runtime, &core->host->queues, core->host->queues.current);
}

rgl_status rgl_delete_queue(rgl_instance *instance) {
    const Queues *queues = &instance->core->host->queues;
    return queues->current == &queues->session
               ? RGL_BAD_NAME
               : handle_attempt(instance, delete_current, instance->core);
}

/* Moving. Each heap owns its values, so every line is copied. Nothing is taken from the giver until
 * the taker has it all. */

typedef struct {
    rgl_instance *taker;
    Runtime *from;
    Runtime *to;
    Queues *given;
    Queues *taken;
    Value held;
} Move;

static void empty(Runtime *runtime, Queues *queues) {
    while (queues->others.count > 0) {
        stack_delete_queue(runtime, queues, VECTOR_LAST(&queues->others));
    }
    for (size_t stacks = queues->session.covered.count + 1; stacks > 0; stacks--) {
        stack_uncover(runtime, &queues->session);
    }
}

/* Borrowed until the next. */
static Value copy_value(Move *move, Value value) {
    value_store(move->to, &move->held, string_from_text(move->to, TEXT(move->from, value)));
    return move->held;
}

static void copy_stack(Move *move, const Stack *stack, Stack *copy) {
    for (size_t number = 0; number <= stack->buried.count; number++) {
        const Queue *buffer = stack_buffer(stack, number);
        if (number > 0) {
            stack_make_buffer(move->to, copy);
        }
        for (size_t index = 0; index < buffer->count; index++) {
            queue_add_last(move->to, &copy->top, copy_value(move, queue_peek(buffer, index)));
        }
    }
}

static void copy_queue(Move *move, const NamedQueue *queue, NamedQueue *copy) {
    for (size_t index = 0; index < queue->covered.count; index++) {
        copy_stack(move, &queue->covered.items[index], &copy->stack);
        stack_cover(move->to, copy);
    }
    copy_stack(move, &queue->stack, &copy->stack);
    if (queue == move->given->current) {
        move->taken->current = copy;
    }
}

static void copy_queues(void *context) {
    Move *move = context;
    empty(move->to, move->taken);
    copy_queue(move, &move->given->session, &move->taken->session);
    for (size_t index = 0; index < move->given->others.count; index++) {
        const NamedQueue *queue = move->given->others.items[index];
        copy_queue(move, queue,
                   stack_enter_queue(move->to, move->taken, copy_value(move, queue->name)));
    }
    move->taken->names_invented = move->given->names_invented;
    empty(move->from, move->given);
}

/* Spelling a number allocates in the giver's heap, so either instance may unwind. */
static void move_within_giver(void *context) {
    Move *move = context;
    if (handle_attempt(move->taker, copy_queues, move) != RGL_OK) {
        heap_exhausted(&move->from->heap);
    }
}

static bool is_untouched(const Queues *queues) {
    const NamedQueue *session = &queues->session;
    return queues->others.count == 0 && session->covered.count == 0 &&
           session->stack.buried.count == 0 && session->stack.top.count == 0;
}

rgl_status rgl_move_queues(rgl_instance *from, rgl_instance *to) {
    Move move = {to, &from->core->runtime, &to->core->runtime, &from->core->host->queues,
                 &to->core->host->queues};
    if (from == to || (is_untouched(move.given) && is_untouched(move.taken))) {
        return RGL_OK;
    }
    rgl_status status = handle_attempt(from, move_within_giver, &move);
    value_release(move.to, move.held);
    return status;
}
