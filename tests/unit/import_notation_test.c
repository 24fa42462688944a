/* How the cells of a frame-data table are read, and what its rows show about its conventions. */
#include "tests/unit/importing.h"

#define HEADER "move,startup,active,recovery,damage,on_hit,on_block\n"
#define COUNT(list) (sizeof(list) / sizeof *(list))

static void import_before_active(const char *text)
{
    import_text("moves.csv", text, (ImportOptions){.startup = "before-active"});
}

static void import_unsaid(const char *text)
{
    import_text("moves.csv", text, (ImportOptions){0});
}

static int number_of(const json_t *holder, const char *key)
{
    return (int)json_integer_value(json_object_get(holder, key));
}

/* A skill as "startup/active/recovery", and then each hit as " first-last:figure". */
static const char *outline(const char *id, const char *field)
{
    const json_t *skill = imported_definition(id), *timeline = json_object_get(skill, "timeline");
    const int startup = number_of(skill, "startup"), active = number_of(skill, "active");
    const char *text = text_printf("%d/%d/%d", startup, active, number_of(skill, "recovery"));
    for (size_t i = 0; i < json_array_size(timeline); i++) {
        const json_t *hit = json_array_get(timeline, i), *figure = json_object_get(hit, field);
        const bool tied = json_object_get(hit, "during");
        text = text_printf("%s %d-%d:%s", text, tied ? startup + 1 : number_of(hit, "from"),
                           tied ? startup + active : number_of(hit, "to"),
                           figure ? text_printf("%.10g", json_number_value(figure)) : "none");
    }
    return text;
}

/* A null `warning` expects none at all. */
static void assert_warns(const char *warning)
{
    if (warning)
        assert_contains(imported_findings(), warning);
    else
        assert_string_equal(imported_findings(), "");
}

typedef struct Case {
    const char *cells, *outline, *warning;
} Case;

/* Each case has the cells of one row after its name, with | between them. */
static void check_rows(const char *header, const char *field, const Case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        import_before_active(text_printf("move|%s\na|%s\n", header, cases[i].cells));
        assert_string_equal(outline("a", field), cases[i].outline);
        assert_warns(cases[i].warning);
    }
}

static void published_timings_are_read(void **state)
{
    (void)state;
    static const Case CASES[] = {
        {"12 + 3|4|30|2000", "15/4/30 16-19:2000", NULL},
        {"6|2|10+12|90", "6/2/22 7-8:90", NULL},
        {"i15~16||r20|9", "14/2/20 15-16:9", NULL},
        {"i23～i24||20|9", "22/2/20 23-24:9", NULL},
        {"6|3(2)3|10|40*50", "6/8/10 7-9:40 12-14:50", NULL},
        {"8|3, (14), 5|20|1, 2", "8/22/20 9-11:1 26-30:2", NULL},
        {"8|4,4,4|20|300", "8/12/20 9-12:100 13-16:100 17-20:100", "is taken as the total"},
        {"6|2 x2, (1), 1|10|5x2*0.5", "6/6/10 7-8:5 9-10:5 12-12:0.5", NULL},
        {"2|2—3|16|2.2", "1/2/16 2-3:2.2", NULL},
        {"4|5-6, 9-10|16|3*4", "4/6/16 5-6:3 9-10:4", NULL},
        {"6|2|51 total|9", "6/2/43 7-8:9", NULL},
        {"6|2|11(13)|9", "6/2/11 7-8:9", "recovery \"11(13)\" is read without \"(13)\""},
        {"9 OR 11**|2|7|9", "9/2/7 10-11:9", "is read without \"OR 11**\""},
        {"6|12(2)|7|9", "6/12/7 7-18:9", "is read without \"(2)\""},
        {"3|7|29|-", "3/7/29", NULL},
        {"1|-|5|N/A", "1/0/5", NULL},
        {"1|-|5|0", "1/0/5", NULL},
        {"14|-|32|60", "14/0/32 15-15:60", "no active frames, so it hits on frame 15 alone"},
        {"i10, i16~17||30|5, 9", "9/18/30 10-10:5 26-27:9", "each hit is assumed to count from"},
        {"i13~14 i8 i12||33|4,4,16", "12/22/33 13-14:4 22-22:4 34-34:16", "a string such as"},
    };
    check_rows("startup|active|recovery|damage", "damage", CASES, COUNT(CASES));

    import_before_active("move,startup,recovery,total\ndash,3,10,13\n");
    assert_string_equal(outline("dash", "damage"), "3/0/10");
    import_text("m.csv", HEADER "ball,14,-,32,60,-1,\n",
                (ImportOptions){.startup = "first-active"});
    assert_string_equal(outline("ball", "hitstun"), "13/1/32 14-14:32");
}

static void a_string_takes_its_middle_hits_from_the_row_before(void **state)
{
    (void)state;
    import_unsaid("command;startup;recovery;damage\n"
                  "1,2,3,4;i10, ,i5;30;1, 2, 3, 4\n1,2;i10, i10;;1, 2\n1,2,3;i10, ,i20~22;;\n"
                  "2,2,2;i10, ,i5;30;1\n2,2;i11, i10;20;1\n");
    assert_string_equal(outline("1,2,3,4", "damage"), "9/38/30 10-10:1 20-20:2 40-42:3 47-47:4");
    assert_warns("5: \"2,2,2\" is left out: startup \"i10, ,i5\" omits hits");
}

static void figures_are_fitted_to_the_hits(void **state)
{
    (void)state;
    static const Case DAMAGE[] = {
        {"6|1(1)1|10|800 (300*500)", "6/3/10 7-7:300 9-9:500", NULL},
        {"6|5|10|30*40", "6/5/10 7-8:30 9-11:40", "does not time its 2 hits"},
        {"6|1|10|30*40", "6/1/10 7-7:30 7-7:40", "so they land together"},
        {"6|1*1*1|10|100", "6/3/10 7-7:33.333 8-8:33.334 9-9:33.333", "in equal parts"},
        {"6|1(1)1|10|1*2*3", "6/3/10 7-7:3 9-9:3", "3 figures for 2 hits"},
        {"6|2|10|1200(2040)", "6/2/10 7-8:1200", "is read without \"(2040)\""},
        {"6|2|10|300, [300 (35)]", "6/2/10 7-8:300", "is read without"},
        {"6|2|10|55+", "6/2/10 7-8:55", "is read without \"+\""},
        {"6|2|10|2.2%", "6/2/10 7-8:2.2", "is read without \"%\""},
    };
    check_rows("startup|active|recovery|damage", "damage", DAMAGE, COUNT(DAMAGE));
    static const Case CHIP[] = {
        {"8|3|20|550 (100)", "8/3/20 9-11:100",
         "the bracket in damage \"550 (100)\" is taken as chip"},
        {"8|1*1|20|250x2 (40, 50)", "8/2/20 9-9:40 10-10:50", "is taken as chip"},
        {"8|1*1|20|250x2 (40)", "8/2/20 9-9:20 10-10:20", "is taken as chip"},
        {"8|3|20|550 (660)", "8/3/20 9-11:none", "is read without"},
    };
    check_rows("startup|active|recovery|damage", "chip", CHIP, COUNT(CHIP));
    static const Case OWN_CHIP[] = {{"8|3|20|550 (100)|7", "8/3/20 9-11:7", "is read without"}};
    check_rows("startup|active|recovery|damage|chip", "chip", OWN_CHIP, COUNT(OWN_CHIP));
}

static void stun_comes_from_its_column_or_the_advantage(void **state)
{
    (void)state;
    static const Case CASES[] = {
        /* The attacker is free on frame 25, and the victim 2 later. */
        {"6|3(2)3|10||2", "6/8/10 7-9:20 12-14:15", NULL},
        {"1|3(8)4|15|37 total|", "1/15/15 2-4:37 13-16:26", NULL},
        {"1|3(8)4|15|12|", "1/15/15 2-4:12 13-16:12", NULL},
        /* 14 frames of stun leave the attacker level if the hit comes with 14 frames left. */
        {"6|9|12|9*9*14|0", "6/9/12 7-9:9 10-13:9 14-15:14",
         "on which the last gives its advantage"},
        {"6|2|20||+31a (+21)", "6/2/20 7-8:53", NULL},
        {"6|2|20||\u22123~+2", "6/2/20 7-8:19", NULL},
        {"6|2|20||-15 to -7", "6/2/20 7-8:7", NULL},
        {"6|2|20||±0", "6/2/20 7-8:22", NULL},
        {"6|2|20||guard break +32", "6/2/20 7-8:54", NULL},
        {"6|2|20||+4 [+10]", "6/2/20 7-8:26", "is read without \"[+10]\""},
        {"6|2|20||KD", "6/2/20 7-8:none", "on_hit \"KD\" gives no frames"},
        {"6|2|20||Soft KD (invuln.)", "6/2/20 7-8:none", "gives no frames"},
        {"6|2|20||ダウン", "6/2/20 7-8:none", "gives no frames"},
        {"6|2|20|long|+1", "6/2/20 7-8:23", "hitstun \"long\" is not a whole number"},
    };
    check_rows("startup|active|recovery|hitstun|on hit", "hitstun", CASES, COUNT(CASES));
}

static void an_unreadable_optional_cell_costs_only_itself(void **state)
{
    (void)state;
    static const char *const CELLS[][3] = {
        {"damage", "see notes", "is not a number"},
        {"damage", "1x65", "is not a number"},
        {"damage", "150 xN, 1000", "is not a number"},
        {"chip", "#REF!", "is not a number"},
        {"hitstun", "7.5", "is not a whole number"},
        {"blockstun", "1*2*3", "does not say how much"},
        {"blockstun", "2 total", "is over before"},
        {"hitstop", "9 total", "does not say how much"},
        {"on_hit", "about 4", "is not an advantage"},
        {"on_block", "-10", "is further behind"},
        {"total", "long", "is not a whole number"},
    };
    for (size_t i = 0; i < COUNT(CELLS); i++) {
        import_before_active(text_printf("move|startup|active|recovery|%s\na|3|2(1)2|7|%s\n",
                                         CELLS[i][0], CELLS[i][1]));
        assert_imported(
            "a", "timeline",
            "[{'type': 'hit', 'from': 4, 'to': 5}, {'type': 'hit', 'from': 7, 'to': 8}]");
        assert_warns(text_printf("2: \"a\": %s \"%s\" %s", CELLS[i][0], CELLS[i][1], CELLS[i][2]));
    }
    static const Case SPARE[] = {
        {"3|2|\"it\nvaries\"|12", "3/2/7 4-5:none", "recovery \"it varies\" is not"},
        {"3|2|varies|12", "3/2/7 4-5:none", "recovery \"varies\" is not a whole number"},
        {"3|until land|7|12", "3/2/7 4-5:none", "active \"until land\" is not frames"},
    };
    check_rows("startup|active|recovery|total", "damage", SPARE, COUNT(SPARE));
}

static void commas_points_and_spaces_are_told_apart(void **state)
{
    (void)state;
    static const struct {
        char separator;
        const char *active, *damage, *other_damage, *hits, *warning;
    } CASES[] = {
        {',', "2", "1,200", "5", " 4-5:1200", NULL},
        {',', "2", "12,000", "5", " 4-5:12000", NULL},
        {',', "2", "1,200.5", "5", " 4-5:1200.5", NULL},
        {',', "2", "1.200", "5", " 4-5:1.2", NULL},
        {',', "1*1", "80,120", "5", " 4-4:80 5-5:120", "\"80,120\" is taken as two hits"},
        {',', "1*1", "100,100", "5", " 4-4:100 5-5:100", "is taken as two hits"},
        {',', "1*1", "1,200", "5", " 4-4:600 5-5:600", "\"1,200\" is taken as 1200"},
        {',', "1*1", "1,200*1,300", "5", " 4-4:1200 5-5:1300", NULL},
        {',', "1*1", "800 (400,400)", "5", " 4-4:400 5-5:400", NULL},
        {',', "2", "80,120", "5", " 4-5:80120", "\"80,120\" is taken as 80120"},
        {',', "2", "80,120", "5, 12", " 4-4:80 5-5:120", "does not time its 2 hits"},
        {',', "2", "300,400", "5", " 4-5:none", "may stand for decimals, thousands or two hits"},
        {',', "2", "300,400", "1,200", " 4-5:300400", "is taken as 300400"},
        {',', "2", "12,5", "5", " 4-5:12.5", "2: from here on, a comma in damage or chip is taken"},
        {',', "2", "12,5", "2.5", " 4-5:12.5", "taken as the decimal mark"},
        {';', "2", "1,200", "2,5*2.5", " 4-5:none", "may stand for"},
        {';', "2", "12,5", "5", " 4-5:12.5", "taken as the decimal mark"},
        {';', "1*1", "12,5*0,25", "5", " 4-4:12.5 5-5:0.25", "taken as the decimal mark"},
        {';', "2", "21,10", "4,4,16", " 4-4:21 5-5:10", "does not time its 2 hits"},
        {';', "2", "1.200", "5", " 4-5:none", "may stand for"},
        {';', "2", "1,200", "5", " 4-5:none", "may stand for"},
        {';', "2", "1.200", "12,5", " 4-5:1200", "3: from here on"},
        {';', "2", "1,200", "12,5", " 4-5:1.2", "3: from here on"},
        {';', "2", "1.200", "12.5", " 4-5:1.2", NULL},
        {';', "2", "1,200", "12.5", " 4-5:1200", NULL},
        {';', "2", "1.200,5", "5", " 4-5:1200.5", "decimal mark"},
        {';', "2", "1 200", "5", " 4-5:1200", NULL},
        {';', "2", "1\u202F200,5", "5", " 4-5:1200.5", "decimal mark"},
        {';', "2", "1'200", "5", " 4-5:1200", NULL},
        {';', "2", "1,2E+03", "5", " 4-5:1200", "decimal mark"},
        {';', "1*1", "80 120", "5", " 4-4:80 5-5:120", "is taken as two hits"},
        {';', "2", "8 12", "5", " 4-5:none", "is not a number"},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        char *text = (char *)text_printf(
            "move|startup|active|recovery|damage\na|3|%s|7|\"%s\"\nb|3|3|7|\"%s\"\n",
            CASES[i].active, CASES[i].damage, CASES[i].other_damage);
        for (char *bar = text; (bar = strchr(bar, '|'));)
            *bar = CASES[i].separator;
        import_before_active(text);
        assert_string_equal(outline("a", "damage"), text_printf("3/2/7%s", CASES[i].hits));
        assert_warns(CASES[i].warning);
    }
}

static void a_table_that_shows_its_startup_convention_is_followed(void **state)
{
    (void)state;
    import_unsaid(
        "move,startup,active,recovery,total\njab,4,3,7,13\nkick,6,2(1)2,9,19\nhop,9,2,7,\n");
    assert_string_equal(outline("jab", "damage"), "3/3/7 4-6:none");
    assert_string_equal(outline("hop", "damage"), "8/2/7 9-10:none");
    assert_warns(NULL);
    import_unsaid("技,発生,持続,硬直,全体\njab,4,3,7,14\n");
    assert_string_equal(outline("jab", "damage"), "4/3/7 5-7:none");
    assert_warns(NULL);
    import_unsaid("move,startup,active,recovery\njab,i4,3,7\nkick,6,2,9\n");
    assert_string_equal(outline("kick", "damage"), "5/2/9 6-7:none");
    assert_warns(NULL);

    import_unsaid("move,startup,active,recovery,total\na,4,3,7,13\nb,4,3,7,13\nc,4,3,7,14\n");
    assert_string_equal(outline("c", "damage"), "3/3/7 4-6:none");
    assert_warns("4: \"c\": its frames add up to 13, not to the total of 14");
    import_before_active("move,startup,active,recovery,total\njab,4,2,7,12\n");
    assert_string_equal(outline("jab", "damage"), "4/2/7 5-6:none");
    assert_warns("13, not to the total of 12; check the startup option");
}

static void a_startup_convention_that_is_assumed_is_named(void **state)
{
    (void)state;
    import_unsaid("move,startup,active,recovery\njab,4,3,7\n");
    assert_string_equal(outline("jab", "damage"), "4/3/7 5-7:none");
    assert_string_equal(imported_findings(),
                        "1: startup is assumed to end before the first active frame, so a startup "
                        "of 4 hits on frame 5; if it hits on frame 4, as in most published tables, "
                        "set the option startup to first-active\n");
    import_unsaid("技,発生,持続,硬直\njab,4,3,7\n");
    assert_string_equal(outline("jab", "damage"), "3/3/7 4-6:none");
    assert_warns(
        "1: startup is assumed to count the first active frame, so a startup of 4 hits on frame 4");
    import_unsaid("move,startup,active,recovery,total\na,4,3,7,13\nb,4,3,7,14\n");
    assert_warns("1: startup is assumed to end before");
    import_unsaid("move,startup,active,recovery,total\na,4,3,7,\nb,4,3,7,13\nc,4,3,7,\n");
    assert_string_equal(outline("a", "damage"), "3/3/7 4-6:none");
    assert_warns("1: startup is assumed to count the first active frame, as on line 3,");

    import_unsaid("move,total\nidle,40\n");
    assert_warns(NULL);
}

static void stun_that_omits_the_frame_of_the_hit_is_made_up(void **state)
{
    (void)state;
    /* 16 frames of stun against 2 + 14 would be level, and the table says 1 ahead. */
#define ROWS "move,startup,active,recovery,hitstun,on hit\na,6,2,14,16,+1\nb,6,2,26,25,-2\n"
    import_before_active(ROWS "c,6,4,17,23,+3\nd,6,2,14,30,KD\n");
    assert_string_equal(outline("a", "hitstun"), "6/2/14 7-8:17");
    assert_string_equal(outline("d", "hitstun"), "6/2/14 7-8:31");
    assert_warns("1: in 3 of 3 rows, the advantage shows that hitstun does not count the frame");
    import_before_active(ROWS);
    assert_string_equal(outline("a", "hitstun"), "6/2/14 7-8:16");
    assert_warns("2: \"a\": its hitstun gives +0, where on_hit says +1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(published_timings_are_read),
        cmocka_unit_test(a_string_takes_its_middle_hits_from_the_row_before),
        cmocka_unit_test(figures_are_fitted_to_the_hits),
        cmocka_unit_test(stun_comes_from_its_column_or_the_advantage),
        cmocka_unit_test(an_unreadable_optional_cell_costs_only_itself),
        cmocka_unit_test(commas_points_and_spaces_are_told_apart),
        cmocka_unit_test(a_table_that_shows_its_startup_convention_is_followed),
        cmocka_unit_test(a_startup_convention_that_is_assumed_is_named),
        cmocka_unit_test(stun_that_omits_the_frame_of_the_hit_is_made_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
