#include "api/import/table/draft.h"

#include <stdarg.h>

const char *draft_cell(const MoveDraft *draft, MoveColumn column)
{
    return table_field(draft->table, draft->row, column);
}

bool draft_has(const MoveDraft *draft, MoveColumn column)
{
    return !notation_is_blank(cell_text(draft_cell(draft, column)).text);
}

bool draft_refuse(MoveDraft *draft, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_decref(draft->cause);
    draft->cause = json_vsprintf(format, arguments);
    va_end(arguments);
    return false;
}

bool draft_refuse_cell(MoveDraft *draft, MoveColumn column, const char *why)
{
    return draft_refuse(draft, "%s \"%s\" %s", column_name(column), draft_cell(draft, column), why);
}

void draft_remark(MoveDraft *draft, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(draft->remarks, json_vsprintf(format, arguments));
    va_end(arguments);
}

bool draft_skip_cell(MoveDraft *draft, MoveColumn column, const char *why)
{
    draft_remark(draft, "%s \"%s\" %s, and is not read", column_name(column),
                 draft_cell(draft, column), why);
    draft->figures[column].count = 0;
    draft->unread[column] = true;
    return false;
}

bool draft_accept(MoveDraft *draft, MoveColumn column, const char *rest)
{
    if (rest && *rest)
        draft_remark(draft, "%s \"%s\" is read without \"%s\"", column_name(column),
                     draft_cell(draft, column), rest);
    return rest != NULL;
}
