#pragma once

#define SPAR_VERSION "1.0.0"
