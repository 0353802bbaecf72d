/* Recognising the mainframe's commands, and running those for the data stack. */
#include "vm/mainframe.h"

#include "base/scan.h"
#include "host/state.h"

enum {
    RC_BAD_NUMBER = 1,
    RC_NO_SUCH_BUFFER = 2,
    MOST_DIGITS = 18,
};

int64_t mainframe_number(Text word) {
    int64_t number = word.length > 0 && word.length <= MOST_DIGITS ? 0 : -1;
    for (size_t index = 0; index < word.length && number >= 0; index++) {
        number = text_is_digit(word.bytes[index]) ? number * 10 + (word.bytes[index] - '0') : -1;
    }
    return number;
}

static int64_t drop_buffers(Runtime *runtime, Stack *stack, Text operands) {
    Text word = scan_take_word(&operands);
    int64_t lowest = word.length > 0 ? mainframe_number(word) : (int64_t)stack->buried.count;
    if (lowest < 0 || scan_take_word(&operands).length > 0) {
        return RC_BAD_NUMBER;
    }
    if ((size_t)lowest > stack->buried.count) {
        return RC_NO_SUCH_BUFFER;
    }
    stack_drop_buffers(runtime, stack, (size_t)lowest);
    return 0;
}

bool mainframe_run(Instance *instance, Text command, int64_t *code) {
    Runtime *runtime = &instance->runtime;
    NamedQueue *queue = instance->host->queues.current;
    Stack *stack = &queue->stack;
    Text name = scan_take_word(&command);
    *code = 0;
    if (text_is_word(name, "EXECIO")) {
        *code = mainframe_execio(instance, command);
    } else if (text_is_word(name, "NEWSTACK")) {
        stack_cover(runtime, queue);
    } else if (text_is_word(name, "DELSTACK")) {
        stack_uncover(runtime, queue);
    } else if (text_is_word(name, "QSTACK")) {
        *code = (int64_t)queue->covered.count + 1;
    } else if (text_is_word(name, "MAKEBUF")) {
        *code = (int64_t)stack_make_buffer(runtime, stack);
    } else if (text_is_word(name, "DROPBUF")) {
        *code = drop_buffers(runtime, stack, command);
    } else if (text_is_word(name, "DESBUF")) {
        stack_drop_buffers(runtime, stack, 0);
    } else if (text_is_word(name, "QBUF")) {
        *code = (int64_t)stack->buried.count;
    } else if (text_is_word(name, "QELEM")) {
        *code = stack->buried.count > 0 ? (int64_t)stack->top.count : 0;
    } else {
        return false;
    }
    return true;
}
