/* The functions on files and folders by name: RexxUtil's, and Regina's own few. */
#include "builtins/extras.h"
#include "builtins/random.h"
#include "builtins/stem_array.h"
#include "host/folder.h"
#include "host/listing.h"
#include "host/transfer.h"
#include "value/concat.h"
#include "vm/overrides.h"

#include <stdio.h>
#include <unistd.h>

static const char iso_time[] = "%Y-%m-%d %H:%M:%S";

/* Regina's */

Value builtin_chdir(Runtime *runtime, const Value *arguments, size_t count) {
    return value_from_integer(overrides_enter_folder(instance_of(runtime), arguments[0]) != 0);
}

Value builtin_directory(Runtime *runtime, const Value *arguments, size_t count) {
    if (argument_given(arguments, 0) &&
        overrides_enter_folder(instance_of(runtime), arguments[0]) != 0) {
        return VALUE_EMPTY;
    }
    Value folder = VALUE_NONE;
    return overrides_offer(instance_of(runtime), STRING_SHORT("GETCWD"), NULL, 0, &folder)
               ? folder
               : file_qualify(runtime, value_from_byte('.'));
}

/* Here "" names no file, though it does name a stream. */
static int look_up(Runtime *runtime, Value name, struct stat *status) {
    return name != VALUE_EMPTY ? file_status(streams_catalog(runtime), name, status) : ENOENT;
}

Value builtin_exists(Runtime *runtime, const Value *arguments, size_t count) {
    return value_from_integer(look_up(runtime, arguments[0], &(struct stat){0}) == 0);
}

Value builtin_state(Runtime *runtime, const Value *arguments, size_t count) {
    return value_from_integer(look_up(runtime, arguments[0], &(struct stat){0}) != 0);
}

/* A backslash separates too, as in Regina, for programs that came from OS/2. */
Value builtin_filespec(Runtime *runtime, const Value *arguments, size_t count) {
    char option = argument_option(runtime, arguments, 0, "DNP", 'N');
    Text whole = TEXT(runtime, arguments[1]);
    const char *name = text_end(whole);
    while (name > whole.bytes && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    Text part =
        option == 'N' ? text_between(name, text_end(whole)) : text_between(whole.bytes, name);
    return option == 'D' ? VALUE_EMPTY : string_from_text(runtime, part);
}

/* Making, moving and removing */

/* RexxUtil answers in the error numbers of OS/2. */
static Value return_code(int problem) {
    static const struct {
        int problem;
        int code;
    } codes[] = {{0, 0},      {ENOENT, 2},  {ENOTDIR, 3}, {EACCES, 5},
                 {EPERM, 5},  {EEXIST, 5},  {EDQUOT, 5},  {EBUSY, 32},
                 {ELOOP, 36}, {EINVAL, 87}, {EROFS, 108}, {ENAMETOOLONG, 206}};
    for (size_t index = 0; index < COUNT_OF(codes); index++) {
        if (codes[index].problem == problem) {
            return value_from_integer(codes[index].code);
        }
    }
    return value_from_integer(1);
}

Value builtin_syscopyobject(Runtime *runtime, const Value *arguments, size_t count) {
    return return_code(transfer_copy(streams_catalog(runtime), arguments[0], arguments[1]));
}

Value builtin_syscreateshadow(Runtime *runtime, const Value *arguments, size_t count) {
    return return_code(folder_link(streams_catalog(runtime), arguments[0], arguments[1]));
}

Value builtin_sysmoveobject(Runtime *runtime, const Value *arguments, size_t count) {
    return return_code(folder_move(streams_catalog(runtime), arguments[0], arguments[1]));
}

Value builtin_sysfiledelete(Runtime *runtime, const Value *arguments, size_t count) {
    return return_code(folder_remove_file(streams_catalog(runtime), arguments[0]));
}

Value builtin_sysmkdir(Runtime *runtime, const Value *arguments, size_t count) {
    return return_code(folder_make(streams_catalog(runtime), arguments[0]));
}

Value builtin_sysrmdir(Runtime *runtime, const Value *arguments, size_t count) {
    return return_code(folder_remove(streams_catalog(runtime), arguments[0]));
}

/* Names */

Value builtin_syssearchpath(Runtime *runtime, const Value *arguments, size_t count) {
    const char *folder =
        environment_get(state_variables(instance_of(runtime)->host), TEXT(runtime, arguments[0]));
    Bytes *path = &runtime->scratch;
    while (folder != NULL && arguments[1] != VALUE_EMPTY) {
        const char *end = strchrnul(folder, ':');
        path->count = 0;
        vector_append_text(&runtime->heap, path,
                           end > folder ? text_between(folder, end) : text_of("."));
        vector_append_text(&runtime->heap, path, (Text){"/", VECTOR_LAST(path) != '/'});
        vector_append_text(&runtime->heap, path, TEXT(runtime, arguments[1]));
        if (folder_has(runtime, vector_text(path))) {
            return string_from_text(runtime, vector_text(path));
        }
        folder = *end != '\0' ? end + 1 : NULL;
    }
    return VALUE_EMPTY;
}

/* Counts on from a random number, so every name is tried if there are few. */
Value builtin_systempfilename(Runtime *runtime, const Value *arguments, size_t count) {
    enum {
        MOST_COUNTED_DIGITS = 5
    };
    char wildcard = argument_pad(runtime, arguments, 1, '?');
    Text template = TEXT(runtime, arguments[0]);
    Path name;
    if (file_path(runtime, template, &name) != 0) {
        return VALUE_EMPTY;
    }
    size_t digits = size_min(scan_count_byte(template, wildcard), MOST_COUNTED_DIGITS);
    uint64_t first = random_fresh(runtime) >> 1;
    for (uint64_t number = first; number < first + text_powers_of_ten[digits]; number++) {
        runtime_poll(runtime);
        uint64_t rest = number;
        for (size_t index = template.length; index-- > 0;) {
            if (template.bytes[index] == wildcard) {
                name.bytes[index] = (char)('0' + rest % 10);
                rest /= 10;
            }
        }
        if (!folder_has(runtime, text_of(name.bytes))) {
            return extras_string(runtime, name.bytes);
        }
    }
    return VALUE_EMPTY;
}

/* Attributes */

Value builtin_sysdriveinfo(Runtime *runtime, const Value *arguments, size_t count) {
    uint64_t available = 0;
    uint64_t total = 0;
    if (folder_space(streams_catalog(runtime), arguments[0], &available, &total) != 0) {
        return VALUE_EMPTY;
    }
    const Value words[] = {arguments[0], value_from_integer((int64_t)(available / 1024)),
                           value_from_integer((int64_t)(total / 1024)), arguments[0]};
    return concat_many(runtime, words, COUNT_OF(words), 2 | 4 | 8);
}

Value builtin_sysgetfiledatetime(Runtime *runtime, const Value *arguments, size_t count) {
    char which = argument_option(runtime, arguments, 1, "ACMW", 'M');
    struct stat status;
    int problem = look_up(runtime, arguments[0], &status);
    if (problem != 0) {
        return return_code(problem);
    }
    time_t moment = which == 'A' ? status.st_atime : status.st_mtime;
    return string_from_text(runtime, folder_spell_time(moment, iso_time, &(TextBuffer){{0}}));
}

Value builtin_syssetfiledatetime(Runtime *runtime, const Value *arguments, size_t count) {
    int problem =
        folder_set_time(streams_catalog(runtime), arguments[0], arguments[1], arguments[2]);
    return value_from_integer(problem != 0 ? -1 : 0);
}

/* SYSFILETREE */

typedef struct {
    StemArray array;
    size_t count;
    char kind;               /* Files, Directories or Both. */
    const char *time_format; /* Null for paths alone. */
    int size_width;
    Text attributes; /* A +, - or * for each of the attributes ADHRS of DOS. */
} Listing;

/* These are the meanings that Regina's RexxUtil gives them on Unix. */
static bool has_attribute(Runtime *runtime, char attribute, Value path, const struct stat *status) {
    enum {
        FIRST_ORDINARY_USER = 10
    };
    switch (attribute) {
    case 'A':
        return status->st_nlink > 1;
    case 'D':
        return file_allows(runtime, path, X_OK);
    case 'H':
        return !file_allows(runtime, path, R_OK);
    case 'R':
        return !file_allows(runtime, path, W_OK);
    default:
        return status->st_uid < FIRST_ORDINARY_USER;
    }
}

static bool is_wanted(const Listing *listing, Value path, const struct stat *status) {
    static const char attributes[] = "ADHRS";
    for (size_t index = 0; index < size_min(listing->attributes.length, strlen(attributes));
         index++) {
        char wish = listing->attributes.bytes[index];
        if ((wish == '+' || wish == '-') && has_attribute(listing->array.runtime, attributes[index],
                                                          path, status) != (wish == '+')) {
            return false;
        }
    }
    return listing->kind != (S_ISDIR(status->st_mode) ? 'F' : 'D');
}

/* The time, the size, and the mode as `ls -l` shows it. */
static Value describe(const Listing *listing, const struct stat *status) {
    char mode[] = "-rwxrwxrwx";
    mode[0] = "?pc?d?b?-?l?s???"[(status->st_mode & S_IFMT) >> 12];
    for (size_t bit = 0; bit < 9; bit++) {
        mode[9 - bit] = status->st_mode >> bit & 1 ? mode[9 - bit] : '-';
    }
    Text time = folder_spell_time(status->st_mtime, listing->time_format, &(TextBuffer){{0}});
    char columns[80];
    snprintf(columns, sizeof columns, "%.*s %*jd %s", (int)time.length, time.bytes,
             listing->size_width, (intmax_t)status->st_size, mode);
    return extras_string(listing->array.runtime, columns);
}

static void list_entry(Text path, const struct stat *status, void *context) {
    Listing *listing = context;
    Runtime *runtime = listing->array.runtime;
    Value name = string_from_text(runtime, path);
    if (is_wanted(listing, name, status)) {
        Value line = listing->time_format != NULL ? describe(listing, status) : VALUE_EMPTY;
        concat_append_one(runtime, &line, name, listing->time_format != NULL);
        stem_array_set(&listing->array, ++listing->count, line);
    }
    value_release(runtime, name);
}

static const char *time_format(Runtime *runtime, Value options) {
    if (extras_has_letter(runtime, options, 'O')) {
        return NULL;
    }
    if (extras_has_letter(runtime, options, 'L')) {
        return iso_time;
    }
    return extras_has_letter(runtime, options, 'T') ? "%Y/%m/%d/%H/%M" : "%a %b %e %H:%M:%S %Y";
}

/* The last of the three letters wins. */
static char wanted_kind(Text options) {
    char kind = 'B';
    for (size_t index = 0; index < options.length; index++) {
        char letter = text_upper(options.bytes[index]);
        kind = letter == 'B' || letter == 'D' || letter == 'F' ? letter : kind;
    }
    return kind;
}

Value builtin_sysfiletree(Runtime *runtime, const Value *arguments, size_t count) {
    enum {
        UNSEARCHABLE = 2
    };
    Value options = argument_given(arguments, 2) ? arguments[2] : VALUE_EMPTY;
    Listing listing = {
        .kind = wanted_kind(TEXT(runtime, options)),
        .time_format = time_format(runtime, options),
        .size_width = extras_has_letter(runtime, options, 'H') ? 16 : 10,
        .attributes = TEXT(runtime, argument_given(arguments, 3) ? arguments[3] : VALUE_EMPTY),
    };
    stem_array_open(runtime, arguments[1], &listing.array);
    ListingSearch search = {
        .pattern = TEXT(runtime, arguments[0]),
        .descends = extras_has_letter(runtime, options, 'S'),
        .ignores_case = extras_has_letter(runtime, options, 'I'),
        .needs_status = listing.time_format != NULL || listing.attributes.length > 0,
        .visit = list_entry,
        .context = &listing,
    };
    int problem = listing_search(streams_catalog(runtime), &search);
    stem_array_set_length(&listing.array, listing.count);
    return value_from_integer(problem != 0 ? UNSEARCHABLE : 0);
}
