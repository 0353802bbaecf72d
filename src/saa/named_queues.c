/* The queue functions. Each makes its queue the current one for a moment. */
#include "saa/rxstring.h"
#include "saa/thread.h"

#include <stdio.h>

typedef struct {
    rgl_instance *instance;
    char *previous;
    size_t previous_length;
} Choice;

static ULONG code_of(rgl_status status, ULONG if_unset) {
    switch (status) {
    case RGL_OK:
        return RXQUEUE_OK;
    case RGL_UNSET:
        return if_unset;
    case RGL_BAD_NAME:
        return RXQUEUE_BADQNAME;
    default:
        return RXQUEUE_MEMFAIL;
    }
}

/* Whatever this returns, choose_previous() must follow. */
static ULONG choose(Choice *choice, const char *name, bool creates) {
    Thread *thread = thread_current();
    *choice = (Choice){0};
    if (name == NULL || *name == '\0') {
        return RXQUEUE_BADQNAME;
    }
    if (thread != NULL && thread->run != thread_caller()) {
        return RXQUEUE_ACCESS;
    }
    choice->instance = thread != NULL ? thread_queues(thread) : NULL;
    if (choice->instance != NULL) {
        rgl_string previous = rgl_queue_name(choice->instance);
        choice->previous = previous.bytes != NULL ? rxstring_copy(previous) : NULL;
        choice->previous_length = previous.length;
    }
    return choice->previous == NULL
               ? RXQUEUE_MEMFAIL
               : code_of(rgl_choose_queue(choice->instance, rgl_text(name), creates),
                         RXQUEUE_NOTREG);
}

static ULONG choose_previous(Choice *choice, ULONG code) {
    if (choice->previous != NULL) {
        rgl_choose_queue(choice->instance, (rgl_string){choice->previous, choice->previous_length},
                         false);
        free(choice->previous);
    }
    return code;
}

ULONG RexxQueryQueue(PSZ name, ULONG *count) {
    Choice choice;
    ULONG code = choose(&choice, name, false);
    if (code == RXQUEUE_OK && count != NULL) {
        *count = rgl_queued(choice.instance);
    }
    return choose_previous(&choice, code);
}

ULONG RexxCreateQueue(PSZ name, ULONG size, PSZ wanted, ULONG *was_taken) {
    static atomic_ulong invented_count;
    char invented[sizeof "S18446744073709551615"];
    char *chosen = wanted;
    bool is_taken = wanted != NULL && RexxQueryQueue(wanted, NULL) == RXQUEUE_OK;
    for (bool is_free = wanted != NULL && !is_taken; !is_free; chosen = invented) {
        (void)snprintf(invented, sizeof invented, "S%lu", atomic_fetch_add(&invented_count, 1) + 1);
        is_free = RexxQueryQueue(invented, NULL) != RXQUEUE_OK;
    }
    size_t length = strlen(chosen);
    if (name == NULL || size <= length) {
        return RXQUEUE_STORAGE;
    }
    Choice choice;
    ULONG code = choose(&choice, chosen, true);
    for (size_t index = 0; code == RXQUEUE_OK && index <= length; index++) {
        name[index] = rxstring_upper(chosen[index]);
    }
    if (was_taken != NULL) {
        *was_taken = is_taken;
    }
    return choose_previous(&choice, code);
}

ULONG RexxDeleteQueue(PSZ name) {
    Choice choice;
    ULONG code = choose(&choice, name, false);
    if (code == RXQUEUE_OK) {
        code = code_of(rgl_delete_queue(choice.instance), RXQUEUE_NOTREG);
    }
    return choose_previous(&choice, code);
}

ULONG RexxAddQueue(PSZ name, PRXSTRING line, ULONG order) {
    if (order != RXQUEUE_FIFO && order != RXQUEUE_LIFO) {
        return RXQUEUE_PRIORITY;
    }
    rgl_string text = line != NULL && line->strptr != NULL ? rxstring_view(*line) : rgl_text("");
    Choice choice;
    ULONG code = choose(&choice, name, false);
    if (code == RXQUEUE_OK) {
        code = code_of((order == RXQUEUE_LIFO ? rgl_push : rgl_queue)(choice.instance, text),
                       RXQUEUE_NOTREG);
    }
    return choose_previous(&choice, code);
}

/* No other thread could add a line, so there is nothing to wait for. */
ULONG RexxPullQueue(PSZ name, PRXSTRING line, PDATETIME time, ULONG wait) {
    if (wait != RXQUEUE_WAIT && wait != RXQUEUE_NOWAIT) {
        return RXQUEUE_BADWAITFLAG;
    }
    if (line == NULL) {
        return RXQUEUE_MEMFAIL;
    }
    Choice choice;
    rgl_string text = {0};
    ULONG code = choose(&choice, name, false);
    if (code == RXQUEUE_OK) {
        code = code_of(rgl_pull(choice.instance, &text), RXQUEUE_EMPTY);
    }
    if (code == RXQUEUE_OK && !rxstring_deliver(line, text)) {
        rgl_push(choice.instance, text); /* Into the room that it has just left. */
        code = RXQUEUE_MEMFAIL;
    }
    if (time != NULL) {
        time->valid = false;
    }
    return choose_previous(&choice, code);
}
