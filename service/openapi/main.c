/* The build runs this program to write the OpenAPI document. It reads the hand-written part from
 * its input, and adds the parameters and schemas that follow from tables in the code. */
#include "api/document/members.h"
#include "api/fields/schema.h"
#include "api/pack/references.h"
#include "api/pack/schema/schema.h"
#include "api/report/event_reference.h"
#include "api/routes/request.h"
#include "api/study/study.h"
#include "service/http/routes.h"
#include "service/simulation/request.h"
#include "service/stream/command.h"

#include <err.h>
#include <stdlib.h>

/* The API's clients need neither a form's hints nor the rules of ids. */
static void leave_out_details(const Field *field, json_t *property, json_t *value)
{
    (void)field, (void)property;
    json_object_del(value, "x-widget");
    json_object_del(value, "x-choices");
    if (json_object_get(value, "pattern")) {
        json_object_clear(value);
        json_object_set_new(value, "type", json_string("string"));
    }
}

static const SchemaStyle request_style = {.amend = leave_out_details};

/* openapi-typescript makes a member with a `default` required, so the description gives it. */
static json_t *with_defaults_in_words(json_t *schema)
{
    FOR_EACH_MEMBER (name, property, json_object_get(schema, "properties")) {
        json_auto_t *usual = value_text(json_object_get(property, "default"));
        if (json_object_del(property, "default") == 0)
            json_object_set_new(property, "description",
                                json_sprintf("%s The default is `%s`.",
                                             member_text(property, "description"),
                                             json_string_value(usual)));
    }
    FOR_EACH_ITEM (i, variant, json_object_get(schema, "oneOf"))
        with_defaults_in_words(variant);
    return schema;
}

static json_t *generated_parameters(void)
{
    json_auto_t *query = record_schema(&query_record, &request_style);
    json_t *parameters = json_object();
    for (int32_t i = 0; i < query_record.field_count; i++) {
        const Field *field = &query_record.fields[i];
        json_t *schema = json_object_get(json_object_get(query, "properties"), field->name);
        json_object_del(schema, "description");
        json_object_set_new(parameters, field->name,
                            json_pack("{ss ss so* ss sO}", "name", field->name, "in", "query",
                                      "required", field->needed ? json_true() : NULL, "description",
                                      field->help, "schema", schema));
    }
    return parameters;
}

static json_t *generated_schemas(void)
{
    json_t *schemas = json_object();
    event_schemas_add(schemas);
    schema_add_to_openapi(schemas);
    static const Record *const requests[] = {
        &changes_request_record,    &frames_request_record,      &simulation_request_record,
        &preview_request_record,    &scenario_request_record,    &stream_command_record,
        &references_request_record, &combo_graph_request_record, &combo_route_request_record};
    for (int32_t i = 0; i < COUNT_OF(requests); i++)
        json_object_set_new(schemas, requests[i]->name,
                            with_defaults_in_words(record_schema(requests[i], &request_style)));
    study_schemas_add(schemas);
    return schemas;
}

/* Takes over `generated`. */
static void add_components(json_t *document, const char *section, json_t *generated)
{
    json_t *written = json_object_get(json_object_get(document, "components"), section);
    FOR_EACH_MEMBER (name, component, generated)
        if (json_object_get(written, name))
            errx(EXIT_FAILURE, "\"%s\" is generated, so remove it from the hand-written %s", name,
                 section);
    json_object_update_new(written, generated);
}

int main(void)
{
    json_error_t error;
    json_auto_t *document = json_loadf(stdin, JSON_REJECT_DUPLICATES, &error);
    if (!document)
        errx(EXIT_FAILURE, "line %d of the hand-written part: %s", error.line, error.text);
    add_components(document, "parameters", generated_parameters());
    add_components(document, "schemas", generated_schemas());
    if (json_dumpf(document, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) || fflush(stdout))
        err(EXIT_FAILURE, "cannot write the document");
    return EXIT_SUCCESS;
}
