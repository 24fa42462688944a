#include "api/pack/records/skill.h"

enum {
    TYPE_SPEED = EFFECT_TYPE_COUNT,
    TYPE_LOOP,
    TYPE_HOLD,
    TYPE_MOVE,
    TYPE_LINK,
    TYPE_INVULNERABLE,
    TYPE_ARMOR,
    TYPE_HURTBOX,
    TYPE_MODIFIER,
    TYPE_TRIGGER,
};

typedef struct ItemDraft {
    Item item;
    int type; /* Among timeline_types. */
    const Node *frame, *from, *to, *during;
    Duration every;
    Hurtbox hurtbox;
    Skill *skill;
} ItemDraft;

static void read_phase(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)reader;
    (void)field;
    *(const Node **)member = node;
}

static const FieldType phase_name = {"a phase's name", JSON({"type" : "string"}),
                                     .read = read_phase};

static const Field moment_fields[] = {
    {"frame", &FIELD_FRAME, AT(ItemDraft, frame),
     "Its frame: a number, a marker, `start` or `end`. On the name of a clip's events, it fires at "
     "each.",
     .pick = PICK_EXACTLY_ONE},
    {"during", &phase_name, AT(ItemDraft, during),
     "A phase, in place of `frame`. It fires on that phase's first frame.",
     .pick = PICK_EXACTLY_ONE},
};
static const Record moment_record = {FIELDS(moment_fields)};

static const Field window_fields[] = {
    {"from", &FIELD_FRAME, AT(ItemDraft, from),
     "Its first frame: a number, a marker, `start` or `end`.", .needs = "to",
     .pick = PICK_EXACTLY_ONE},
    {"to", &FIELD_FRAME, AT(ItemDraft, to), "Its last frame, included.", .needs = "from"},
    {"frame", &FIELD_FRAME, AT(ItemDraft, frame), "The only frame, in place of `from` and `to`.",
     .pick = PICK_EXACTLY_ONE},
    {"during", &phase_name, AT(ItemDraft, during),
     "A phase, such as `active`, in place of frames. The window is open for that phase, and "
     "follows it when its length changes.",
     .pick = PICK_EXACTLY_ONE},
};
static const Record window_record = {FIELDS(window_fields)};

static const Field fall_fields[] = {
    {"speed", &FIELD_EXPRESSION, AT(Fall, speed), "Its downward speed at the start.",
     .fallback = "0", .unit = "m/s"},
    {"forward", &FIELD_EXPRESSION, AT(Fall, forward), "Its forward speed.", .fallback = "0",
     .unit = "m/s"},
    {"acceleration", &FIELD_EXPRESSION, AT(Fall, acceleration), "How fast the fall speeds up.",
     .fallback = "0", FROM_ZERO, .unit = "m/s²"},
    {"until_height", &FIELD_EXPRESSION, AT(Fall, until_height),
     "The clock resumes once the ground is nearer than this.", .fallback = "0", FROM_ZERO,
     .unit = "m"},
};

static const Record fall_record = {
    "fall",
    "a fall",
    "The plunge of a jump slash. Root motion and gravity are off while it lasts.",
    FIELDS(fall_fields),
    .size = sizeof(Fall),
};

#define OF(type) VARIANT(TYPE_##type)
#define EFFECTS (VARIANT(EFFECT_TYPE_COUNT) - 1)
#define MOMENTS ((EFFECTS & ~VARIANT(EFFECT_HIT)) | OF(SPEED) | OF(HOLD))

static const Field item_fields[] = {
    {"type", &FIELD_CHOICE, AT(ItemDraft, type), "What happens.", CHOICES(timeline_types),
     REQUIRED},
    {INCLUDE(moment_record), .only = MOMENTS},
    {INCLUDE(window_record), .only = ~MOMENTS},
    {INCLUDE(effect_record), AT(Item, effect), .form = AS_POINTER, .only = EFFECTS},
    {"every", &FIELD_DURATION, AT(ItemDraft, every),
     "It can land on the same victim again after this.", POSITIVE, .only = VARIANT(EFFECT_HIT),
     .group = "Victims"},
    {"when", &FIELD_CONDITION, AT(Item, when),
     "It takes effect only if this holds as it opens; a link's is read on each use.",
     .only = ~(EFFECTS | OF(TRIGGER)), .group = ""},

    {"speed", &FIELD_EXPRESSION, AT(Item, speed), "The factor on the skill's speed.",
     RANGE(0, 10000), .above = true, REQUIRED, .only = OF(SPEED)},

    {"times", &FIELD_EXPRESSION, AT(Item, times), "How many passes it makes in all.",
     RANGE(1, NUMBER_MAX), .pick = PICK_AT_LEAST_ONE, .only = OF(LOOP)},
    {"duration", &FIELD_DURATION, AT(Item, duration),
     "How long it goes on. The pass under way finishes.", .pick = PICK_AT_LEAST_ONE,
     .only = OF(LOOP)},
    {"while", &FIELD_CONDITION, AT(Item, condition), "It goes on while this holds.",
     .pick = PICK_AT_LEAST_ONE, .only = OF(LOOP) | OF(HOLD)},
    {"max", &FIELD_DURATION, AT(Item, duration), "The longest that it holds.",
     .pick = PICK_AT_LEAST_ONE, .only = OF(HOLD)},
    {"fall", &FIELD_RECORD, AT(Item, fall), "It holds while the actor falls.", .form = AS_POINTER,
     .record = &fall_record, .pick = PICK_AT_LEAST_ONE, .only = OF(HOLD)},

    {INCLUDE(move_record), AT(Item, move), .form = AS_POINTER, .only = OF(MOVE)},

    {"skill", &FIELD_REFERENCE, AT(ItemDraft, skill), "The skill that a cast may cancel into.",
     .kind = KIND_SKILLS, .use = USE_CASTS, .pick = PICK_AT_LEAST_ONE, .only = OF(LINK)},
    {"skills", &FIELD_REFERENCE, AT(Item, skills), "Several such skills.", .form = AS_LIST,
     .kind = KIND_SKILLS, .use = USE_CASTS, .fewest = 1, .most = LINKED_MAX,
     .pick = PICK_AT_LEAST_ONE, .only = OF(LINK)},
    {"tags", &FIELD_SKILL_TAG, AT(Item, tags),
     "A cast may cancel into any other skill with one of these tags.", TAG_LIST, .fewest = 1,
     .pick = PICK_AT_LEAST_ONE, .only = OF(LINK)},
    {"button", &FIELD_BUTTON, AT(Item, button),
     "A press that casts it: of several skills, the first that can start.", .only = OF(LINK)},
    {"outcome", &FIELD_FLAGS, AT(Item, outcome),
     "What this skill must have done. Without it, anything.", CHOICES(outcome_choices), .fewest = 1,
     .only = OF(LINK)},

    {"tags", &FIELD_FILTER, AT(Item, tags), "Only against hits with one of these tags.", TAG_LIST,
     .only = OF(INVULNERABLE) | OF(ARMOR)},

    {"level", &FIELD_WHOLE, AT(Item, level), "A hit needs this much `armor_break` to stun.",
     .fallback = "1", RANGE(1, ARMOR_LEVEL_MAX), .only = OF(ARMOR)},

    {"hurtboxes", &FIELD_RECORD, AT(Item, hurtboxes), "Several hurtboxes.", HURTBOX_LIST,
     .fewest = 1, .pick = PICK_EXACTLY_ONE, .only = OF(HURTBOX)},
    {"shape", &FIELD_RECORD, AT(ItemDraft, hurtbox.shape), "A single hurtbox, of constant size.",
     .record = &shape_record, .blind = SEES_ALL, .pick = PICK_EXACTLY_ONE, .only = OF(HURTBOX)},
    {"part", &FIELD_NAME, AT(ItemDraft, hurtbox.part), "The single hurtbox's name.",
     .fallback = "body", .needs = "shape", .only = OF(HURTBOX)},
    {"multiplier", &FIELD_CONSTANT, AT(ItemDraft, hurtbox.multiplier),
     "Multiplies damage to the single hurtbox.", .fallback = "1", FROM_ZERO, .needs = "shape",
     .only = OF(HURTBOX)},

    {INCLUDE(modifier_record), AT(Item, modifier), .only = OF(MODIFIER)},
    {INCLUDE(trigger_record), AT(Item, trigger), .only = OF(TRIGGER)},
    {INCLUDE(notes_record), .only = ~(EFFECTS | OF(TRIGGER))},
};

bool timeline_takes_window(const char *type)
{
    const int variant = field_choice(&item_fields[0], type);
    return variant != NONE && !(VARIANT(variant) & MOMENTS);
}

static void begin_item(Reader *reader, const Node *node, void *target)
{
    (void)reader;
    Item *item = target;
    item->listed = node ? node->index : 0;
    item->button = NONE;
    item->outcome = OUTCOME_ANY;
}

static void settle_effect(Reader *reader, const Node *node, ItemDraft *draft)
{
    Item *item = &draft->item;
    Effect *effect = item->effect;
    item->type = ITEM_EFFECT;
    if (!effect->select) {
        item->when = effect->when;
        effect->when = (Expr){0};
    }
    if (effect->type != EFFECT_HIT)
        return;
    if (effect->select || effect->who == PARTY_SELF) {
        const char *unless =
            "on a hit with \"select\" or \"who\": \"self\", which has one \"frame\"";
        refuse_idle(reader, node, "from", unless);
        refuse_idle(reader, node, "every", unless);
        return;
    }
    item->type = ITEM_HIT;
    item->hit = effect->hit;
    item->hit->every = draft->every;
    item->effect = NULL;
}

static void settle_link(Reader *reader, ItemDraft *draft)
{
    Skills *skills = &draft->item.skills;
    Skill **all = NEW(reader, Skill *, (size_t)skills->count + 1);
    all[0] = draft->skill;
    for (int32_t i = 0; i < skills->count; i++)
        all[i + 1] = skills->items[i];
    *skills = (Skills){all, skills->count + 1};
}

static void settle_type(Reader *reader, const Node *node, ItemDraft *draft)
{
    static const ItemType types[] = {ITEM_SPEED,    ITEM_LOOP,         ITEM_HOLD,  ITEM_MOVE,
                                     ITEM_LINK,     ITEM_INVULNERABLE, ITEM_ARMOR, ITEM_HURTBOX,
                                     ITEM_MODIFIER, ITEM_TRIGGER};
    Item *item = &draft->item;
    if (draft->type < EFFECT_TYPE_COUNT) {
        settle_effect(reader, node, draft);
        return;
    }
    item->type = types[draft->type - EFFECT_TYPE_COUNT];
    if (item->type == ITEM_LINK && draft->skill)
        settle_link(reader, draft);
    if (item->type == ITEM_HURTBOX && node_has(node, "shape"))
        item->hurtboxes = (Hurtboxes){reader_keep(reader, &draft->hurtbox, 1, sizeof(Hurtbox)), 1};
    if (item->type == ITEM_TRIGGER)
        trigger_check(reader, node, &item->trigger, VARIANT(ON_BLOCKED + 1) - 1, "a window");
    if (item->type == ITEM_MOVE && item->move->mode == MOVE_COMPENSATORY &&
        !clock_has_root(scope_of(reader)->skill, node->parent->parent))
        FAIL(reader, node_at(reader, node, "mode"),
             "a compensatory move needs the skill to have a clip with \"root\"");
}

static void add_item(Reader *reader, const Node *node, Item item, int32_t from, int32_t to)
{
    SkillDraft *skill = scope_of(reader)->skill;
    item.from = from;
    item.to = to;
    if (to < from)
        FAIL(reader, node_at(reader, node, "to"), "this ends on frame %d, before it starts on %d",
             to, from);
    else if (item.type == ITEM_MOVE && item.move->mode == MOVE_INSTANT && to != from)
        FAIL(reader, node_at(reader, node, "to"), "a blink takes one \"frame\"");
    else if (item.type >= ITEM_HIT && ++skill->windows == SKILL_WINDOWS_MAX + 1)
        FAIL(reader, node, "a skill may have at most %d windows", SKILL_WINDOWS_MAX);
    else if (skill->items.count < LIST_ITEMS_MAX)
        PUSH(reader, Item, skill->items, item);
    else
        FAIL(reader, node->parent, "a timeline may fire at most %d items", LIST_ITEMS_MAX);
}

static bool takes_one_frame(const Item *item)
{
    return item->type == ITEM_EFFECT || item->type == ITEM_SPEED || item->type == ITEM_HOLD ||
           (item->type == ITEM_MOVE && item->move->mode == MOVE_INSTANT);
}

static void finish_item(Reader *reader, const Node *node, void *target)
{
    ItemDraft *draft = target;
    const SkillDraft *skill = scope_of(reader)->skill;
    settle_type(reader, node, draft);
    Frames from = {0}, to = {0};
    if (draft->during) {
        clock_phase_frames(reader, skill, draft->during, &from, &to);
        to = takes_one_frame(&draft->item) ? from : to;
    } else {
        from = clock_frames(reader, skill, draft->frame ? draft->frame : draft->from);
        to = draft->frame ? from : clock_frames(reader, skill, draft->to);
    }
    for (int32_t i = 0; skill->spans && i < from.count; i++)
        layout_add_item(reader, skill, node, !takes_one_frame(&draft->item), from.items[i],
                        (i < to.count ? to : from).items[i]);
    if (from.count && to.count && from.count != to.count) {
        FAIL(reader, node,
             "\"from\" stands for %d frames and \"to\" for %d, so they do not pair up", from.count,
             to.count);
        return;
    }
    for (int32_t i = 0; i < from.count && i < to.count; i++) {
        if (i > 0 && draft->item.type == ITEM_TRIGGER)
            draft->item.trigger.index = pack_reader(reader)->trigger_count++;
        add_item(reader, node, draft->item, from.items[i], to.items[i]);
    }
}

/* Items go straight into the skill's draft, so the list itself keeps nothing. */
const Record item_record = {
    "item",
    "a timeline item",
    "An effect on one `frame`, or a window that is open over several.",
    FIELDS(item_fields),
    .draft_size = sizeof(ItemDraft),
    .variety = VARIES_IN_TYPE,
    .begin = begin_item,
    .finish = finish_item,
};

static bool is_above_zero(const Expr *expr)
{
    return !expr_constant(expr) || expr->value > 0;
}

static bool ends_by_itself(const Item *item, const Node *node)
{
    if (node_has(node, "times") || node_has(node, "duration") || node_has(node, "max"))
        return true;
    if (item->fall &&
        (is_above_zero(&item->fall->speed) || is_above_zero(&item->fall->acceleration)))
        return true;
    if (!node_has(node, "while"))
        return !item->fall;
    return item->condition.op != OP_CONSTANT || item->condition.value == 0;
}

static bool can_be_left(const SkillDraft *draft, const Item *stay)
{
    const Skill *skill = &draft->skill;
    if (skill->cancelable || (skill->free && skill->free <= stay->to))
        return true;
    for (int32_t i = 0; i < draft->items.count; i++) {
        const Item *item = &draft->items.items[i];
        if ((item->type == ITEM_LINK || item->type == ITEM_TRIGGER) && item->from <= stay->to &&
            item->to >= stay->from)
            return true;
    }
    return false;
}

static void check_stay(Reader *reader, const Node *node, const SkillDraft *draft, const Item *item)
{
    const bool loop = item->type == ITEM_LOOP;
    reader_charge(reader, (size_t)draft->items.count);
    if (!ends_by_itself(item, node) && !can_be_left(draft, item))
        FAIL(reader, node, "this %s can never end; give it %s", loop ? "loop" : "hold",
             loop         ? "\"times\", a \"duration\", or a \"while\" that can fail"
             : item->fall ? "a \"max\", or its fall a \"speed\""
                          : "a \"max\", or a \"while\" that can fail");
    for (const Item *other = draft->items.items; loop && other < item; other++) {
        if (other->type == ITEM_LOOP && other->from <= item->to && other->to >= item->from) {
            FAIL(reader, node, "loops may not overlap, and another is on frames %d to %d",
                 other->from, other->to);
            break;
        }
    }
}

void timeline_finish(Reader *reader, const Node *node, SkillDraft *draft)
{
    const Node *list = node_member(reader, node, "timeline");
    for (int32_t i = 0; i < draft->items.count; i++) {
        const Item *item = &draft->items.items[i];
        if (item->type == ITEM_LOOP || item->type == ITEM_HOLD)
            check_stay(reader, node_item(reader, list, item->listed), draft, item);
    }
    if (draft->items.count > 0)
        active_frames_check(reader, list, draft);
    draft->skill.timeline.items =
        reader_keep(reader, draft->items.items, draft->items.count, sizeof(Item));
    draft->skill.timeline.count = draft->items.count;
}
