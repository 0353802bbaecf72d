/* Buffers, stacks and named queues. */
#include "host/stack.h"

#include "value/string.h"

/* Buffers */

static void drop_top_buffer(Runtime *runtime, Stack *stack) {
    queue_destroy(runtime, &stack->top);
    if (stack->buried.count > 0) {
        stack->top = stack->buried.items[--stack->buried.count];
        stack->buried_lines -= stack->top.count;
    }
}

Queue *stack_front(Runtime *runtime, Stack *stack) {
    while (UNLIKELY(stack->top.count == 0)) {
        drop_top_buffer(runtime, stack);
    }
    return &stack->top;
}

size_t stack_make_buffer(Runtime *runtime, Stack *stack) {
    VECTOR_PUSH(&runtime->heap, &stack->buried, stack->top);
    stack->buried_lines += stack->top.count;
    stack->top = (Queue){0};
    return stack->buried.count;
}

void stack_drop_buffers(Runtime *runtime, Stack *stack, size_t lowest) {
    for (size_t above = stack->buried.count + 1; above > lowest; above--) {
        drop_top_buffer(runtime, stack);
    }
}

/* Stacks */

void stack_cover(Runtime *runtime, NamedQueue *queue) {
    VECTOR_PUSH(&runtime->heap, &queue->covered, queue->stack);
    queue->stack = (Stack){0};
}

void stack_uncover(Runtime *runtime, NamedQueue *queue) {
    stack_drop_buffers(runtime, &queue->stack, 0);
    VECTOR_FREE(&runtime->heap, &queue->stack.buried);
    if (queue->covered.count > 0) {
        queue->stack = queue->covered.items[--queue->covered.count];
    }
}

/* Queues */

void stack_init_queues(Runtime *runtime, Queues *queues) {
    *queues = (Queues){.current = &queues->session};
    queues->session.name = string_from_text(runtime, text_of("SESSION"));
}

NamedQueue *stack_find_queue(Runtime *runtime, Queues *queues, Value name) {
    Value key = string_upper(runtime, name);
    bool is_session = key == queues->session.name;
    Value place = table_get(runtime, &queues->places, key);
    value_release(runtime, key);
    if (is_session) {
        return &queues->session;
    }
    return place != VALUE_NONE ? queues->others.items[value_integer(place)] : NULL;
}

static void set_place(Runtime *runtime, Queues *queues, const NamedQueue *queue, Value place) {
    Value *entry = table_find(runtime, &queues->places, queue->name);
    if (entry != NULL) {
        *entry = place;
    } else {
        table_add(runtime, &queues->places, queue->name, place);
    }
}

NamedQueue *stack_enter_queue(Runtime *runtime, Queues *queues, Value name) {
    NamedQueue *queue = stack_find_queue(runtime, queues, name);
    if (queue == NULL) {
        VECTOR_RESERVE(&runtime->heap, &queues->others, 1);
        queue = heap_allocate_zeroed(&runtime->heap, sizeof *queue);
        queue->name = string_upper(runtime, name);
        set_place(runtime, queues, queue, value_from_integer((int64_t)queues->others.count));
        VECTOR_PUSH(&runtime->heap, &queues->others, queue);
    }
    return queue;
}

void stack_delete_queue(Runtime *runtime, Queues *queues, NamedQueue *queue) {
    Value place = table_get(runtime, &queues->places, queue->name);
    NamedQueue *last = queues->others.items[--queues->others.count];
    queues->others.items[value_integer(place)] = last;
    set_place(runtime, queues, last, place);
    set_place(runtime, queues, queue, VALUE_NONE);
    for (size_t stacks = queue->covered.count + 1; stacks > 0; stacks--) {
        stack_uncover(runtime, queue);
    }
    VECTOR_FREE(&runtime->heap, &queue->covered);
    value_release(runtime, queue->name);
    heap_free(&runtime->heap, queue, sizeof *queue);
    queues->current = &queues->session;
}
