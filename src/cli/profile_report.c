#include "cli/profile_report.h"

bool profile_report(const Profile *profile, const char *path, FILE *file) {
    return fprintf(file, "%.3f s\n", (double)profile->nanoseconds / 1e9) > 0 && fflush(file) == 0;
}
