/* Regina's functions for the data stack: its buffers, and queues with names. */
#include "builtins/argument.h"
#include "host/state.h"
#include "vm/instance.h"

static Stack *stack_of(Runtime *runtime) {
    return state_stack(instance_of(runtime)->host);
}

Value builtin_queued(Runtime *runtime, const Value *arguments, size_t count) {
    return value_from_integer((int64_t)stack_count_lines(stack_of(runtime)));
}

/* Buffers */

Value builtin_makebuf(Runtime *runtime, const Value *arguments, size_t count) {
    return value_from_integer((int64_t)stack_make_buffer(runtime, stack_of(runtime)));
}

/* A negative number counts buffers from the top. */
Value builtin_dropbuf(Runtime *runtime, const Value *arguments, size_t count) {
    enum {
        NO_SUCH_BUFFER = -2
    };
    Stack *stack = stack_of(runtime);
    int64_t top = (int64_t)stack->buried.count;
    int64_t lowest = argument_whole(runtime, arguments, 0, top);
    if (lowest > top) {
        return value_from_integer(NO_SUCH_BUFFER);
    }
    lowest += lowest < 0 ? top + 1 : 0;
    stack_drop_buffers(runtime, stack, lowest > 0 ? (size_t)lowest : 0);
    return value_from_integer((int64_t)stack->buried.count);
}

Value builtin_desbuf(Runtime *runtime, const Value *arguments, size_t count) {
    stack_drop_buffers(runtime, stack_of(runtime), 0);
    return value_from_integer(0);
}

static void report_line(Runtime *runtime, const char *before, Value value, const char *after) {
    const Text parts[] = {text_of(before), TEXT(runtime, value), text_of(after), text_of("\n")};
    runtime->scratch.count = 0;
    for (size_t index = 0; index < COUNT_OF(parts); index++) {
        vector_append_text(&runtime->heap, &runtime->scratch, parts[index]);
    }
    host_report(instance_of(runtime)->host, vector_text(&runtime->scratch));
}

Value builtin_buftype(Runtime *runtime, const Value *arguments, size_t count) {
    const NamedQueue *queue = instance_of(runtime)->host->queues.current;
    const Stack *stack = &queue->stack;
    report_line(runtime, "==> Name: ", queue->name, "");
    report_line(runtime, "==> Lines: ", value_from_integer((int64_t)stack_count_lines(stack)), "");
    for (size_t number = stack->buried.count + 1; number-- > 0;) {
        const Queue *buffer = stack_buffer(stack, number);
        report_line(runtime, "==> Buffer: ", value_from_integer((int64_t)number), "");
        for (size_t index = 0; index < buffer->count; index++) {
            runtime_poll(runtime);
            report_line(runtime, "\"", queue_peek(buffer, index), "\"");
        }
    }
    report_line(runtime, "==> End of Stack", VALUE_EMPTY, "");
    return VALUE_EMPTY;
}

/* RXQUEUE */

/* If the name is missing or taken, the queue gets another. */
static Value create_queue(Runtime *runtime, Queues *queues, Value wanted) {
    Value name = value_retain(wanted);
    while (name == VALUE_NONE || name == VALUE_EMPTY ||
           stack_find_queue(runtime, queues, name) != NULL) {
        TextBuffer buffer = {"S"};
        const char *end = text_put_integer(buffer.bytes + 1, ++queues->names_invented);
        value_store(runtime, &name, string_from_text(runtime, text_between(buffer.bytes, end)));
    }
    const NamedQueue *queue = stack_enter_queue(runtime, queues, name);
    value_release(runtime, name);
    return value_retain(queue->name);
}

static Value delete_queue(Runtime *runtime, Queues *queues, Value name) {
    enum {
        BAD_NAME = 5,
        NO_SUCH_QUEUE = 9,
    };
    NamedQueue *queue = stack_find_queue(runtime, queues, name);
    if (queue == NULL || queue == &queues->session) {
        return value_from_integer(queue == NULL ? NO_SUCH_QUEUE : BAD_NAME);
    }
    stack_delete_queue(runtime, queues, queue);
    return value_from_integer(0);
}

Value builtin_rxqueue(Runtime *runtime, const Value *arguments, size_t count) {
    Queues *queues = &instance_of(runtime)->host->queues;
    char option = argument_option(runtime, arguments, 0, "CDGS", 'G');
    if (option == 'G' && argument_given(arguments, 1)) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 4), TEXT_OF_INTEGER(1));
    }
    if ((option == 'D' || option == 'S') && !argument_given(arguments, 1)) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 5), TEXT_OF_INTEGER(2));
    }
    if (option == 'C' || option == 'D') {
        return (option == 'C' ? create_queue : delete_queue)(runtime, queues, arguments[1]);
    }
    const NamedQueue *previous = queues->current;
    if (option == 'S') {
        queues->current = stack_enter_queue(runtime, queues, arguments[1]);
    }
    return value_retain(previous->name);
}
