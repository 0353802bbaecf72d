/* Choosing among the compiler, the assembler and the reader of module files. */
#include "admit/load.h"

#include "admit/verify.h"
#include "compile/classic/classic.h"
#include "module/assembler.h"
#include "module/format.h"

typedef struct {
    Heap *heap;
    LoadKind kind;
    Text path;
    Text contents;
    const TypedOptions *options;
    Bundle *bundle;
    Module *rejected;
} Load;

static bool has_extension(Text path, const char *extension) {
    size_t length = strlen(extension);
    return path.length > length && text_is_word((Text){text_end(path) - length, length}, extension);
}

LoadKind load_kind(Text path, Text contents) {
    if (format_recognises(contents) || has_extension(path, ".RGB")) {
        return LOAD_SAVED;
    }
    return has_extension(path, ".RGA") ? LOAD_ASSEMBLY : LOAD_SOURCE;
}

static void fill(void *context) {
    const Load *load = context;
    Heap *heap = load->heap;
    Text name = bundle_name_of_path(load->path);
    if (load->kind == LOAD_SOURCE && typed_recognises(load->path, load->contents)) {
        typed_compile(heap, load->path, load->contents, load->options, load->bundle,
                      load->rejected);
        return;
    }
    if (load->kind == LOAD_SOURCE) {
        classic_compile(heap, load->contents, SOURCE_FILE, load->rejected);
        bundle_add(heap, load->bundle, name)->module = *load->rejected;
        *load->rejected = (Module){0};
        return;
    }
    if (load->kind == LOAD_ASSEMBLY) {
        vector_append_text(heap, &load->rejected->source, load->contents);
        assembler_read(heap, load->contents, name, load->bundle);
    } else {
        format_read(heap, load->contents, load->bundle);
    }
    for (size_t index = 0; index < load->bundle->count; index++) {
        verify_member(heap, &load->bundle->items[index]);
    }
    module_destroy(heap, load->rejected);
}

void load_bundle(Heap *heap, Text path, Text contents, Bundle *bundle, Module *rejected) {
    load_bundle_with(heap, path, contents, &(TypedOptions){0}, bundle, rejected);
}

void load_bundle_with(Heap *heap, Text path, Text contents, const TypedOptions *options,
                      Bundle *bundle, Module *rejected) {
    Load load = {heap, load_kind(path, contents), path, contents, options, bundle, rejected};
    Unwind unwind = fault_protect(heap->fault, fill, &load);
    if (unwind != UNWIND_NONE) {
        bundle_destroy(heap, bundle);
        fault_unwind(heap->fault, unwind);
    }
}
