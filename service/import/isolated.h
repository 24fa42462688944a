/* Imports a model in a child process, where assimp can neither crash nor stall this one. */
#pragma once

#include "api/import/import.h"
#include "service/base/child.h"

/* The command that the child runs. It is not for people, and no help lists it. */
#define MODEL_READER_COMMAND "--read-model"

/* As import_file. Only a model needs a child, and only a model has the limits. */
Import import_isolated(const char *name, const char *bytes, size_t size,
                       const ImportOptions *options, ChildLimits limits);

/* The limits of one piece of the service's work. */
ChildLimits import_service_limits(void);

/* The child's side. It returns only in a process that import_isolated has not started. */
void import_for_parent(int argc, const char **argv);
