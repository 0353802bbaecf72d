/* The OPTIONS instruction. */
#include "vm/options.h"

#include "base/scan.h"
#include "vm/overrides.h"

static const struct {
    char word[25];
    char opposite[25];
    Option option;
} meanings[] = {
    {"STDOUT_FOR_STDERR", "NOSTDOUT_FOR_STDERR", OPTION_REPORTS_ON_OUTPUT},
    {"NOFAST_LINES_BIF_DEFAULT", "FAST_LINES_BIF_DEFAULT", OPTION_LINES_COUNTS},
    {"LINEOUTTRUNC", "NOLINEOUTTRUNC", OPTION_LINEOUT_TRUNCATES},
};

static unsigned with_word(unsigned options, Text word) {
    for (size_t index = 0; index < COUNT_OF(meanings); index++) {
        if (text_is_word(word, meanings[index].word)) {
            return options | meanings[index].option;
        }
        if (text_is_word(word, meanings[index].opposite)) {
            return options & ~(unsigned)meanings[index].option;
        }
    }
    return options;
}

void options_instruction(Instance *instance, Value words) {
    unsigned options = instance->settings.modes.options;
    TextBuffer buffer;
    Text rest = string_text(&instance->runtime, words, &buffer);
    for (Text word = scan_take_word(&rest); word.length > 0; word = scan_take_word(&rest)) {
        options = with_word(options, word);
    }
    if (options != instance->settings.modes.options) {
        settings_change(instance)->modes.options = (uint8_t)options;
    }
}

void options_report(Instance *instance, Text text) {
    if (overrides_exist(instance) && overrides_report(instance, text)) {
        return;
    }
    if (options_have(instance, OPTION_REPORTS_ON_OUTPUT)) {
        host_report_on_output(instance->host, text);
    } else {
        host_report(instance->host, text);
    }
}
