// Boards in the forms that people keep them in.
#include "client/boards/reader.h"
#include "common/rules/board_string.h"
#include "common/rules/phrases.h"
#include "common/util/random.h"
#include "tests/support/testing.h"

static Buffer heard;

static void take(void *context, const Found *found) {
    char marks[MAX_CELLS + 1];
    (void)context;
    if (found->board) board_string_write(found->board, marks);
    if (found->board) buffer_printf(&heard, "%s ", marks);
    if (found->error) buffer_printf(&heard, "error@%zu ", found->line);
    if (found->note) buffer_add_text(&heard, "note ");
}

static const char *take_heard(void) {
    const char *text = format("%s", buffer_text(&heard));
    buffer_free(&heard);
    return text;
}

static const char *read_all(const char *text) {
    BoardReader reader = {.sink = {take, NULL}};
    char *rest = format("%s", text);
    for (const char *line = NULL; (line = strsep(&rest, "\n"));)
        board_reader_add(&reader, line);
    board_reader_end(&reader);
    return take_heard();
}

static void assert_reads(const char *text, const char *wanted) {
    const char *got = read_all(text);
    REQUIRE(strcmp(got, wanted) == 0, "%s\nwanted: %s\n   got: %s", text, wanted, got);
}

TEST(every_form_gives_the_same_board) {
    static const char *const forms[] = {
        "X.X\n.OO\nO.X",
        "x - x\n- o o\no - x",
        "X |   | X\n---------\n  | O | O\n---------\nO |   | X",
        "---------\nX |   | X\n---------\n  | O | O\n---------\nO |   | X\n---------",
        "X| |X\n-----\n |O|O\n-----\nO| |X",
        " X |   | X\n---|---|---\n   | O | O\n---|---|---\n O |   | X",
        ("+---+---+---+\n| X |   | X |\n+---+---+---+\n|   | O | O |\n+---+---+---+\n"
         "| O |   | X |\n+---+---+---+"),
        "| X |   | X |\n|   | O | O |\n| O |   | X |",
        ("┌───┬───┬───┐\n│ X │   │ X │\n├───┼───┼───┤\n│   │ O │ O │\n├───┼───┼───┤\n│ O │   │ X "
         "│\n└───┴───┴───┘"),
        "  a b c\n1 X . X\n2 . O O\n3 O . X",
        "# - 0 1 2\n# 0 X . X\n# 1 . O O\n# 2 O . X",
        "X,,X\n,O,O\nO,,X",
        "X\t\tX\n\tO\tO\nO\t\tX",
        ",A,B,C\n1,X,,X\n2,,O,O\n3,O,,X",
        "[\"X X\", \" OO\", \"O X\"]",
        "[['X', ' ', 'X'], [' ', 'O', 'O'], ['O', '', 'X']]",
        "[\n [\"X\", null, \"X\"],\n [null, \"O\", \"O\"],\n [\"O\", null, \"X\"]\n]",
        "[\"x\",\"\",\"x\",\"\",\"o\",\"o\",\"o\",\"\",\"x\"]",
        "{\"id\": 1, \"board\": \"X X OOO X\"}",
        "'X X OOO X'",
        "X X OOO X",
        "Board Markings: XBXBOOOBX",
        "board markings:\tx.x/.oo/o.x",
        "x,,x,,o,o,o,,x",
        "x,b,x,b,o,o,o,b,x,negative",
        "game 1;X.X;.OO;O.X",
        "Bob,XBXBOOOBX,2020",
        "\"Lee, Ann\",\"X X OOO X\"",
        "board\nXBXBOOOBX",
        "board,label\nXBXBOOOBX,\"win, top row\"",
        "board,label\nXBXBOOOBX,\"win\n\ntop row\"",
        "label;board\n\"win\ntop, row\";XBXBOOOBX",
        "board,\"a long\nheading\"\nXBXBOOOBX,win",
        "┏━━━┳━━━┳━━━┓\n┃X┃ ┃X┃\n┃ ┃O┃O┃\n┃O┃ ┃X┃",
        "```text\nsep=;\nid;board\n;\n1;XBXBOOOBX\n;\n```",
        "a,b,c,d,e,f,g,h,i,class\nx,b,x,b,o,o,o,b,x,false\n,,,,,,,,,",
        "a,b,c,d,e,f,g,h,i\nx,b,x,b,o,o,o,b,x",
        "1,2,3,4,5,6,7,8,9,winner\nx,b,x,b,o,o,o,b,x,o",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_reads(forms[i], "XBXBOOOBX ");
}

TEST(a_quote_that_is_never_closed_is_named) {
    assert_reads("XBXBOOOBX,a\nXBXBOOOBX,\"b\nXBXBOOOBX", "XBXBOOOBX error@2 ");
    assert_reads("\"XBX\nXBXBOOOBX", "error@1 XBXBOOOBX ");
}

TEST(our_own_drawings_read_back_at_every_size_and_in_a_row) {
    uint64_t random_state = 1;
    for (int trial = 0; trial < 2000; trial++) {
        Buffer text = {0};
        const char *wanted = "";
        for (int i = 0; i < 3; i++) {
            Board room = board_empty(
                      (Rules){.n = MIN_SIZE + random_below(&random_state, 7), .k = MIN_K}),
                  *board = &room;
            char marks[MAX_CELLS + 1];
            const int fullness = random_below(&random_state, 5);
            for (int cell = 0; cell < board_cell_count(board); cell++)
                if (random_below(&random_state, 4) < fullness)
                    board->cells[cell] = (uint8_t)(MARK_X + random_below(&random_state, 2));
            board_string_write(board, marks);
            wanted = format("%s%s ", wanted, marks);
            if (random_below(&random_state, 2))
                draw_plain(&text, board, true);
            else
                draw_report(&text, board, STATUS_NEW, trial % 3);
        }
        assert_reads(buffer_text(&text), wanted);
        buffer_free(&text);
    }
}

TEST(a_line_that_is_a_whole_board_stays_one) {
    assert_reads("---------", "BBBBBBBBB ");
    assert_reads("---------\nXXXBOOOBX\n---------\n---------",
                 "BBBBBBBBB XXXBOOOBX BBBBBBBBB BBBBBBBBB ");
    assert_reads("X.X\n---\nO.X\n---------", "XBXBBBOBX BBBBBBBBB ");
    assert_reads("X|.|X\n.|.|.\nO|.|X\nXXX|BOO|OBX\n---------", "XBXBBBOBX XXXBOOOBX BBBBBBBBB ");
    assert_reads("x,x,x,b,o,o,o,b,x,", "XXXBOOOBX ");
    assert_reads("[\"XXXBOOOBX\", \"BBBBBBBBB\"]", "XXXBOOOBX BBBBBBBBB ");
}

TEST(two_readings_are_told) {
    assert_reads("'XOX OXO XOX     '", "XOXBOXOBXOXBBBBB note ");
    assert_reads("'XOX OXO XOX'", "XOXOXOXOX ");
    assert_reads("XOX OXO XOX     ", "XOXOXOXOX note ");
    assert_reads("\"X  O  X  O  X  O  X  O  X\"", "XOXOXOXOX note ");
    assert_reads(repeat("....X....\n", 9), format("%snote ", repeat("BBBBXBBBB ", 9)));
    assert_reads(repeat("....X....\n", 10), repeat("BBBBXBBBB ", 10));
    assert_reads("x,b,x,b,o,o,o,b,x,o", "error@1 ");
    board_read_argument("XOX OXO XOX     ", (Sink){take, NULL});
    assert_string_equal(take_heard(), "XOXBOXOBXOXBBBBB note ");
}

TEST(what_is_broken_gets_one_error_and_costs_no_other_board) {
    assert_reads("X.X\n.OO\nXXXBOOOBX", "error@1 XXXBOOOBX ");
    assert_reads("XXXBOOOBX\nnonsense\nXXX\n\nhello,world", "XXXBOOOBX error@2 error@3 error@5 ");
    assert_reads("hello,world", "error@1 ");
    assert_reads("hello,world\nXXXBOOOBX", "error@1 XXXBOOOBX ");
    assert_reads("XO\nXXXBOOOB\nXXXBOOOBX", "error@1 error@2 XXXBOOOBX ");
    assert_reads("---+---+---\nXXXBOOOBX", "error@1 XXXBOOOBX ");
    assert_reads("[[1,0,1],[0,0,0],[1,1,1]]\n[\"XX\", \"O\"]", "error@1 error@2 ");
    assert_reads("[\"X X\"\nXXXBOOOBX", "error@1 XXXBOOOBX ");
    assert_reads("XXXBOOOBX,BBBBXBBBB,label,XXXBOOOBX", "XXXBOOOBX ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_form_gives_the_same_board),
        CASE(a_quote_that_is_never_closed_is_named),
        CASE(our_own_drawings_read_back_at_every_size_and_in_a_row),
        CASE(a_line_that_is_a_whole_board_stays_one),
        CASE(two_readings_are_told),
        CASE(what_is_broken_gets_one_error_and_costs_no_other_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
