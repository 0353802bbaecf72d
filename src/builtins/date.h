/* Dates are handled as base days, which count from 0001-01-01 on the Gregorian calendar.
 *
 * A layout's letters stand for fields:
 *
 *   d  day, two digits      m  month, two digits       y  year, two digits
 *   D  day, unpadded        b  month, three letters    Y  year, four digits
 *   j  day of the year      B  month in full           /  the separator
 *   W  day of the week      ,  itself */
#pragma once

#include "value/string.h"

/* Negative unless there is such a day in the years 0001 to 9999. */
int64_t date_base(int64_t year, int64_t month, int64_t day);

/* The month, from 1, whose name starts with these three or more letters in any case; or 0. */
int64_t date_month(Text name);

/* The separator is at most one character. */
Value date_spell(Runtime *runtime, int64_t base, const char *fields, Text separator);

/* By one of DATE's letters. */
Value date_format(Runtime *runtime, int64_t base, char format, Text separator);
