/* The slow halves of the argument checks. */
#include "builtins/argument.h"

#include "value/number.h"

void argument_reject(Runtime *runtime, ErrorCode code, const Value *arguments, size_t index) {
    FAULT_RAISE(&runtime->fault, code, TEXT_OF_INTEGER((int64_t)index + 1),
                TEXT(runtime, arguments[index]));
}

int64_t argument_convert_whole(Runtime *runtime, const Value *arguments, size_t index,
                               int64_t least) {
    int64_t whole = 0;
    if (!number_to_whole(runtime, arguments[index], true, &whole)) {
        argument_reject(runtime, ERROR(40, 12), arguments, index);
    }
    if (whole < least) {
        argument_reject(runtime, least == 0 ? ERROR(40, 13) : ERROR(40, 14), arguments, index);
    }
    return whole;
}

char argument_convert_option(Runtime *runtime, const Value *arguments, size_t index,
                             const char *letters) {
    Text text = TEXT(runtime, arguments[index]);
    if (text.length == 0) {
        argument_reject(runtime, ERROR(40, 21), arguments, index);
    }
    char option = text_upper(text.bytes[0]);
    for (const char *letter = letters; *letter != '\0'; letter++) {
        if (*letter == option) {
            return option;
        }
    }
    FAULT_RAISE(&runtime->fault, ERROR(40, 28), TEXT_OF_INTEGER((int64_t)index + 1),
                text_of(letters), text);
}
