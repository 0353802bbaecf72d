/* An option is the start of a word, or a number. Question marks before it are ignored. */
#include "base/trace_mode.h"

#include "base/scan.h"

#include <strings.h>

static const struct {
    char word[14];
    uint8_t shortest;
    char mode[5];
} options[] = {
    {"NORMAL", 0, "N"},   {"ALL", 1, "A"},           {"COMMANDS", 1, "C"}, {"ERRORS", 1, "E"},
    {"FAILURES", 1, "F"}, {"INTERMEDIATES", 1, "I"}, {"LABELS", 1, "L"},   {"OFF", 1, "OFF"},
    {"RESULTS", 1, "R"},  {"REXX", 4, "REXX"},       {"ASM", 2, "ASM"},    {"LLM", 2, "LLM"},
    {"JSON", 4, "LLM"},   {"METADATA", 4, "LLM"},
};

static const char *mode_of_number(Text number) {
    bool is_signed = number.bytes[0] == '+' || number.bytes[0] == '-';
    Text digits = text_between(number.bytes + is_signed, text_end(number));
    for (size_t index = 0; index < digits.length; index++) {
        if (!text_is_digit(digits.bytes[index])) {
            return "";
        }
    }
    return digits.length == 0 ? "" : scan_strip_start(digits, '0').length == 0 ? "OFF" : "N";
}

const char *trace_mode_of(Text option) {
    option = scan_strip_start(scan_strip_end(scan_strip_start(option, ' '), ' '), '?');
    for (size_t index = 0; index < COUNT_OF(options); index++) {
        const char *word = options[index].word;
        if (option.length >= options[index].shortest && option.length <= strlen(word) &&
            strncasecmp(option.bytes, word, option.length) == 0) {
            return options[index].mode;
        }
    }
    return mode_of_number(option);
}
