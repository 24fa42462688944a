#include "tests/unit/importing.h"

#define HEADER "move,startup,active,recovery,damage,on_hit,on_block\n"
#define JAB_ROW "jab,3,2,7,30,4,-1\n"

/* 4 ahead after 2 + 7 frames is 13 of stun, and 1 behind is 8. */
static const char JAB[] =
    "{'fps': 60, 'startup': 3, 'active': 2, 'recovery': 7, 'timeline': [{'type': 'hit',"
    " 'during': 'active', 'damage': 30, 'hitstun': 13, 'blockstun': 8}],"
    " 'meta': {'on_hit': '4', 'on_block': '-1'}}";

static const ImportOptions PLAIN = {.startup = "before-active"};

static void import_table(const char *text)
{
    import_text("moves.csv", text, PLAIN);
}

static void stun_is_derived_from_advantage(void **state)
{
    (void)state;
    import_table(HEADER JAB_ROW);
    assert_imported("jab", NULL, JAB);
    assert_string_equal(imported_findings(), "");
}

static void given_stun_wins_over_advantage(void **state)
{
    (void)state;
    import_table(
        "move,startup,active,recovery,hitstun,on hit,chip,hitstop\njab,3,2,7,14,4,2.5,8\n");
    assert_imported("jab", "timeline",
                    "[{'type': 'hit', 'during': 'active', 'hitstun': 14, 'chip': 2.5, "
                    "'hitstop': 8}]");
    assert_contains(imported_findings(), "2: \"jab\": its hitstun gives +5, where on_hit says +4");
}

static void options_set_the_rate_and_how_startup_counts(void **state)
{
    (void)state;
    import_text("m.csv", HEADER "jab,4,2,7,30,4,-1\n", (ImportOptions){.startup = "first-active"});
    assert_imported("jab", NULL, JAB);
    import_text("m.csv", HEADER JAB_ROW, (ImportOptions){.fps = "59.94"});
    assert_imported("jab", "fps", "59.94");
    import_text("m.csv", HEADER JAB_ROW, (ImportOptions){.fps = "0"});
    assert_refused(IMPORT_BAD_OPTION, "fps is a number from 1 to 1000");
    import_text("m.csv", HEADER JAB_ROW, (ImportOptions){.startup = "first"});
    assert_refused(IMPORT_BAD_OPTION, "before-active or first-active");
    import_text("m.csv", HEADER "jab,0,2,7,30,4,-1\n", (ImportOptions){.startup = "first-active"});
    assert_refused(IMPORT_BAD_CONTENT, "cannot be the first active frame");
}

static void a_table_reads_the_same_however_it_is_saved(void **state)
{
    (void)state;
    static const char *const TABLES[] = {
        "\xEF\xBB\xBFmove,startup,active,recovery,damage,on_hit,on_block\r\njab,3,2,7,30,4,-1",
        "move,startup,active,recovery,damage,on_hit,on_block\rjab,3,2,7,30,4,-1\r",
        "sep=;\nMOVE;Start-up;ACTIVE;Recovery;Dmg;On Hit;On Block\njab;3;2;7;30;4;-1\n",
        "\tMove\tStartup (f)\tActive frames\tRecovery\tDamage\tHit Adv.\tBlock Advantage\n"
        "\tjab\t3f\t2 frames\t7.0\t30.00\t4\t-1\n",
        "Frame data, season 2,,\n,,\n\n" HEADER ",,,\n\n" JAB_ROW HEADER ",,,,,,\n",
        "\"move\", \"startup\" ,active,recovery,damage,on_hit,on_block,,\n"
        "\" jab\u00A0\", 3 ,\"2\",7,30,4,-1,,\n",
        "move;startup;active;recovery;damage;on_hit;on_block\njab;3E0;2.00E+00;70e-1;3.000E+01;4;-"
        "1\n",
        HEADER "\xEF\xBB\xBFMove,Start-up,ACTIVE,Recovery\n" JAB_ROW,
        HEADER "jab,３,２,７,３０,4,-1\n",
        "on_block|on_hit|damage|recovery|active|startup|name\n-1|4|30|7|2|3|jab\n",
        "motionName,frameNumber,attack.StartUp,attack.Active,attack.HitDamage,onHit,onBlock\n"
        "jab,12,3,2,30,4,-1\n",
        "move,startup,recovery,total,damage,on_hit,on_block\njab,3,7,12,30,4,-1\n",
        ",startup,active,recovery,damage,on_hit,on_block\n" JAB_ROW,
        "move;startup;active;recovery;damage;on_hit;on_block\njab;3,0;2,00;7,0E+00;30,00;4;-1\n",
    };
    for (size_t i = 0; i < sizeof TABLES / sizeof *TABLES; i++) {
        import_text("Moves.TSV", TABLES[i], PLAIN);
        assert_imported("jab", NULL, JAB);
        assert_int_equal(imported_count(), 1);
        assert_int_equal(imported.left_out, 0);
    }
}

static void ids_come_from_id_then_character_and_move(void **state)
{
    (void)state;
    import_table("id,character,move,total\n5LP,Ken,jab,9\n,Ken,旋风斩,9\n");
    assert_imported("5LP", "meta", "{'character': 'Ken', 'move': 'jab'}");
    assert_imported("Ken.旋风斩", "recovery", "9");
    import_table("character_id,move,total\nken,jab,9\nken,\"LP/MP\n(air)\",9\n");
    assert_imported("ken.jab", "recovery", "9");
    assert_imported("ken.LP_MP (air)", "meta", "{'move': 'LP/MP\\n(air)'}");
    assert_contains(imported_findings(), "its id has \"_\" in place of \"/\"");
    import_table("character id,character,move,total\n7,Ken,jab,9\n");
    assert_imported("Ken.jab", "meta", "{'character id': '7'}");
    import_table("name,command,total\n,1,9\nHook,2,9\n");
    assert_imported("2", "meta", "{'name': 'Hook'}");
    import_table("command,name,total\n1,Jab,9\n");
    assert_imported("Jab", "meta", "{'command': '1'}");
}

static void other_columns_are_kept_and_named_once(void **state)
{
    (void)state;
    import_table("move,total,Stun,,Stun,Notes\na,9,70,x,80,\"say \"\"hi\"\",\r\nthen "
                 "go\"\nb,9,,,,6\" tall\n");
    assert_imported("a", "meta", "{'Stun': '70', 'column 4': 'x', 'column 5': '80'}");
    assert_imported("a", "description", "'say \\'hi\\',\\nthen go'");
    assert_imported("b", "description", "'6\\' tall'");
    assert_string_equal(imported_findings(),
                        "1: these columns have no effect, and are kept in each skill's meta: "
                        "\"Stun\", \"column 4\", \"column 5\"\n");
}

static void import_with_columns(const char *text, const char *first, const char *second)
{
    const char *columns[] = {first, second};
    import_text("m.csv", text, (ImportOptions){.columns = columns, .column_count = second ? 2 : 1});
}

static void any_header_can_be_named(void **state)
{
    (void)state;
    import_with_columns("招式,startup,active,recovery,Raw Power,on_hit,on_block\n" JAB_ROW,
                        "move=招式", "damage=raw power");
    assert_imported("jab", NULL, JAB);
    import_with_columns(HEADER JAB_ROW, "chip=damage", "on-hit=");
    assert_imported("jab", "timeline",
                    "[{'type': 'hit', 'during': 'active', 'chip': 30, 'blockstun': 8}]");
    import_with_columns(HEADER JAB_ROW, "damage=Power", NULL);
    assert_refused(IMPORT_BAD_CONTENT, "1: no column is headed \"Power\"");
    import_with_columns(HEADER JAB_ROW, "power=damage", NULL);
    assert_refused(IMPORT_BAD_OPTION, "FIELD is one of id, character, move");
    import_with_columns(HEADER JAB_ROW, "chip=a", "chip=b");
    assert_refused(IMPORT_BAD_OPTION, "named twice");
}

static void headers_may_be_chinese_or_japanese(void **state)
{
    (void)state;
    static const char *const HEADERS[] = {
        "技能名,前摇,攻击帧,后摇,伤害,命中帧差,防御帧差\n",
        "招式名稱,前搖（幀）,持續幀數,後搖(F),傷害,命中硬直差,被防\n",
        "技,発生,持続,硬直,ダメージ,ヒット,ガード\n",
        "技名,発生フレーム,持続F,硬直,威力,ヒット時 硬直差,ガード時\n",
    };
    for (size_t i = 0; i < sizeof HEADERS / sizeof *HEADERS; i++) {
        import_table(text_printf("%sjab,3帧,２Ｆ,7フレーム,30,4,-1\n", HEADERS[i]));
        assert_imported("jab", NULL, JAB);
        assert_string_equal(imported_findings(), "");
    }
    import_table("技能名,前摇,攻击帧,后摇,伤害,受击硬直\n一段斩,6,3,12,40,16\n");
    assert_imported("一段斩", "timeline",
                    "[{'type': 'hit', 'during': 'active', 'damage': 40, 'hitstun': 16}]");

    /* A header with two meanings gives way to one with a single meaning. */
    import_table("技名,硬直,後隙,ガード,ガード硬直差,発生,持続\njab,20,7,上,-1,3,2\n");
    assert_imported("jab", "recovery", "7");
    assert_imported("jab", "meta", "{'硬直': '20', 'ガード': '上', 'on_block': '-1'}");
}

static void a_sheet_may_have_a_column_for_each_move(void **state)
{
    (void)state;
#define FIELDS(indent)                                                                             \
    indent "startup,3,9\n" indent "active,2,3\n" indent "recovery,7,22\n" indent                   \
           "damage,30,\n" indent "on hit,4,\n" indent "on block,-1,-11\n"
    static const char *const SHEETS[] = {"move,jab,sweep\n" FIELDS(""), ",jab,sweep\n" FIELDS(""),
                                         "Season 2\n\n,Name,jab,sweep\n" FIELDS(",")};
    for (size_t i = 0; i < sizeof SHEETS / sizeof *SHEETS; i++) {
        import_table(SHEETS[i]);
        assert_imported("jab", NULL, JAB);
        assert_imported("sweep", "timeline",
                        "[{'type': 'hit', 'during': 'active', 'blockstun': 14}]");
        assert_int_equal(imported_count(), 2);
    }
    import_table("move,jab,,jab\ntotal,9,10,11\n");
    assert_string_equal(
        imported_findings(),
        "1: column 3 is left out: it names no move\n"
        "1: \"jab\" is left out: column 2 has the same id; rename one, or add an id column\n");
    import_table("move,jab,sweep\nstartup,3,9\nactive,2,3\nrecovery,7,22\nchip,2,5,3\ndamage,3");
    assert_contains(imported_findings(), "5: this row is not read: it has 4 cells under 3");
    assert_contains(imported_findings(), "6: this row is not read: the file ends after 2 of its 3");
    assert_imported("jab", "timeline", "[{'type': 'hit', 'during': 'active'}]");

    import_table("move,total\nstartup,9\nrecovery,20\ndamage,30\n");
    assert_imported("damage", "recovery", "30");
}

static void a_row_that_was_cut_off_is_left_out(void **state)
{
    (void)state;
    import_table(HEADER JAB_ROW "sweep,9,3,22,9");
    assert_contains(imported_findings(),
                    "3: \"sweep\" is left out: the file ends after 5 of its 7 cells");
    assert_int_equal(imported_count(), 1);

    import_table(HEADER JAB_ROW "sweep,9,3,22,9\n");
    assert_string_equal(imported_findings(), "3: \"sweep\": it has only 5 cells under 7 headers\n");
    import_table(HEADER "sweep,9,3,22,9");
    assert_string_equal(imported_findings(), "2: \"sweep\": it has only 5 cells under 7 headers\n");

    /* Whoever typed this one does not write empty cells, but the last row still may be cut. */
    import_table(HEADER "a,1,1,1\nb,1,1,1,5\nsweep,9,3,22,9");
    assert_string_equal(imported_findings(), "4: \"sweep\": it has only 5 cells under 7 headers\n");
    assert_int_equal(imported_count(), 3);
}

static void a_bad_row_is_reported_and_the_others_come_in(void **state)
{
    (void)state;
    static const char *const ROWS[][2] = {
        {"a,fast,2,7,30,,", "startup \"fast\""},
        {"a,-3,2,7,30,,", "startup \"-3\""},
        {"a,\"11, 4\",2,7,30,,", "startup \"11, 4\""},
        {"a,31~54,2,7,30,,", "is a range"},
        {"a,\"i10, ,i20\",,7,30,,", "omits hits"},
        {"a,3,until land,7,30,,", "active \"until land\""},
        {"a,3,\"17, (varies), 3\",7,30,,", "active \"17, (varies), 3\""},
        {"a,9,2-28,7,30,,", "active \"2-28\""},
        {"a,3,1x65,7,30,,", "active \"1x65\""},
        {"a,3,0,7,30,,", "it has damage but no active frames"},
        {"a,3,-,0,30,,", "no frame after its startup"},
        {"a,3,2,7.5,30,,", "recovery \"7.5\""},
        {"a,3,2,37-65,30,,", "recovery \"37-65\""},
        {"a,3,2,,30,,", "no recovery and no total"},
        {"a,,2,7,30,,", "no startup"},
        {"a,0,0,0,0,,", "it lasts 0 frames"},
        {"a,3,2,99999999999,30,,", "recovery"},
        {"a,3,2,7,12,5,4,-1", "it has 8 cells under 7 headers"},
        {"..,3,2,7,30,,", "\"..\" is left out"},
        {",3,2,7,30,,", "names no move"},
        {"a,3,2,7,\"30", "a quote opens and does not close"},
        {"Total,12,5,29,120,,", "seems to sum up the rows above"},
        {"first,9,9,9,9,,", "line 2 has the same id"},
    };
    for (size_t i = 0; i < sizeof ROWS / sizeof *ROWS; i++) {
        import_table(
            text_printf(HEADER "first,1,1,1,\"1\n\",,\n\n%s\n\"jab\",3,2,7,30,4,-1\n", ROWS[i][0]));
        assert_contains(imported_findings(), ROWS[i][1]);
        assert_memory_equal(imported_findings(), "5: ", 3);
        assert_int_equal(imported.left_out, 1);
        assert_int_equal(imported_count(), 2);
        assert_imported("first", "startup", "1");
        assert_imported("jab", NULL, JAB);
    }
}

static void a_file_that_is_no_table_is_refused(void **state)
{
    (void)state;
    import_table("");
    assert_refused(IMPORT_BAD_CONTENT, "no row looks like a header");
    import_table(HEADER);
    assert_refused(IMPORT_BAD_CONTENT, "it holds no skill");
    import_table("move,startup,active\njab,3,2\n");
    assert_refused(IMPORT_BAD_CONTENT, "1: the header has no column for recovery or total");
    import_table("move,total,damage,dmg\njab,3,2,1\n");
    assert_refused(IMPORT_BAD_CONTENT, "columns 3 (\"damage\") and 4 (\"dmg\") could both be");
    import_table(HEADER JAB_ROW "move,active,startup,recovery\nkick,2,9,7\n");
    assert_refused(IMPORT_BAD_CONTENT, "3: this header has other columns than that on line 1");
    import_table(HEADER JAB_ROW "caf\xE9,3,2,7\n");
    assert_refused(IMPORT_BAD_SYNTAX, "3: this is not UTF-8");
    import_text("moves.xlsx", HEADER JAB_ROW, PLAIN);
    assert_refused(IMPORT_BAD_CONTENT, "save a workbook as CSV");
}

static void an_encoding_is_named_and_never_guessed(void **state)
{
    (void)state;
    static const char GBK[] = "move,total\r\n\xD5\xB6\xBB\xF7,9\r\n",
                      UTF16[] = "\xFF\xFEi\0d\0\t\0t\0o\0t\0a\0l\0\n\0\xA9\x65\t\0009";
    import_text("m.csv", GBK, (ImportOptions){.encoding = "gbk"});
    assert_imported("斩击", "recovery", "9");
    import_table(GBK);
    assert_refused(IMPORT_BAD_SYNTAX, "2: this is not UTF-8 text; name the table's encoding");
    import_bytes("m.txt", UTF16, sizeof UTF16, (ImportOptions){.encoding = "UTF-16"});
    assert_imported("斩", "recovery", "9");
    import_bytes("m.txt", UTF16, sizeof UTF16 - 1, (ImportOptions){.encoding = "UTF-16"});
    assert_refused(IMPORT_BAD_SYNTAX, "2: this is not UTF-16 text");
    import_bytes("m.txt", UTF16 + 2, sizeof UTF16 - 2, (ImportOptions){.encoding = "CP1252"});
    assert_refused(IMPORT_BAD_SYNTAX, "1: this is not CP1252 text, since it holds a null");
    import_table("move,total\n\xF4\x90\x80\x80,9\n");
    assert_refused(IMPORT_BAD_SYNTAX, "2: this is not UTF-8 text");
    import_text("m.csv", GBK, (ImportOptions){.encoding = "chinese-ish"});
    assert_refused(IMPORT_BAD_OPTION, "not \"chinese-ish\"");
}

static void import_rows(int rows, int columns)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    for (int row = 0; row <= rows; row++) {
        fputs(row ? "jab,9" : "move,total", out);
        for (int column = 2; column < columns; column++)
            fputs(",x", out);
        fputc('\n', out);
    }
    fclose(out);
    import_table(text);
    free(text);
}

static void rows_and_cells_are_limited(void **state)
{
    (void)state;
    import_rows(20000, 2);
    assert_int_equal(imported.left_out, 19999);
    import_rows(20001, 2);
    assert_int_equal(imported.status, IMPORT_BAD_CONTENT);
    import_rows(1001, 1000);
    assert_refused(IMPORT_BAD_CONTENT, "1002: a table has at most 20000 rows and 1000000 cells");
}

static void a_pack_passes_through(void **state)
{
    (void)state;
    import_text("pack.yaml", "skills:\n  jab: {frames: 9}\n", PLAIN);
    assert_imported("jab", NULL, "{'frames': 9}");
    import_text("pack.json", "{\n\"skills\": }", PLAIN);
    assert_refused(IMPORT_BAD_SYNTAX, "2: ");
}

static void street_fighter_v_stun_is_not_hitstun(void **state)
{
    (void)state;
    import_outside("frame-data/sfv-s1-ryu.csv", (ImportOptions){.startup = "first-active"});
    assert_int_equal(imported_count() + (size_t)imported.left_out, 75);
    assert_imported("stand LP", "timeline",
                    "[{'type': 'hit', 'during': 'active', 'damage': 30, 'chip': 0, 'hitstun': 13,"
                    " 'blockstun': 11, 'hitstop': 8}]");
    assert_contains(imported_findings(), "\"jump LP\" is left out: it has no recovery");
}

static void fightingice_has_a_total(void **state)
{
    (void)state;
    import_outside("frame-data/fightingice-zen-Motion.csv", PLAIN);
    assert_int_equal(imported_count() + (size_t)imported.left_out, 56);
    assert_imported("STAND_A", "recovery", "11");
    assert_imported("STAND_A", "timeline",
                    "[{'type': 'hit', 'during': 'active', 'damage': 5, 'chip': 0}]");
    assert_imported("DASH", "timeline", "[]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stun_is_derived_from_advantage),
        cmocka_unit_test(given_stun_wins_over_advantage),
        cmocka_unit_test(options_set_the_rate_and_how_startup_counts),
        cmocka_unit_test(a_table_reads_the_same_however_it_is_saved),
        cmocka_unit_test(ids_come_from_id_then_character_and_move),
        cmocka_unit_test(other_columns_are_kept_and_named_once),
        cmocka_unit_test(any_header_can_be_named),
        cmocka_unit_test(headers_may_be_chinese_or_japanese),
        cmocka_unit_test(a_sheet_may_have_a_column_for_each_move),
        cmocka_unit_test(a_row_that_was_cut_off_is_left_out),
        cmocka_unit_test(a_bad_row_is_reported_and_the_others_come_in),
        cmocka_unit_test(a_file_that_is_no_table_is_refused),
        cmocka_unit_test(an_encoding_is_named_and_never_guessed),
        cmocka_unit_test(rows_and_cells_are_limited),
        cmocka_unit_test(a_pack_passes_through),
        cmocka_unit_test(street_fighter_v_stun_is_not_hitstun),
        cmocka_unit_test(fightingice_has_a_total),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
