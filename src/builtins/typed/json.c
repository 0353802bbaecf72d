/* The namespace rxjson, in which a JSON value is its text. */
#include "builtins/typed/json_path.h"
#include "builtins/typed/json_scan.h"
#include "builtins/typed/parts.h"

#define NO_COUNT ((Value)-1)

/* It leaves the scratch bytes as they are. */
static bool is_valid(Runtime *runtime, Text text) {
    return json_scan_is_valid(&runtime->heap, &runtime->scratch, text);
}

/* By the first two arguments. `text` is the text of the first. */
static JsonVerdict find(Runtime *runtime, const Value *arguments, Text text, JsonPlace *place) {
    return json_path_find(runtime, arguments[0], text, TEXT(runtime, arguments[1]), place);
}

PRIMITIVE(rxjson, jsonvalid) {
    return is_valid(runtime, TEXT(runtime, arguments[0]));
}

static const char *type_name(char first) {
    switch (first) {
    case '{':
        return "object";
    case '[':
        return "array";
    case '"':
        return "string";
    case 't':
    case 'f':
        return "boolean";
    case 'n':
        return "null";
    default:
        return "number";
    }
}

PRIMITIVE(rxjson, jsontype) {
    JsonPlace place;
    JsonVerdict verdict = find(runtime, arguments, TEXT(runtime, arguments[0]), &place);
    const char *name = verdict == JSON_FOUND     ? type_name(*place.at)
                       : verdict == JSON_MISSING ? "missing"
                                                 : "error";
    return string_from_text(runtime, text_of(name));
}

PRIMITIVE(rxjson, jsonget) {
    JsonPlace place;
    Text text = TEXT(runtime, arguments[0]);
    if (find(runtime, arguments, text, &place) != JSON_FOUND) {
        return VALUE_EMPTY;
    }
    Text value = json_scan_value(place.at, text_end(text));
    return *place.at == '"' ? json_path_string(runtime, arguments[0], value)
                            : string_part(runtime, arguments[0], value);
}

PRIMITIVE(rxjson, jsoncount) {
    JsonPlace place;
    Text text = TEXT(runtime, arguments[0]);
    if (find(runtime, arguments, text, &place) != JSON_FOUND) {
        return NO_COUNT;
    }
    return json_path_is_container(&place) ? json_path_count(runtime, &place) : 0;
}

/* Names beyond the count are left as they were. */
PRIMITIVE(rxjson, jsonmembers) {
    JsonPlace place;
    Text text = TEXT(runtime, arguments[0]);
    if (find(runtime, arguments, text, &place) != JSON_FOUND) {
        return NO_COUNT;
    }
    Value *names = primitive_lent(arguments[2]);
    size_t count = 0;
    JsonMembers members = json_scan_members(place.at, place.limit);
    while (json_path_is_container(&place) && json_scan_next(&members)) {
        count++;
        Value *items = arrays_extend(runtime, names, SHAPE_STRINGS, count);
        Value name = members.has_keys ? json_path_string(runtime, arguments[0], members.key)
                                      : value_from_integer((int64_t)count);
        value_store(runtime, &items[count - 1], name);
    }
    return count;
}

PRIMITIVE(rxjson, jsonunquote) {
    Text text = TEXT(runtime, arguments[0]);
    const char *start = json_scan_past_space(text.bytes, text_end(text));
    if (!is_valid(runtime, text) || *start != '"') {
        return VALUE_EMPTY;
    }
    return json_path_string(runtime, arguments[0], json_scan_value(start, text_end(text)));
}

/* Building */

static void put_escape(Runtime *runtime, char byte) {
    Text escaped = text_of(JSON_ESCAPED_BYTES);
    const char *found = scan_find_byte(escaped, byte);
    if (found != NULL) {
        parts_put(runtime, (Text){(char[]){'\\', JSON_ESCAPE_LETTERS[found - escaped.bytes]}, 2});
    } else {
        parts_put(runtime, text_of(byte < 16 ? "\\u000" : "\\u001"));
        parts_put_byte(runtime, "0123456789ABCDEF"[byte % 16]);
    }
}

static void put_quoted(Runtime *runtime, Value string) {
    Text text = TEXT(runtime, string);
    const char *end = text_end(text);
    parts_put_byte(runtime, '"');
    for (const char *at = text.bytes; at < end;) {
        const char *special = lanes_first(at, end, json_scan_special, NULL);
        parts_put(runtime, text_between(at, special));
        at = special;
        if (at < end) {
            put_escape(runtime, *at++);
        }
    }
    parts_put_byte(runtime, '"');
}

/* There is a key for each value, or else `keys` is null. Gives "" if a value is not valid. */
static Value container(Runtime *runtime, const char *brackets, const Array *keys, Value values) {
    parts_begin(runtime);
    parts_put_byte(runtime, brackets[0]);
    for (size_t index = 0; index < aggregate_count(values); index++) {
        Text value = TEXT(runtime, aggregate_array(values)->items[index]);
        if (!is_valid(runtime, value)) {
            return VALUE_EMPTY;
        }
        if (index != 0) {
            parts_put_byte(runtime, ',');
        }
        if (keys != NULL) {
            put_quoted(runtime, keys->items[index]);
            parts_put_byte(runtime, ':');
        }
        parts_put(runtime, value);
    }
    parts_put_byte(runtime, brackets[1]);
    return parts_finish(runtime);
}

PRIMITIVE(rxjson, jsonquote) {
    parts_begin(runtime);
    put_quoted(runtime, arguments[0]);
    return parts_finish(runtime);
}

PRIMITIVE(rxjson, jsonarray) {
    return container(runtime, "[]", NULL, arguments[0]);
}

PRIMITIVE(rxjson, jsonobject) {
    if (aggregate_count(arguments[0]) != aggregate_count(arguments[1])) {
        return VALUE_EMPTY;
    }
    return container(runtime, "{}", aggregate_array(arguments[0]), arguments[1]);
}
