#include "cli/profile_report.h"

#include "cli/profile_forms.h"

static ProfileForm *form_of(const char *path) {
    static const struct {
        const char *extension;
        ProfileForm *form;
    } forms[] = {
        {".CSV", profile_write_csv},
        {".FOLDED", profile_write_folded},
        {".HTML", profile_write_page},
    };
    const char *extension = path != NULL ? strrchr(path, '.') : NULL;
    for (size_t index = 0; extension != NULL && index < COUNT_OF(forms); index++) {
        if (text_is_word(text_of(extension), forms[index].extension)) {
            return forms[index].form;
        }
    }
    return profile_write_table;
}

bool profile_report(const Profile *profile, const char *path, FILE *file) {
    Findings findings;
    bool is_gathered = findings_gather(&findings, profile);
    if (is_gathered) {
        form_of(path)(&findings, file);
    }
    findings_destroy(&findings);
    return is_gathered && fflush(file) == 0 && !ferror(file);
}
