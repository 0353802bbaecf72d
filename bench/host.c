/* Runs a Classic program as a host would, so that any benchmark can be timed through a library.
 *
 *     build/host FILE            through regulus.h
 *     build/host LIBRARY FILE    through that library's RexxStart
 */
#include <regulus.h>
#include <rexxsaa.h>

#include <dlfcn.h>
#include <stdio.h>

static int run_embedded(const char *path) {
    rgl_image *image = rgl_admit_file(path, &(rgl_admission){.grants = RGL_GRANT_ALL}, NULL);
    if (image == NULL) {
        (void)fprintf(stderr, "host: %s was refused\n", path);
        return 2;
    }
    rgl_options options = {.grants = RGL_GRANT_ALL, .descriptors = (const int[]){0, 1, 2}};
    rgl_instance *instance = rgl_start(image, &options, NULL, 0);
    bool has_finished = instance != NULL && rgl_run(instance) == RGL_FINISHED;
    has_finished &= rgl_instance_free(instance);
    rgl_image_free(image);
    return !has_finished;
}

static int run_started(const char *library_path, const char *path) {
    void *library = dlopen(library_path, RTLD_NOW | RTLD_GLOBAL);
    __typeof__(RexxStart) *start = library != NULL ? dlsym(library, "RexxStart") : NULL;
    if (start == NULL) {
        (void)fprintf(stderr, "host: %s\n", dlerror());
        return 2;
    }
    return start(0, NULL, path, NULL, "SYSTEM", RXCOMMAND, NULL, NULL, NULL) != 0;
}

int main(int count, char **words) {
    if (count != 2 && count != 3) {
        (void)fprintf(stderr, "usage: host [LIBRARY] FILE\n");
        return 2;
    }
    return count == 2 ? run_embedded(words[1]) : run_started(words[1], words[2]);
}
