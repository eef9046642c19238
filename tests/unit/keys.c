// Bytes from a terminal to key presses, and presses to edited text.
#include "client/screen/widgets/keys.h"
#include "tests/support/testing.h"

// Presses as text: a character as itself, a pasted one in brackets, any other key by its number.
static void take_all(KeyDecoder *decoder, bool has_paused, Buffer *out) {
    for (Press press; keys_take(decoder, has_paused, &press);) {
        if (press_is_text(press))
            buffer_printf(out, press.character > '~' ? "%sU+%X" : "%s%c",
                          press.kind == PRESS_PASTED ? "+" : "", press.character);
        else if (press.kind == PRESS_CLICK)
            buffer_printf(out, "<click %d,%d>", press.y, press.x);
        else if (press.kind != PRESS_OTHER)
            buffer_printf(out, "<%d>", press.kind);
    }
}

// However the bytes are split between reads.
static void assert_decodes(const char *bytes, const char *expected) {
    for (size_t step = 1; step <= strlen(bytes); step++) {
        KeyDecoder decoder = {0};
        Buffer out = {0};
        for (size_t i = 0; bytes[i]; i++) {
            decoder.bytes[decoder.length++] = (unsigned char)bytes[i];
            if ((i + 1) % step == 0) take_all(&decoder, false, &out);
        }
        take_all(&decoder, true, &out);
        assert_string_equal(buffer_text(&out), expected);
        buffer_free(&out);
    }
}

static const char *key(PressKind kind) {
    return format("<%d>", kind);
}

TEST(known_sequences_are_one_press) {
    assert_decodes("\x1b[A", key(PRESS_UP));
    assert_decodes("\x1bOD", key(PRESS_LEFT));
    assert_decodes("\x1b[1;5D", key(PRESS_WORD_LEFT));
    assert_decodes("\x1b\x1b[C", key(PRESS_RIGHT));
    assert_decodes("\x1b\x7f", key(PRESS_ERASE_WORD));
    assert_decodes("\x1b[4~", key(PRESS_END));
    assert_decodes("\x1b", key(PRESS_ESCAPE));
    assert_decodes("\x1bOp\x1bOl\x1bOr\x1bOM", format("0,2%s", key(PRESS_ENTER)));
    assert_decodes("\x1b[<0;12;6M\x1b[<0;12;6m\x1b[<64;1;1M", "<click 5,11>");
    assert_decodes("\x1b[M ,&\x1b[M#,&", "<click 5,11>");
}

TEST(unknown_sequences_leave_no_letters_behind) {
    const char *const unknown[] = {
        "\x1b[15;2~",      "\x1b[[A",    "\x1b[2$",     "\x1bOP",
        "\x1bq",           "\x1b[?1;2c", "\x1b[113;5u", "\x1b]11;rgb:0/0/0\a",
        "\x1bP1$r0m\x1b\\"};
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        assert_decodes(format("a%sb", unknown[i]), "ab");
}

TEST(a_paste_is_only_text) {
    assert_decodes("\x1b[200~q\r\x7f\x1b[Ar\x1b[201~q", "+q+ +rq");
}

TEST(text_is_utf8_and_other_bytes_are_dropped) {
    assert_decodes("é王!", "U+E9U+738B!");
    assert_decodes("\xe9t\xe9", "t");
}

static const char *edited(const char *bytes, size_t max_characters) {
    KeyDecoder decoder = {.length = strlen(bytes)};
    TextField field = {0};
    memcpy(decoder.bytes, bytes, decoder.length);
    for (Press press; keys_take(&decoder, true, &press);)
        text_field_press(&field, press, max_characters);
    return format("%.*s|%s", (int)field.cursor, field.text, field.text + field.cursor);
}

TEST(a_field_edits_as_a_shell_does) {
    assert_string_equal(edited("one two \x17", 20), "one |");
    assert_string_equal(edited("né王\x1b[D\x7fo", 20), "no|王");
    assert_string_equal(edited("王b\x01\x1b[3~a\x05!", 20), "ab!|");
    assert_string_equal(edited("one two\x1b[1;5D\x15", 20), "|two");
    assert_string_equal(edited("one two\x01\x1b[1;5C\x0b", 20), "one|");
    assert_string_equal(edited("\x7f\x1b[D\x1b[C\x04", 20), "|");
    assert_string_equal(edited("abcd", 3), "abc|");
    assert_string_equal(edited("\x1b[200~  a\r\n b\x1b[201~", 20), "a b|");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(known_sequences_are_one_press), CASE(unknown_sequences_leave_no_letters_behind),
        CASE(a_paste_is_only_text),          CASE(text_is_utf8_and_other_bytes_are_dropped),
        CASE(a_field_edits_as_a_shell_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
