/* Reads the files of a multipart/form-data body. */
#pragma once

#include "service/http/request.h"

typedef struct FormFile {
    const char *field;
    Buffer content; /* It has no bytes if the form lacks the field. */
} FormFile;

bool request_has_form(const Request *request);

/* Fills each file, and frees the body. A form that is broken, or has another field, is refused. */
void request_read_form(Request *request, FormFile *files, int count);
