#pragma once

/* Lets the process open as many files as the limits need. Call it before any thread starts. */
void descriptors_reserve(void);
