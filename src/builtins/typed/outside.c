/* Admitting text from outside the program, and telling the user of files that fail. */
#include "builtins/typed/outside.h"

Value outside_check(Runtime *runtime, Value string) {
    TextBuffer buffer;
    Text text = string_text(runtime, string, &buffer);
    size_t valid = utf8_valid_length(text);
    if (valid < text.length) {
        unsigned byte = (unsigned char)text.bytes[valid];
        value_release(runtime, string);
        signals_raise(&runtime->fault, SIGNAL_UNICODE_ERROR,
                      "the text that was read is not UTF-8: its byte %zu is '%02X'x", valid + 1,
                      byte);
    }
    return string;
}

void outside_append(Runtime *runtime, Value *array, Value string) {
    size_t count = aggregate_count(*array);
    aggregate_splice(runtime, array, SHAPE_STRINGS, count, 0, 1)->items[count] = string;
}

void outside_complain(Runtime *runtime, const char *verb, Value name, int problem) {
    const Text parts[] = {text_of("regulus: cannot "),
                          text_of(verb),
                          text_of(" \""),
                          TEXT(runtime, name),
                          text_of("\": "),
                          text_of(stream_describe(problem)),
                          text_of("\n")};
    for (size_t index = 0; index < COUNT_OF(parts); index++) {
        host_report(outside_host(runtime), parts[index]);
    }
}
