/* The data stack, in its three layers: queues with names, each a pile of stacks (NEWSTACK), each a
 * pile of buffers (MAKEBUF). Lines are added to the top buffer of the top stack, and taken from any
 * buffer of that stack. */
#pragma once

#include "host/queue.h"
#include "value/table.h"

typedef struct {
    Queue top;
    VECTOR(Queue) buried; /* Buffer zero first, so their count is the top buffer's number. */
    size_t buried_lines;
} Stack;

static inline size_t stack_count_lines(const Stack *stack) {
    return stack->top.count + stack->buried_lines;
}

static inline const Queue *stack_buffer(const Stack *stack, size_t number) {
    return number < stack->buried.count ? &stack->buried.items[number] : &stack->top;
}

/* The buffer with the next line, which there must be. Empty buffers above it are dropped. */
Queue *stack_front(Runtime *runtime, Stack *stack);

/* Returns the new buffer's number. */
size_t stack_make_buffer(Runtime *runtime, Stack *stack);

/* Drops the buffers from that number up. Buffer zero is only emptied. */
void stack_drop_buffers(Runtime *runtime, Stack *stack, size_t lowest);

typedef struct {
    Stack stack;
    VECTOR(Stack) covered;
    Value name; /* In upper case. */
} NamedQueue;

void stack_cover(Runtime *runtime, NamedQueue *queue);

/* Drops the top stack, or empties it if it is the only one. */
void stack_uncover(Runtime *runtime, NamedQueue *queue);

typedef struct {
    NamedQueue *current;
    NamedQueue session;
    VECTOR(NamedQueue *) others;
    Table places; /* Of the others, by name. */
    int64_t names_invented;
} Queues;

void stack_init_queues(Runtime *runtime, Queues *queues);

/* Names are in any letter case. This gives null if there is no such queue, */
NamedQueue *stack_find_queue(Runtime *runtime, Queues *queues, Value name);

/* and this makes one. */
NamedQueue *stack_enter_queue(Runtime *runtime, Queues *queues, Value name);

/* Any but the session queue, which becomes current. */
void stack_delete_queue(Runtime *runtime, Queues *queues, NamedQueue *queue);
