/* Bots with random weights, in which all that a bot sees has a part in what it does. */
#pragma once

#include "core/learn/roster.h"

/* Gives such a bot to each of the match's fighters. It lasts as long as the region. */
const Match *untrained_match(const Match *match, Region *region);
