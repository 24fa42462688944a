#include "service/http/form.h"

#include "api/document/work.h"

#include <microhttpd.h>
#include <string.h>
#include <strings.h>

enum { FORM_BUFFER_BYTES = 64 << 10 };

typedef struct FormReading {
    Request *request;
    FormFile *files;
    int count;
} FormReading;

bool request_has_form(const Request *request)
{
    const char *type = request_header(request, "Content-Type");
    return type && strncasecmp(type, MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA,
                               strlen(MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA)) == 0;
}

static enum MHD_Result take_piece(void *context, enum MHD_ValueKind kind, const char *field,
                                  const char *file_name, const char *type, const char *encoding,
                                  const char *bytes, uint64_t offset, size_t size)
{
    (void)kind, (void)file_name, (void)type, (void)encoding;
    const FormReading *reading = context;
    for (FormFile *file = reading->files; field && file < reading->files + reading->count; file++)
        if (strcmp(file->field, field) == 0 && offset == file->content.size) {
            buffer_add(&file->content, bytes, size);
            return work_stopped() ? MHD_NO : MHD_YES;
        }
    request_refuse(
        reading->request,
        reply_problem(400, "the form has a field that this route does not take, or has one twice"));
    return MHD_NO;
}

void request_read_form(Request *request, FormFile *files, int count)
{
    FormReading reading = {request, files, count};
    struct MHD_PostProcessor *form =
        MHD_create_post_processor(request->connection, FORM_BUFFER_BYTES, take_piece, &reading);
    bool whole = form && MHD_post_process(form, request->body.bytes, request->body.size) == MHD_YES;
    whole = form && MHD_destroy_post_processor(form) == MHD_YES && whole;
    if (!whole)
        request_refuse(request, reply_problem(400, "the body is not a whole multipart form"));
    buffer_free(&request->body);
}
