/* A queue of lines, which can be added to at either end: a ring that doubles. All zeros is an empty
 * queue. Lines are borrowed when added and handed over when taken. */
#pragma once

#include "value/runtime.h"

typedef struct {
    Value *lines;
    size_t capacity; /* Zero or a power of two. */
    size_t first;
    size_t count;
} Queue;

/* Borrowed: the line that is `index` places from the front. */
static inline Value queue_peek(const Queue *queue, size_t index) {
    return queue->lines[(queue->first + index) & (queue->capacity - 1)];
}

void queue_add_first(Runtime *runtime, Queue *queue, Value line);
void queue_add_last(Runtime *runtime, Queue *queue, Value line);

/* The queue must not be empty. */
Value queue_take(Queue *queue);

/* Leaves it empty. */
void queue_destroy(Runtime *runtime, Queue *queue);
