/* The entries of folders, for the commands of the environment CREXX. */
#include "builtins/typed/outside.h"
#include "host/folder.h"
#include "host/listing.h"
#include "host/transfer.h"

PRIMITIVE(vm, current_folder) {
    Value path = file_qualify(runtime, value_from_byte('.'));
    return path != VALUE_NONE ? outside_admit(runtime, path) : VALUE_EMPTY;
}

PRIMITIVE(vm, enter_folder) {
    return outside_reason(runtime, folder_enter(streams_catalog(runtime), arguments[0]));
}

PRIMITIVE(vm, make_folder) {
    return outside_reason(runtime, folder_make(streams_catalog(runtime), arguments[0]));
}

PRIMITIVE(vm, remove_folder) {
    return outside_reason(runtime, folder_remove(streams_catalog(runtime), arguments[0]));
}

typedef struct {
    Runtime *runtime;
    Value *names;
    int problem;
} Listing;

static void note_entry(Text path, const struct stat *status, void *context) {
    Listing *listing = context;
    const char *slash = memrchr(path.bytes, '/', path.length);
    Text name = text_between(slash + 1, text_end(path));
    if (utf8_valid_length(name) < name.length) {
        listing->problem = EILSEQ;
    } else {
        outside_append(listing->runtime, listing->names, string_from_text(listing->runtime, name));
    }
}

PRIMITIVE(vm, list_folder) {
    Listing listing = {runtime, primitive_lent(arguments[1])};
    value_store(runtime, listing.names, 0);
    Path pattern;
    TextBuffer buffer;
    Text folder = string_text(runtime, arguments[0], &buffer);
    int problem = folder.length > 0 ? file_path(runtime, folder, &pattern) : ENOENT;
    if (problem == 0) {
        pattern.bytes[folder.length] = '/';
        ListingSearch search = {
            {pattern.bytes, folder.length + 1}, .visit = note_entry, .context = &listing};
        problem = listing_search(streams_catalog(runtime), &search);
    }
    return outside_reason(runtime, problem != 0 ? problem : listing.problem);
}

PRIMITIVE(vm, examine_file) {
    struct stat status = {0};
    int problem = folder_has(runtime, TEXT(runtime, arguments[0]))
                      ? file_status(streams_catalog(runtime), arguments[0], &status)
                      : ENOENT;
    const char *kind = S_ISREG(status.st_mode)   ? "file"
                       : S_ISDIR(status.st_mode) ? "directory"
                                                 : "other";
    value_store(runtime, primitive_lent(arguments[1]), string_from_text(runtime, text_of(kind)));
    *primitive_lent(arguments[2]) = (Value)status.st_size;
    *primitive_lent(arguments[3]) = (Value)status.st_mtime;
    return outside_reason(runtime, problem);
}

PRIMITIVE(vm, is_link) {
    return folder_has_link(runtime, TEXT(runtime, arguments[0]));
}

PRIMITIVE(vm, remove_file) {
    return outside_reason(runtime, folder_remove_file(streams_catalog(runtime), arguments[0]));
}

PRIMITIVE(vm, move_file) {
    return outside_reason(runtime,
                          folder_move(streams_catalog(runtime), arguments[0], arguments[1]));
}

PRIMITIVE(vm, copy_file) {
    return outside_reason(runtime,
                          transfer_copy(streams_catalog(runtime), arguments[0], arguments[1]));
}

static int create(Catalog *catalog, Stream *stream, void *context) {
    return stream_ready(catalog, stream, SIDE_WRITE);
}

PRIMITIVE(vm, touch_file) {
    Catalog *catalog = streams_catalog(runtime);
    return outside_reason(runtime,
                          folder_has(runtime, TEXT(runtime, arguments[0]))
                              ? folder_set_time(catalog, arguments[0], VALUE_NONE, VALUE_NONE)
                              : transfer_with(catalog, arguments[0], create, NULL));
}
