/* A bot's weights as a pack has them: four hexadecimal digits each, in network.h's order. */
#pragma once

#include "core/net/network.h"

#include <jansson.h>

/* A new text, or null when memory has run out. */
json_t *weights_write(const Network *network);
/* False unless the value is a text of as many weights as the network has. */
bool weights_read(const json_t *text, Network *network);
