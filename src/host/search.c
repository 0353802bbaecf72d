/* In each folder the name is tried as written, in lower case and in upper case, with each of the
 * usual extensions and then with none. */
#include "host/search.h"

#include "value/string.h"

#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

static const char *const extensions[] = {".rexx",  ".rex", ".rx",  ".cmd", ".exec",
                                         ".crexx", ".crx", ".rgb", ""};
static const char *const path_variables[] = {"REGULUS_PATH", "REGINA_MACROS"};

static char as_written(char byte) {
    return byte;
}

typedef char Case(char byte);

static char *put_cased(char *to, Text text, Case *change) {
    for (size_t index = 0; index < text.length; index++) {
        *to++ = change(text.bytes[index]);
    }
    *to = '\0';
    return to;
}

static bool search_folder(Text folder, Text name, char path[PATH_MAX]) {
    static Case *const cases[][2] = {
        {as_written, text_lower},
        {text_lower, text_lower},
        {text_upper, text_lower},
        {text_upper, text_upper},
    };
    char candidate[PATH_MAX];
    if (folder.length + name.length + sizeof "/.crexx" > sizeof candidate) {
        return false;
    }
    char *start =
        name.bytes[0] == '/' ? candidate : text_copy(text_copy(candidate, folder), text_of("/"));
    for (size_t extension = 0; extension < COUNT_OF(extensions); extension++) {
        for (size_t index = 0; index < COUNT_OF(cases); index++) {
            put_cased(put_cased(start, name, cases[index][0]), text_of(extensions[extension]),
                      cases[index][1]);
            struct stat status;
            if (stat(candidate, &status) == 0 && S_ISREG(status.st_mode)) {
                return realpath(candidate, path) != NULL;
            }
        }
    }
    return false;
}

static bool search_list(Text list, Text name, char path[PATH_MAX]) {
    while (list.length > 0) {
        const char *colon = memchr(list.bytes, ':', list.length);
        Text folder = colon != NULL ? text_between(list.bytes, colon) : list;
        if (folder.length > 0 && search_folder(folder, name, path)) {
            return true;
        }
        list = text_between(text_end(folder) + (colon != NULL), text_end(list));
    }
    return false;
}

bool search_routine(Host *host, Runtime *runtime, Text name, Text caller, char path[PATH_MAX]) {
    if (name.length == 0 || memchr(name.bytes, '\0', name.length) != NULL) {
        return false;
    }
    host_flush(host);
    const char *slash = memrchr(caller.bytes, '/', caller.length);
    bool found = (slash != NULL && search_folder(text_between(caller.bytes, slash), name, path)) ||
                 search_folder(text_of("."), name, path);
    for (size_t index = 0; !found && index < COUNT_OF(path_variables); index++) {
        Value list = host_get_variable(host, text_of(path_variables[index]));
        found = list != VALUE_NONE && search_list(TEXT(runtime, list), name, path);
        value_release(runtime, list);
    }
    return found;
}

Text search_bare_name(Text name) {
    const char *slash = memrchr(name.bytes, '/', name.length);
    name = slash != NULL ? text_between(slash + 1, text_end(name)) : name;
    for (size_t index = 0; index < COUNT_OF(extensions); index++) {
        size_t length = strlen(extensions[index]);
        if (length < name.length &&
            strncasecmp(text_end(name) - length, extensions[index], length) == 0) {
            return (Text){name.bytes, name.length - length};
        }
    }
    return name;
}

bool search_program(Text name, char path[PATH_MAX]) {
    bool found = name.length > 0 && search_folder(text_of("."), name, path);
    for (size_t index = 0; name.length > 0 && !found && index < COUNT_OF(path_variables); index++) {
        const char *list = getenv(path_variables[index]);
        found = list != NULL && search_list(text_of(list), name, path);
    }
    return found;
}
