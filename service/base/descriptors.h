#pragma once

/* Readies the process for as many open files as the limits allow. Before any thread starts. */
void descriptors_reserve(void);
