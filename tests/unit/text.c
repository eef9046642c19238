// Reading and writing text: board strings, drawings, lines, fields and addresses.
#include "common/util/text.h"
#include "client/link/address.h"
#include "common/rules/board_string.h"
#include "common/rules/phrases.h"
#include "common/util/scan.h"
#include "common/wire/framer.h"
#include "tests/support/testing.h"

// The canonical board, or the complaint.
static const char *read_marks(const char *typed) {
    Board *board = &(Board){0};
    Problem problem;
    char marks[MAX_CELLS + 1];
    if (!board_string_read(typed, board, &problem)) return format("%s", problem.text);
    board_string_write(board, marks);
    return format("%s", marks);
}

TEST(typed_forms_mean_the_same_board) {
    const char *forms[] = {
        "xxxbooobx",       "XXX/.OO/O.X",          "x,x,x,b,o,o,o,b,x",         "\"XXX-OOO_X\"",
        " 'XXX BOO OBX' ", "XXX\tBOO\tOBX",        "x, x, x; b, o, o; o, b, x", "|XXX|BOO|OBX|",
        "“XXXBOOOBX”",     "XXX\u00a0BOO\u00a0OBX"};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_string_equal(read_marks(forms[i]), "XXXBOOOBX");
    assert_string_equal(read_marks(repeat("b", 81)), repeat("B", 81));
}

TEST(a_bad_board_string_names_its_cause) {
    assert_contains(read_marks("XXXBOOOB"), "this one has 8");
    assert_contains(read_marks("XOXO"), "this one has 4");
    assert_contains(read_marks(""), "this one has 0");
    assert_contains(read_marks(repeat("B", 100)), "this one has 100");
    assert_contains(read_marks("XXXB00OBX"), "Mark 5 is a zero");
    assert_contains(read_marks("XX/XBOO/OBX"), "unequal length");
    assert_contains(read_marks("XO/XO/XO/XO/XO/XO/XO/XO"), "a row of this board has 4");
    assert_contains(read_marks("XXXBOOOBZ"), "Mark 9 is 'Z'");
    assert_contains(read_marks("ХXXBOOOBX"), "U+0425");
    assert_contains(read_marks("\"XXXBOOOBX"), "never closed");
    assert_contains(read_marks("XXX\"BOOOBX"), "around the whole");
    assert_contains(read_marks("XX\xff"), "not UTF-8");
    assert_lacks(read_marks("X\x1b[2J"), "\x1b");
}

static const char *drawing_of(const char *marks, int margin) {
    Board *board = &(Board){0};
    Problem problem;
    Buffer text = {0};
    assert_true(board_string_read(marks, board, &problem));
    if (margin < 0)
        draw_plain(&text, board, true);
    else
        draw_report(&text, board, STATUS_IN_PROGRESS, margin);
    const char *drawing = format("%s", buffer_text(&text));
    buffer_free(&text);
    return drawing;
}

TEST(both_drawings_are_exact) {
    assert_string_equal(drawing_of("XBXBOOOBB", 2), "GAME STATUS: IN PROGRESS\n"
                                                    "GAME BOARD:\n"
                                                    "  ---+---+---\n"
                                                    "   X |   | X\n"
                                                    "  ---+---+---\n"
                                                    "     | O | O\n"
                                                    "  ---+---+---\n"
                                                    "   O |   |\n"
                                                    "  ---+---+---\n");
    assert_contains(drawing_of("BBBX BBBB BBBB BBBB", 0), "\n---+---+---+---\n   |   |   | X\n");
    assert_string_equal(drawing_of("BBBX BOBB BBBB XBBB", -1),
                        "- 0 1 2 3\n0 . . . X\n1 . O . .\n2 . . . .\n3 X . . .\n");
}

// The lines of a stream that arrives in pieces of that size.
static const char *framed(const char *bytes, size_t piece) {
    Framer framer = {0};
    const char *lines = "";
    const size_t size = strlen(bytes);
    for (size_t used = 0, end = 0; end < size;) {
        end = end + piece < size ? end + piece : size;
        for (Line line = {.kind = LINE_READY}; line.kind != LINE_UNFINISHED;) {
            used += framer_next(&framer, bytes + used, end - used, end == size, &line);
            if (line.kind != LINE_UNFINISHED)
                lines = format("%s[%s]", lines, line.kind == LINE_READY ? line.text : "long");
        }
    }
    return lines;
}

TEST(framing_does_not_depend_on_the_pieces) {
    const char *longest = repeat("a", MAX_COMMAND_BYTES);
    const char *stream = format("a\r\nb\rc\n\n%s\r\n%sa\r\n\xff\xfb\x01xy\bz", longest, longest);
    for (size_t piece = 1; piece < 3000; piece += piece / 8 + 1)
        assert_string_equal(framed(stream, piece), format("[a][b][c][][%s][long][xz]", longest));
}

TEST(any_text_survives_a_field) {
    const char *texts[] = {"", "a", "a b", "\"", "\\", "a\\\" x=1", "=", "王 小明", "\\\\ "};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Buffer line = {0};
        buffer_add_text(&line, "OK NAME");
        field_text(&line, "name", texts[i]);
        field_number(&line, "after", 7);
        assert_string_equal(field_of(buffer_text(&line), "name"), texts[i]);
        assert_string_equal(field_of(buffer_text(&line), "after"), "7");
        buffer_free(&line);
    }
}

TEST(unsafe_characters_are_caught_and_replaced) {
    const char *unsafe[] = {"\x1b",         "\x7f",         "\r",   "\xc2\x9b", "\xe2\x80\xa8",
                            "\xe2\x80\xae", "\xe2\x81\xa6", "\xff", "\xc0\x80", "\xed\xa0\x80"};
    for (size_t i = 0; i < COUNT_OF(unsafe); i++) {
        char *text = format("é%s王", unsafe[i]);
        assert_int_not_equal(text_check(text, strlen(text)), TEXT_OK);
        text_make_safe(text);
        assert_string_equal(text, format("é%s王", repeat("?", strlen(unsafe[i]))));
    }
    char cut[6];
    text_copy(cut, sizeof cut, "王小明");
    assert_string_equal(cut, "王");
}

static const char *read_address(const char *typed) {
    Address address = {.host = "default", .port = 1};
    Problem problem;
    return address_read(&address, typed, &problem) ? format("%s %d", address.host, address.port)
                                                   : "refused";
}

TEST(addresses_are_read_as_people_write_them) {
    assert_string_equal(read_address("example.org"), "example.org 1");
    assert_string_equal(read_address(" example.org:80 "), "example.org 80");
    assert_string_equal(read_address(":80"), "default 80");
    assert_string_equal(read_address("::1"), "::1 1");
    assert_string_equal(read_address("[::1]"), "::1 1");
    assert_string_equal(read_address("[::1]:7333"), "::1 7333");
    const char *bad[] = {"host:",     "host:0", "host:65536",   "host:x",
                         "[::1]7333", "a b",    "http://host/", repeat("h", 300)};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_string_equal(read_address(bad[i]), "refused");
}

TEST(a_code_is_picked_out_of_what_is_pasted) {
    static const char *const pasted[] = {"K7QM3X",
                                         " (K7QM3X).",
                                         "Game K7QM3X.",
                                         "ttt-client example.org:7333 --join K7QM3X",
                                         "http://a:1/#K7QM3X?x=1",
                                         "See http://a:1/#/watch/K7QM3X, now"};
    for (size_t i = 0; i < COUNT_OF(pasted); i++)
        assert_string_equal(scan_pasted_code(format("%s", pasted[i])), "K7QM3X");
    assert_string_equal(scan_pasted_code(format("k7qm3x.")), "k7qm3x");
    assert_string_equal(scan_pasted_code(format("no such thing")), "no such thing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(typed_forms_mean_the_same_board),
        CASE(a_bad_board_string_names_its_cause),
        CASE(both_drawings_are_exact),
        CASE(framing_does_not_depend_on_the_pieces),
        CASE(any_text_survives_a_field),
        CASE(unsafe_characters_are_caught_and_replaced),
        CASE(addresses_are_read_as_people_write_them),
        CASE(a_code_is_picked_out_of_what_is_pasted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
