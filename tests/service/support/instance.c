#include "tests/service/support/instance.h"

#include "tests/support/program.h"

#include <curl/curl.h>
#include <signal.h>

enum { ARGUMENTS_MAX = 32 };

void instance_start(Instance *instance, const char *const options[])
{
    instance->data = instance->data ? instance->data : temp_folder();
    const char *arguments[ARGUMENTS_MAX] = {program_path(), "serve",       "--port", "0",
                                            "--data",       instance->data};
    for (int count = 6; options && *options; options++)
        arguments[count++] = *options;
    instance->process = process_start(
        arguments, LIST_OF(text_printf("SPAR_TOKEN=%s", instance->token ? instance->token : "")));
    const char *address = process_await(&instance->process, "listening on http://");
    instance->port = (int)strtol(strrchr(address, ':') + 1, NULL, 10);
}

Instance instance_with_limits(const char *limits)
{
    Instance instance = {0};
    instance_start(&instance, LIST_OF(TEST_PACK, "--limits", limits));
    return instance;
}

void instance_stop(Instance *instance)
{
    assert_int_equal(process_end(&instance->process, SIGTERM), 0);
}

static struct curl_slist *headers_of(const Instance *instance, Call call)
{
    struct curl_slist *list = NULL;
    bool authorised = false;
    for (const char *const *header = call.headers; header && *header; header++) {
        list = curl_slist_append(list, *header);
        authorised |= strncmp(*header, "Authorization", strlen("Authorization")) == 0;
    }
    if (instance->token && !authorised)
        list = curl_slist_append(list, text_printf("Authorization: Bearer %s", instance->token));
    return list;
}

static const char *close_and_keep(FILE *stream, char **bytes, const size_t *size)
{
    fclose(stream);
    const char *copy = json_string_value(kept(json_stringn_nocheck(*bytes, *size)));
    free(*bytes);
    return copy;
}

Answer instance_call(const Instance *instance, Call call)
{
    /* One handle, so that connections are used again, as real clients use them. */
    static CURL *curl;
    curl = curl ? curl : curl_easy_init();
    curl_easy_reset(curl);

    Answer answer = {0};
    char *body = NULL, *headers = NULL;
    size_t headers_size = 0;
    FILE *body_stream = open_memstream(&body, &answer.size);
    FILE *headers_stream = open_memstream(&headers, &headers_size);
    struct curl_slist *list = headers_of(instance, call);
    curl_easy_setopt(curl, CURLOPT_URL,
                     text_printf("http://127.0.0.1:%d%s", instance->port, call.path));
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, 120L);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, call.method);
    curl_easy_setopt(curl, CURLOPT_NOBODY, (long)(strcmp(call.method, "HEAD") == 0));
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, list);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, body_stream);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, headers_stream);
    if (call.body) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, call.size ? call.body : requoted(call.body));
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE,
                         (long)(call.size ? call.size : strlen(call.body)));
    }
    if (curl_easy_perform(curl) == CURLE_OK)
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &answer.status);
    curl_slist_free_all(list);

    answer.headers = close_and_keep(headers_stream, &headers, &headers_size);
    answer.body = close_and_keep(body_stream, &body, &answer.size);
    answer.json = kept(json_loadb(answer.body, answer.size, 0, NULL));
    return answer;
}

json_t *instance_expect(long status, const Instance *instance, Call call, const char *file,
                        int line)
{
    const Answer answer = instance_call(instance, call);
    const bool well_formed = status < 400 || (strstr(answer.headers, "application/problem+json") &&
                                              json_string_length(value_at(answer.json, "detail")));
    if (answer.status != status || !well_formed) {
        print_error("%s %s gave %ld, for %ld: %.700s\n", call.method, call.path, answer.status,
                    status, answer.body);
        _fail(file, line);
    }
    return answer.json;
}

void assert_busy(Answer answer, const char *limit)
{
    assert_int_equal(answer.status, 503);
    assert_contains(answer.headers, "Retry-After: ");
    assert_string_equal(text_at(answer.json, "limit"), limit);
}

const char *instance_simulate(const Instance *instance, const char *request)
{
    const json_t *record = EXPECT(201, instance, "POST", "/v1/simulations", request);
    return text_printf("/v1/simulations/%s", text_at(record, "id"));
}

const char *instance_begin_study(const Instance *instance, const char *request)
{
    const json_t *summary = EXPECT(202, instance, "POST", "/v1/studies", request);
    return text_printf("/v1/studies/%s", text_at(summary, "id"));
}

double instance_await_progress(const Instance *instance, const char *path, double runs)
{
    for (int waited = 0;; wait_a_little(&waited, "progress")) {
        const json_t *study = EXPECT(200, instance, "GET", path);
        assert_has(study, "{'result': null}");
        if (json_number_value(value_at(study, "partial.runs")) > runs)
            return number_at(study, "partial.runs");
    }
}

json_t *instance_study_result(const Instance *instance, const char *path)
{
    const json_t *study = EXPECT(200, instance, "GET", text_printf("%s?wait=110", path));
    assert_has(study, "{'state': 'done', 'progress': 1}");
    return value_at(study, "result");
}

int instance_set_up(void **state)
{
    static Instance instance;
    instance = (Instance){0};
    instance_start(&instance, LIST_OF(TEST_PACK));
    *state = &instance;
    return 0;
}

int instance_tear_down(void **state)
{
    instance_stop(*state);
    return 0;
}
