/* The routes that measure the ways from one skill to another. */
#include "api/routes/graph.h"
#include "service/http/routes.h"
#include "service/store/definitions.h"

typedef json_t *RoutesAnswer(const RoutesRequest *request, const Library *library,
                             Problems *problems);

static Reply answer(Request *request, const Record *record, RoutesAnswer *work_out)
{
    RoutesRequest asked = {0};
    if (!request_read_body(request, record, &asked))
        return request_failure(request);
    Transaction *transaction = store_read(request->service->store);
    const Library library = asked.library ? definitions_library(transaction) : library_of(NULL);
    return request_answer(request, transaction, work_out(&asked, &library, &request->problems),
                          NULL);
}

Reply measure_combo_graph(Request *request)
{
    return answer(request, &combo_graph_request_record, combo_graph);
}

Reply play_combo_route(Request *request)
{
    return answer(request, &combo_route_request_record, combo_route);
}
