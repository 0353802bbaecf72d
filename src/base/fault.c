/* Recording an error, unwinding, and expanding its message. */
#include "base/fault.h"

void fault_describe(Fault *fault, ErrorCode code, const Text inserts[FAULT_MAX_INSERTS]) {
    fault->code = code;
    fault->source_offset = FAULT_NO_OFFSET;
    fault->advice = NULL;
    size_t count = 0;
    for (; count < FAULT_MAX_INSERTS && inserts[count].bytes != NULL; count++) {
        FaultInsert *insert = &fault->inserts[count];
        memmove(insert->bytes, inserts[count].bytes,
                size_min(inserts[count].length, FAULT_INSERT_LIMIT));
        insert->length = inserts[count].length;
    }
    fault->insert_count = count;
}

noreturn void fault_unwind(Fault *fault, Unwind reason) {
    siglongjmp(*fault->handler, (int)reason);
}

noreturn void fault_raise_with(Fault *fault, ErrorCode code,
                               const Text inserts[FAULT_MAX_INSERTS]) {
    fault_describe(fault, code, inserts);
    fault_unwind(fault, UNWIND_ERROR);
}

noreturn void fault_raise(Fault *fault, ErrorCode code) {
    FAULT_RAISE(fault, code, {NULL, 0});
}

Unwind fault_protect(Fault *fault, void (*body)(void *context), void *context) {
    sigjmp_buf handler;
    sigjmp_buf *outer = fault->handler;
    fault->handler = &handler;
    Unwind reason = (Unwind)sigsetjmp(handler, 0);
    if (reason == UNWIND_NONE) {
        body(context);
    }
    fault->handler = outer;
    return reason;
}

Text fault_insert(const Fault *fault, size_t index) {
    if (index >= fault->insert_count) {
        return text_of("");
    }
    const FaultInsert *insert = &fault->inserts[index];
    return (Text){insert->bytes, size_min(insert->length, FAULT_INSERT_LIMIT)};
}

Text fault_message(const Fault *fault, Text builtin, char buffer[FAULT_MESSAGE_LIMIT]) {
    const char *pattern =
        ERROR_MINOR(fault->code) == ERROR_OWN_WORDS ? "<message>" : error_text(fault->code);
    char *to = buffer;
    for (size_t index = 0;;) {
        const char *opening = strchrnul(pattern, '<');
        to = text_copy(to, text_between(pattern, opening));
        if (*opening == '\0') {
            return text_between(buffer, to);
        }
        pattern = strchr(opening, '>') + 1;
        if (text_is(text_between(opening, pattern), "<bif>")) {
            to = text_copy(to, builtin);
            continue;
        }
        to = text_copy(to, fault_insert(fault, index));
        if (index < fault->insert_count && fault->inserts[index].length > FAULT_INSERT_LIMIT) {
            to = text_copy(to, text_of("..."));
        }
        index++;
    }
}
