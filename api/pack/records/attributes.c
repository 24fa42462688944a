#include "api/pack/records/attributes.h"

#include <string.h>

bool attributes_accept_name(Reader *reader, const Node *entry)
{
    const char *name = entry->key;
    if (strcmp(name, "hp") == 0 || strcmp(name, "max_hp") == 0)
        at_key(FAIL(reader, entry, "the maximum of health is the attribute \"hp\""));
    else if (expr_is_member(name))
        at_key(FAIL(reader, entry, "every actor has \"%s\" in expressions; choose another name",
                    name));
    else
        return true;
    return false;
}

static void suspect_slip(Reader *reader, const Node *entry)
{
    for (int i = 0; i < ATTRIBUTE_BUILT_IN_COUNT; i++)
        names_suspect_slip(reader, entry, entry->key, built_in_attributes[i].name,
                           "is no built-in attribute, so only an expression can give it an effect");
}

AttributeBases attributes_of(Reader *reader, Entries entries)
{
    AttributeBases bases = {SCRATCH(reader, AttributeBase, (size_t)entries.count), 0};
    for (const Entry *entry = entries.items; entry && entry < entries.items + entries.count;
         entry++) {
        const char *name = entry->node->key;
        const Expr *value = entry->value;
        const bool is_hp = strcmp(name, "hp") == 0;
        if (!is_hp && !attributes_accept_name(reader, entry->node))
            continue;
        if (is_hp && value->op == OP_CONSTANT && amount_of(value->value) <= 0)
            FAIL(reader, entry->node, "\"hp\" must be above 0");
        suspect_slip(reader, entry->node);
        fact_note(reader, FACT_ATTRIBUTE, name);
        bases.items[bases.count++] =
            (AttributeBase){names_index(reader, TABLE_ATTRIBUTES, entry->node, name), *value};
    }
    return bases;
}

static int32_t place_of(AttributeBases bases, int32_t attribute)
{
    for (int32_t i = 0; i < bases.count; i++)
        if (bases.items[i].attribute == attribute)
            return i;
    return NONE;
}

typedef LIST(int32_t) Places;

static void collect_reads(Reader *reader, const Expr *expr, AttributeBases bases, Places *reads)
{
    const bool own = expr->op == OP_ATTRIBUTE && expr->party == PARTY_SELF;
    const int32_t place = own ? place_of(bases, expr->index) : NONE;
    reader_charge(reader, own ? (size_t)bases.count : 1);
    if (place != NONE)
        PUSH(reader, int32_t, *reads, place);
    for (int i = 0; i < expr->operand_count; i++)
        collect_reads(reader, &expr->operands[i], bases, reads);
}

typedef enum Visit { VISIT_NOT_YET, VISIT_UNDER_WAY, VISIT_DONE } Visit;

typedef struct Ordering {
    Reader *reader;
    const Node *node;
    AttributeBases all, ordered;
    Visit *visits;
} Ordering;

static void place_after_reads(Ordering *ordering, int32_t place)
{
    Reader *reader = ordering->reader;
    const AttributeBase *base = &ordering->all.items[place];
    if (ordering->visits[place] == VISIT_UNDER_WAY) {
        const char *name = pack_reader(reader)->tables[TABLE_ATTRIBUTES].items[base->attribute];
        FAIL(reader, node_at(reader, ordering->node, name), "\"%s\" is worked out from itself",
             name);
    }
    if (ordering->visits[place] != VISIT_NOT_YET)
        return;
    ordering->visits[place] = VISIT_UNDER_WAY;
    Places reads = {0};
    collect_reads(reader, &base->value, ordering->all, &reads);
    for (int32_t i = 0; i < reads.count; i++)
        place_after_reads(ordering, reads.items[i]);
    ordering->visits[place] = VISIT_DONE;
    ordering->ordered.items[ordering->ordered.count++] = *base;
}

AttributeBases attributes_ordered(Reader *reader, const Node *node, AttributeBases inherited,
                                  AttributeBases own)
{
    const size_t most = (size_t)inherited.count + (size_t)own.count;
    Ordering ordering = {reader,
                         node,
                         {SCRATCH(reader, AttributeBase, most), 0},
                         {NEW(reader, AttributeBase, most), 0},
                         SCRATCH(reader, Visit, most)};
    for (int32_t i = 0; i < inherited.count; i++)
        if (place_of(own, inherited.items[i].attribute) == NONE)
            ordering.all.items[ordering.all.count++] = inherited.items[i];
    for (int32_t i = 0; i < own.count; i++)
        ordering.all.items[ordering.all.count++] = own.items[i];
    for (int32_t i = 0; i < ordering.all.count; i++)
        place_after_reads(&ordering, i);
    return ordering.ordered;
}
