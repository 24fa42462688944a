/* Warnings of designs that read well but cannot work as meant. */
#pragma once

#include "api/pack/reader/state.h"

/* For definitions that were read without errors. References in them may lead nowhere. */
void kit_check(Reader *reader);
