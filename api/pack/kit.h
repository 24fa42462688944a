/* Warnings of designs that read well but cannot work as meant. */
#pragma once

#include "api/pack/reader/state.h"

/* The definitions must have been read without errors, but their references may lead nowhere. */
void kit_check(Reader *reader);

/* Marks a character's own skills, and those that their links and combos lead to, by their index. */
bool *kit_castable(Reader *reader, const Character *character);

/* Whether the character has skills, and none of them is still to come. */
bool kit_is_whole(const Character *character);
