/* A program's bytes as text that is safe to show. Every report is UTF-8 with no control character
 * but tab and its own line ends, whatever the source and the names held. */
#pragma once

#include "base/text.h"

#include <stdio.h>

/* Writes a character in the form that some format needs. */
typedef void CharacterWriter(FILE *file, uint32_t character);

/* Takes a character from `rest`, which must not be empty. A byte that is not UTF-8 is read as
 * Latin-1, and a control character other than tab becomes a picture of one. */
uint32_t profile_take_character(Text *rest);

/* As UTF-8. */
void profile_put_character(FILE *file, uint32_t character);

void profile_put_text(FILE *file, Text text, CharacterWriter *put);
