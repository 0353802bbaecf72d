/* Images: admitting, saving and freeing them. */
#include "admit/load.h"
#include "admit/typed/linkage.h"
#include "api/handle.h"
#include "module/format.h"
#include "vm/tier/tier.h"

#include <stdlib.h>

typedef struct {
    rgl_image *image;
    const rgl_admission *admission;
    Target target;
    const char *name;
    bool is_path;
    Text contents;
    Bytes file;
    Module rejected;
} Admission;

const char *rgl_version(void) {
    return REGULUS_VERSION;
}

static void load(void *context) {
    Admission *work = context;
    rgl_image *image = work->image;
    Heap *heap = &image->home.heap;
    if (work->is_path) {
        int problem = host_read_file(heap, work->name, &work->file);
        if (problem != 0) {
            bundle_refuse(heap->fault, FAULT_NO_OFFSET, "cannot read the program: %s",
                          host_describe_reading(problem));
        }
        work->contents = vector_text(&work->file);
    }
    Text name = text_of(work->name);
    TypedOptions options = {.reads_no_files = !(work->admission->grants & RGL_GRANT_FILES),
                            .host_functions = work->admission->functions};
    load_bundle_with(heap, name, work->contents, &options, &image->bundle, &work->rejected);
    /* Linking points into assembly, when it finds a fault there. */
    if (load_kind(name, work->contents) == LOAD_ASSEMBLY) {
        vector_append_text(heap, &work->rejected.source, work->contents);
    }
    VECTOR_FREE(heap, &work->file);
    image->core = linkage_admit_program(&image->home, &image->bundle, name, work->target);
    char problem[256];
    if (!handle_add_tier(image, work->admission->engine, problem, sizeof problem)) {
        bundle_refuse(heap->fault, FAULT_NO_OFFSET, "%s", problem);
    }
    module_destroy(heap, &work->rejected);
}

static rgl_image *admit(Admission work, rgl_error **error) {
    static const rgl_admission defaults;
    work.admission = work.admission != NULL ? work.admission : &defaults;
    work.name = work.name != NULL ? work.name : "";
    work.image = handle_create_image(work.admission, &work.target);
    if (work.image == NULL) {
        handle_refuse(error, ERROR(5, 1), "not enough memory");
        return NULL;
    }
    Fault *fault = &work.image->home.fault;
    if (fault_protect(fault, load, &work) == UNWIND_NONE) {
        return work.image;
    }
    if (fault->source_offset > work.rejected.source.count) {
        fault->source_offset = FAULT_NO_OFFSET;
    }
    if (error != NULL) {
        *error = handle_rejection(fault, text_of(work.name), &work.rejected);
    }
    rgl_image_free(work.image);
    return NULL;
}

rgl_image *rgl_admit(const char *name, rgl_string contents, const rgl_admission *admission,
                     rgl_error **error) {
    return admit(
        (Admission){.admission = admission, .name = name, .contents = handle_text(contents)},
        error);
}

rgl_image *rgl_admit_file(const char *path, const rgl_admission *admission, rgl_error **error) {
    return admit((Admission){.admission = admission, .name = path, .is_path = true}, error);
}

void rgl_image_free(rgl_image *image) {
    if (image != NULL) {
        if (image->tier != NULL) {
            tier_destroy(image->tier);
            pulse_destroy(image->pulse);
        }
        runtime_destroy(&image->home);
        free(image);
    }
}

/* Saving. Other threads may be using the image, so this has a heap of its own. */

typedef struct {
    const Bundle *bundle;
    Heap heap;
    Bytes file;
} Saving;

static void write_file(void *context) {
    Saving *saving = context;
    format_write(&saving->heap, saving->bundle, &saving->file);
}

rgl_string rgl_save(const rgl_image *image) {
    Fault fault = {0};
    Saving saving = {&image->bundle};
    heap_init(&saving.heap, &fault, SIZE_MAX / 2);
    char *bytes = NULL;
    if (fault_protect(&fault, write_file, &saving) == UNWIND_NONE) {
        bytes = malloc(saving.file.count);
    }
    if (bytes != NULL) {
        text_copy(bytes, vector_text(&saving.file));
    }
    heap_destroy(&saving.heap);
    return (rgl_string){bytes, bytes != NULL ? saving.file.count : 0};
}

void rgl_bytes_free(rgl_string bytes) {
    free((char *)bytes.bytes);
}
