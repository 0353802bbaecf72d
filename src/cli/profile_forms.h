/* The forms of a report. A failure to write shows in the file's error indicator. */
#pragma once

#include "cli/profile_findings.h"

#include <stdio.h>

typedef void ProfileForm(const Findings *findings, FILE *file);

ProfileForm profile_write_table;
ProfileForm profile_write_csv;
ProfileForm profile_write_folded;
ProfileForm profile_write_page;
