#include "client/screen/prompt.h"

#include <string.h>
#include <utf8proc.h>

#include "client/screen/paint.h"
#include "common/util/text.h"

static const struct {
    const char *label;
    size_t max_characters; // 0 for yes or no
} forms[] = {
    [PROMPT_SIZE] = {"Board size (3 to 9):", 3},
    [PROMPT_NAME] = {"Your name:", MAX_NAME_CHARS},
    [PROMPT_OTHER_NAME] = {"Second player's name:", MAX_NAME_CHARS},
    [PROMPT_CODE] = {"The game's code:", MAX_CHAT_CHARS}, // a whole link may be pasted
    [PROMPT_MOVE] = {"Move (row,column):", 8},
    [PROMPT_CHAT] = {"Say:", MAX_CHAT_CHARS},
    [PROMPT_SEAT] = {"You still have a seat in a game. Take it back?", 0},
    [PROMPT_RESIGN] = {"Resign this round?", 0},
    [PROMPT_MENU] = {"Leaving now resigns the round. Go to the start page?", 0},
    [PROMPT_QUIT] = {"Leaving now resigns the round. Quit?", 0},
};

void prompt_open(Prompt *prompt, PromptKind kind, const char *text) {
    prompt->kind = kind;
    text_copy(prompt->text, sizeof prompt->text, text);
}

static void type(Prompt *prompt, int32_t character) {
    char encoded[5] = "";
    const size_t size = (size_t)utf8proc_encode_char(character, (utf8proc_uint8_t *)encoded);
    if (text_count_characters(prompt->text) == forms[prompt->kind].max_characters ||
        text_check(encoded, size) != TEXT_OK)
        beep();
    else
        memcpy(prompt->text + strlen(prompt->text), encoded, size + 1);
}

static PromptResult confirm(const Prompt *prompt, Press press) {
    const int32_t letter = press.kind == PRESS_CHARACTER ? press_as_command(press).character : 0;
    if (letter == 'y' || (letter == 'q' && prompt->kind == PROMPT_QUIT)) return PROMPT_ANSWERED;
    // Any other key cancels, or a word typed by mistake, like "ready", could resign.
    return letter == 'n'                 ? PROMPT_REFUSED
           : prompt->kind == PROMPT_SEAT ? PROMPT_STAYS
                                         : PROMPT_CANCELLED;
}

PromptResult prompt_press(Prompt *prompt, Press press) {
    if (press.kind == PRESS_ESCAPE) return PROMPT_CANCELLED;
    if (forms[prompt->kind].max_characters == 0) return confirm(prompt, press);
    if (press.kind == PRESS_CHARACTER) type(prompt, press.character);
    if (press.kind == PRESS_BACKSPACE && prompt->text[0])
        text_copy(prompt->text, strlen(prompt->text), prompt->text);
    return press.kind == PRESS_ENTER ? PROMPT_ANSWERED : PROMPT_STAYS;
}

void prompt_paint(const Prompt *prompt) {
    if (forms[prompt->kind].max_characters == 0)
        paint_keys((const char *const[]){"y", "yes", "n", "no", NULL});
    else
        paint_keys((const char *const[]){"Enter", "done", "Esc", "cancel", NULL});
    int x = 2 + paint_text(LINES - 2, 1, COLS, A_BOLD, forms[prompt->kind].label);
    const char *tail = prompt->text;
    for (int32_t character = 0; *tail && x + paint_width_of(tail) >= COLS - 1;)
        tail += text_decode(tail, &character);
    x += paint_text(LINES - 2, x, COLS, A_NORMAL, tail);
    move(LINES - 2, x);
}
