/* Loading the mathematics library, and the tables of Unicode's letter cases. */
#include "host/library.h"

#include "base/signals.h"

#include <dlfcn.h>
#include <locale.h>
#include <wctype.h>

LibraryFunction library_load_math(Fault *fault, const char *name) {
    void *library = dlopen("libm.so.6", RTLD_LAZY);
    void *function = library != NULL ? dlsym(library, name) : NULL;
    if (function == NULL) {
        signals_raise(fault, SIGNAL_FAILURE, "%s cannot be loaded: %s", name, dlerror());
    }
    return (LibraryFunction)function;
}

static locale_t unicode_locale(Fault *fault) {
    static _Atomic(locale_t) shared;
    locale_t known = atomic_load(&shared);
    if (known != NULL) {
        return known;
    }
    locale_t loaded = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (loaded == NULL) {
        signals_raise(fault, SIGNAL_FAILURE, "letters beyond ASCII need the locale C.UTF-8");
    }
    if (atomic_compare_exchange_strong(&shared, &known, loaded)) {
        return loaded;
    }
    freelocale(loaded);
    return known;
}

uint32_t library_change_case(Fault *fault, uint32_t code, bool upper) {
    locale_t locale = unicode_locale(fault);
    wint_t other = upper ? towupper_l(code, locale) : towlower_l(code, locale);
    if (other == code || (upper ? towlower_l(other, locale) : towupper_l(other, locale)) != code) {
        return code;
    }
    return other;
}
