/* A skill while it is read: what its table, its clock and its timeline share. */
#pragma once

#include "api/pack/records/common.h"
#include "api/pack/records/retime.h"

enum { ARMOR_LEVEL_MAX = 1000 };

typedef enum Drive { DRIVE_SKILL, DRIVE_ACTION } Drive;

typedef struct SkillDraft {
    Skill skill; /* `frames` stays 0 if an error or a missing clip hides the length. */
    Drive drive;
    int32_t parts[PLAIN_PHASES], total; /* startup, active and recovery; `frames` */
    LIST(Phase) phases;
    Entries markers, cost;
    LIST(void) listed;
    LIST(Item) items;
    int32_t windows;
    json_t *spans; /* Null unless the skill's layout is wanted. */
} SkillDraft;

/* cancel.c */
enum { OUTCOME_COUNT = 3, LINKED_MAX = 256 };
extern const Choice outcome_choices[OUTCOME_COUNT];
extern const FieldType FIELD_SKILL_TAG; /* Symbol: a tag that is asked of skills */
extern const Record cancel_record;
/* Warns of `cancels` whose frames a skill lacks. All skills must have been read. */
void cancels_check(Reader *reader);

/* Gives `commit` for `hj`, and so on. */
const char *marker_long_name(const char *name);

/* Works out the skill's fps, length, phases and markers from the fields read so far. */
void clock_settle(Reader *reader, const Node *node, void *target);

/* Gives the entry of `markers` that has the name or its alias, or null. */
const Entry *clock_own_marker(const SkillDraft *draft, const char *name);

typedef LIST(int32_t) Frames;

/* The frames that a number or a name stands for, in order: several for a clip's event, and none
 * after an error. */
Frames clock_frames(Reader *reader, const SkillDraft *draft, const Node *node);

/* The first and the last frames of each phase that `node` names: none after an error. */
void clock_phase_frames(Reader *reader, const SkillDraft *draft, const Node *node, Frames *from,
                        Frames *to);

/* Whether the skill's clips have root motion, or might once a missing one is there. */
bool clock_has_root(const SkillDraft *draft, const Node *node);

/* Whether an item of that type may have `from` and `to`. */
bool timeline_takes_window(const char *type);

/* Warns of the items of the timeline `list` that an edit has left behind. There must be some. */
void active_frames_check(Reader *reader, const Node *list, const SkillDraft *draft);

/* Checks the items against each other, and keeps them. */
void timeline_finish(Reader *reader, const Node *node, SkillDraft *draft);

/* layout.c. The first starts the layout, and fills in names and lengths that an error has hidden,
 * so that the rest of the skill can be placed. A marker without a `node` is a clip's event. */
void layout_add_phases(Reader *reader, const Node *node, SkillDraft *draft);
void layout_add_marker(Reader *reader, const SkillDraft *draft, const Node *node, Marker marker);
void layout_add_item(Reader *reader, const SkillDraft *draft, const Node *node, bool is_window,
                     int32_t from, int32_t to);
