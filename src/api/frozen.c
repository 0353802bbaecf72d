/* Freezing and thawing, for the host. */
#include "api/serve.h"
#include "vm/freeze.h"

rgl_string rgl_freeze(rgl_instance *instance, rgl_error **error) {
    if (instance->core->callback_depth > 0) {
        handle_refuse(error, ERROR(48, 1), "an instance cannot be frozen inside a callback");
        return (rgl_string){0};
    }
    if (serve_has_answer(instance)) {
        handle_refuse(error, ERROR(48, 1), "the instance must be run first, to take its answer");
        return (rgl_string){0};
    }
    FreezeProblem problem;
    size_t length = 0;
    const char *bytes = freeze_instance(instance->core, &length, &problem);
    if (bytes == NULL) {
        handle_refuse(error, ERROR(48, 1), problem.text);
    }
    return (rgl_string){bytes, bytes != NULL ? length : 0};
}

rgl_instance *rgl_thaw(rgl_string frozen, const rgl_admission *admission,
                       const rgl_options *options, rgl_error **error) {
    InstanceOptions settings;
    Target target;
    rgl_instance *instance =
        handle_create(options != NULL ? options : &(rgl_options){0}, &settings);
    static const rgl_admission defaults;
    admission = admission != NULL ? admission : &defaults;
    rgl_image *image = handle_create_image(admission, &target);
    FreezeProblem problem = {"not enough memory"};
    Instance *core = NULL;
    if (instance != NULL && image != NULL) {
        settings.engine = image->engine;
        core = freeze_thaw(&image->home, handle_text(frozen), target, &settings, &problem);
    }
    if (core == NULL) {
        handle_refuse(error, ERROR(3, 1), problem.text);
        rgl_image_free(image);
        handle_destroy(instance);
        return NULL;
    }
    instance->thawed = image;
    instance->has_begun = true;
    handle_attach(instance, core);
    image->core = core->program;
    if (!handle_add_tier(image, admission->engine, problem.text, sizeof problem.text)) {
        handle_refuse(error, ERROR(3, 1), problem.text);
        rgl_instance_free(instance);
        return NULL;
    }
    handle_share_tier(instance, image);
    return instance;
}
