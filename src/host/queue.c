/* The ring behind PUSH, QUEUE and PULL. */
#include "host/queue.h"

enum {
    SMALLEST_RING = 8
};

static NOINLINE void grow(Heap *heap, Queue *queue) {
    size_t capacity = size_max(2 * queue->capacity, SMALLEST_RING);
    Value *lines = heap_allocate(heap, capacity * sizeof(Value));
    for (size_t index = 0; index < queue->count; index++) {
        lines[index] = queue_peek(queue, index);
    }
    heap_free(heap, queue->lines, queue->capacity * sizeof(Value));
    *queue = (Queue){.lines = lines, .capacity = capacity, .count = queue->count};
}

void queue_add_first(Runtime *runtime, Queue *queue, Value line) {
    if (UNLIKELY(queue->count == queue->capacity)) {
        grow(&runtime->heap, queue);
    }
    queue->first = (queue->first - 1) & (queue->capacity - 1);
    queue->lines[queue->first] = value_retain(line);
    queue->count++;
}

void queue_add_last(Runtime *runtime, Queue *queue, Value line) {
    if (UNLIKELY(queue->count == queue->capacity)) {
        grow(&runtime->heap, queue);
    }
    queue->lines[(queue->first + queue->count) & (queue->capacity - 1)] = value_retain(line);
    queue->count++;
}

Value queue_take(Queue *queue) {
    Value line = queue->lines[queue->first];
    queue->first = (queue->first + 1) & (queue->capacity - 1);
    queue->count--;
    return line;
}

void queue_destroy(Runtime *runtime, Queue *queue) {
    while (queue->count > 0) {
        value_release(runtime, queue_take(queue));
    }
    heap_free(&runtime->heap, queue->lines, queue->capacity * sizeof(Value));
    *queue = (Queue){0};
}
