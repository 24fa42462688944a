#include "api/import/table/headers.h"

#include "api/import/table/notation.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct HeaderNames {
    const char *usual[USUAL_HEADERS_MAX]; /* The first is the field's own name. */
    const char *fallbacks[RANKS_MAX - USUAL_HEADERS_MAX];
} HeaderNames;

#define IMPACT_HEADERS "impact", "発生", "发生", "發生"

/* The names are spelled as header_key returns them, with the likeliest first. Japanese 硬直 alone
 * is the attacker's recovery, and ガード alone may be a guard level, so both come last. */
static const HeaderNames NAMES[COLUMN_COUNT] = {
    [COLUMN_ID] = {{"id", "skillid", "moveid"},
                   {"技能id", "招式id", "技能编号", "技能編號", "スキルid", "技id"}},
    [COLUMN_CHARACTER] = {{"character", "charactername", "char", "chara", "fighter", "hero"},
                          {"characterid", "charid", "角色", "角色名", "角色名称", "角色名稱",
                           "角色id", "英雄", "キャラ", "キャラ名", "キャラクター",
                           "キャラクター名"}},
    [COLUMN_MOVE] = {{"move", "movename", "skill", "skillname", "motionname", "name", "attack",
                      "ability", "command", "input"},
                     {"技能名",   "技能名称", "技能名稱", "技能", "招式",
                      "招式名",   "招式名称", "招式名稱", "技名", "技",
                      "スキル名", "スキル",   "动作",     "動作", "名称",
                      "名稱",     "名前",     "指令",     "出招", "コマンド"}},
    [COLUMN_DESCRIPTION] = {{"description", "notes", "note"},
                            {"描述", "技能描述", "说明", "說明", "説明", "备注", "備註", "備考"}},
    [COLUMN_STARTUP] = {{"startup", "windup"},
                        {"前摇", "前搖", "起手", "启动", "啟動", "发动", "發動", IMPACT_HEADERS}},
    [COLUMN_ACTIVE] = {{"active"},
                       {"攻击帧", "攻擊幀", "判定帧", "判定幀", "有效帧", "有效幀", "持续", "持續",
                        "持続"}},
    [COLUMN_RECOVERY] = {{"recovery", "endlag"},
                         {"后摇", "後搖", "收招", "收招硬直", "恢复帧", "恢復幀", "後隙", "硬直"}},
    [COLUMN_TOTAL] = {{"total", "frames", "framenumber", "framecount"},
                      {"总帧", "總幀", "全体", "全體", "全体硬直", "総フレーム", "帧数", "幀數"}},
    [COLUMN_DAMAGE] = {{"damage", "dmg", "hitdamage", "basedamage"},
                       {"伤害", "傷害", "伤害值", "傷害值", "基础伤害", "基礎傷害", "ダメージ",
                        "威力"}},
    [COLUMN_CHIP] = {{"chip", "chipdamage", "chipdmg", "guarddamage", "blockdamage"},
                     {"磨血", "削血", "格挡伤害", "格擋傷害", "削り", "削り値", "削りダメージ"}},
    [COLUMN_HITSTUN] = {{"hitstun"},
                        {"受击硬直", "受擊硬直", "命中硬直", "ヒット硬直", "のけぞり"}},
    [COLUMN_BLOCKSTUN] = {{"blockstun", "guardstun", "shieldstun"},
                          {"防御硬直", "防禦硬直", "格挡硬直", "格擋硬直", "ガード硬直"}},
    [COLUMN_HITSTOP] = {{"hitstop", "hitlag", "hitfreeze"},
                        {"顿帧", "頓幀", "卡肉", "打击停顿", "打擊停頓", "ヒットストップ"}},
    [COLUMN_ON_HIT] = {{"on_hit", "hitadvantage", "hitadv", "hitframe", "advantageonhit",
                        "advonhit", "onhitadv", "onhitadvantage"},
                       {"命中帧差", "命中幀差", "命中硬直差", "命中有利", "ヒット硬直差",
                        "ヒット時硬直差", "ヒット時", "ヒット"}},
    [COLUMN_ON_BLOCK] = {{"on_block", "blockadvantage", "blockadv", "blockframe",
                          "advantageonblock", "advonblock", "onblockadv", "onblockadvantage",
                          "onguard"},
                         {"防御帧差", "防禦幀差", "被防帧差", "被防幀差", "防御硬直差",
                          "防禦硬直差", "防御有利", "防禦有利", "被防", "ガード硬直差",
                          "ガード時硬直差", "ガード時", "ガード"}},
};

const char *column_name(MoveColumn column)
{
    return NAMES[column].usual[0];
}

HeaderKey header_key(const char *header)
{
    const CellText plain = cell_text(header);
    HeaderKey key = {{0}};
    size_t used = 0;
    for (const char *at = plain.text; *at && used + 1 < KEY_BYTES; at++) {
        const unsigned char character = (unsigned char)*at;
        if (character >= 0x80 || isalnum(character))
            key.text[used++] = (char)tolower(character);
    }
    return key;
}

static bool same_name(const char *a, const char *b)
{
    return strcmp(header_key(a).text, header_key(b).text) == 0;
}

/* "Start-up", "Startup (f)" and "startup frames" all match the name "startup". */
static bool key_matches(const char *key, const char *name)
{
    static const char *const UNITS[] = {"",   "f",  "frame",    "frames",
                                        "帧", "幀", "帧数",     "幀數",
                                        "数", "數", "フレーム", "フレーム数"};
    for (; *name; name++)
        if (*name != '_' && *key++ != *name)
            return false;
    for (size_t i = 0; i < sizeof UNITS / sizeof *UNITS; i++)
        if (strcmp(key, UNITS[i]) == 0)
            return true;
    return false;
}

static int index_among(const char *key, const char *const *names, int count)
{
    for (int i = 0; i < count && names[i]; i++)
        if (key_matches(key, names[i]))
            return i;
    return -1;
}

static int rank_of(const char *key, const HeaderNames *names)
{
    const int usual = index_among(key, names->usual, USUAL_HEADERS_MAX);
    const int fallback = index_among(key, names->fallbacks, RANKS_MAX - USUAL_HEADERS_MAX);
    return usual >= 0 || fallback < 0 ? usual : USUAL_HEADERS_MAX + fallback;
}

bool header_names_impact(const char *header)
{
    static const char *const HEADERS[] = {IMPACT_HEADERS};
    return index_among(header_key(header).text, HEADERS, sizeof HEADERS / sizeof *HEADERS) >= 0;
}

HeaderRanks header_ranks(const char *header, const HeaderChoices *choices)
{
    static const char GROUP[] = "attack."; /* As in FightingICE's "attack.StartUp". */
    const bool grouped = strncmp(header, GROUP, strlen(GROUP)) == 0;
    const HeaderKey key = header_key(grouped ? header + strlen(GROUP) : header);
    HeaderRanks ranks;
    bool taken = false;
    for (MoveColumn column = 0; column < COLUMN_COUNT; column++) {
        const char *chosen = choices->headers[column];
        const bool named = chosen && *chosen && *header && same_name(header, chosen);
        ranks.of[column] = named ? strcmp(header, chosen) != 0 : -1;
        taken |= named;
    }
    for (MoveColumn column = 0; !taken && column < COLUMN_COUNT; column++)
        if (!choices->headers[column])
            ranks.of[column] = rank_of(key.text, &NAMES[column]);
    return ranks;
}

static void refuse_choice(const ImportSource *source, const char *choice)
{
    char fields[256] = "";
    for (MoveColumn column = 0; column < COLUMN_COUNT; column++)
        snprintf(fields + strlen(fields), sizeof fields - strlen(fields), "%s%s",
                 column ? ", " : "", column_name(column));
    import_fail(source, IMPORT_BAD_OPTION, 0,
                "column is FIELD=HEADER, not \"%s\", and FIELD is one of %s", choice, fields);
}

HeaderChoices header_choices(const ImportSource *source)
{
    HeaderChoices choices = {{0}};
    for (int i = 0; i < source->options->column_count; i++) {
        const char *choice = source->options->columns[i], *equals = strchr(choice, '=');
        char field[KEY_BYTES];
        snprintf(field, sizeof field, "%.*s", equals ? (int)(equals - choice) : 0, choice);
        MoveColumn column = 0;
        while (column < COLUMN_COUNT && !same_name(field, column_name(column)))
            column++;
        if (!equals || column == COLUMN_COUNT)
            refuse_choice(source, choice);
        else if (choices.headers[column])
            import_fail(source, IMPORT_BAD_OPTION, 0, "the column for %s is named twice",
                        column_name(column));
        else
            choices.headers[column] = equals + 1;
    }
    return choices;
}
