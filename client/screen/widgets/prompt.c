// A letter alone never answers a yes-or-no question, because words typed at the wrong moment often
// have a y. Typing y, yes, n or no selects an answer, and Enter takes it. Any other text shows that
// a sentence is being typed, and closes the question. Wherever yes loses something, no is selected
// at first.
#include "client/screen/widgets/prompt.h"

#include "client/screen/widgets/paint.h"

static const struct {
    const char *label;
    size_t max_characters; // 0 for yes or no
    bool starts_on_yes;
} forms[] = {
    [PROMPT_SIZE] = {"Board size (3 to 9), or ultimate:", 8, false},
    [PROMPT_NAME] = {"Your name:", MAX_NAME_CHARS, false},
    [PROMPT_OTHER_NAME] = {"Second player's name:", MAX_NAME_CHARS, false},
    [PROMPT_CODE] = {"Code or link:", MAX_CHAT_CHARS, false}, // a whole link may be pasted
    [PROMPT_MOVE] = {"Move (row,column):", 8, false},
    [PROMPT_CHAT] = {"Say:", MAX_CHAT_CHARS, false},
    [PROMPT_STRAY] = {"Not a command:", MAX_CHAT_CHARS, false},
    [PROMPT_SEAT] = {"You still have a seat. Take it back?", 0, true},
    [PROMPT_DRAW] = {"Call this round a draw?", 0, false},
    [PROMPT_UNDO] = {"Take back the move?", 0, false},
    [PROMPT_DRAW_OFFERED] = {"Accept the draw?", 0, false},
    [PROMPT_UNDO_OFFERED] = {"Let them take the move back?", 0, false},
    [PROMPT_WITHDRAW_OFFER] = {"Withdraw your offer?", 0, false},
    [PROMPT_CLAIM] = {"Claim the win?", 0, false},
    [PROMPT_NEW_KEY] = {"Change your key, on every device?", 0, false},
    [PROMPT_MUTE] = {"Hide their chat?", 0, false},
    [PROMPT_PLAY_ON] = {"Play the computer from here?", 0, true},
    [PROMPT_LEAVE_TO_PLAY_ON] = {"That ends this series. Play from here?", 0, false},
    [PROMPT_WITHDRAW] = {"Withdraw, and forfeit the rest?", 0, false},
    [PROMPT_LATER] = {"Finish this game later?", 0, true},
    [PROMPT_MENU] = {"Leave, for the start page?", 0, true},
    [PROMPT_QUIT] = {"Quit?", 0, true},
    [PROMPT_RESIGN] = {"Resign this round?", 0, false},
    [PROMPT_RESIGN_TO_MENU] = {"Leaving now resigns the round. Leave?", 0, false},
    [PROMPT_RESIGN_AND_QUIT] = {"Leaving now resigns the round. Quit?", 0, false},
};

void prompt_open(Prompt *prompt, PromptKind kind, const char *text) {
    prompt->kind = kind;
    prompt->is_yes = forms[kind].starts_on_yes;
    text_field_set(&prompt->field, text);
    prompt->answer_start = strlen(prompt->field.text);
}

bool prompt_is_yes_or_no(const Prompt *prompt) {
    return prompt->kind != PROMPT_NONE && forms[prompt->kind].max_characters == 0;
}

// Returns false unless the letter begins or continues the word yes or no.
static bool select_by_letter(Prompt *prompt, Press press) {
    if (press.kind != PRESS_CHARACTER) return false;
    TextField typed = prompt->field;
    text_field_press(&typed, press, MAX_CHAT_CHARS);
    const char *answer = typed.text + prompt->answer_start;
    if (press_as_command(press).character == 'y' || press_as_command(press).character == 'n')
        answer += strlen(answer) - 1; // the player may change their mind
    const bool is_yes = strncasecmp(answer, "yes", strlen(answer)) == 0;
    if (!is_yes && strncasecmp(answer, "no", strlen(answer)) != 0) return false;
    prompt->answer_start = (size_t)(answer - typed.text);
    prompt->field = typed;
    prompt->is_yes = is_yes;
    return true;
}

// Someone who presses q twice means to quit, so the question stays. The letter is kept, because it
// may still be part of a word.
static bool repeat_opening_key(Prompt *prompt, Press press) {
    TextField *field = &prompt->field;
    if (press.kind != PRESS_CHARACTER || prompt->answer_start != strlen(field->text) ||
        press.character != field->text[0])
        return false;
    text_field_press(field, press, MAX_CHAT_CHARS);
    prompt->answer_start = strlen(field->text);
    return true;
}

static PromptResult choose(Prompt *prompt, Press press, Problem *message) {
    if (press.kind == PRESS_ENTER) return prompt->is_yes ? PROMPT_ANSWERED : PROMPT_REFUSED;
    if (press.kind == PRESS_LEFT || press.kind == PRESS_RIGHT || press.kind == PRESS_TAB) {
        prompt->is_yes = !prompt->is_yes;
        return PROMPT_STAYS;
    }
    if (select_by_letter(prompt, press)) return PROMPT_STAYS;
    if (repeat_opening_key(prompt, press)) {
        problem_describe(message, "Choose y or n, then press Enter.");
        return PROMPT_STAYS;
    }
    if (press_is_text(press)) return PROMPT_TYPED_OVER;
    // This question opens by itself, so a key that was meant for the page must not dismiss it.
    return prompt->kind == PROMPT_SEAT ? PROMPT_STAYS : PROMPT_CANCELLED;
}

void prompt_clear_stray_keys(Prompt *prompt, Press press) {
    enum { MOST_SLIP_CHARACTERS = 2 };
    if (prompt->kind == PROMPT_STRAY && press.character >= '0' && press.character <= '9' &&
        text_count_characters(prompt->field.text) <= MOST_SLIP_CHARACTERS)
        text_field_set(&prompt->field, "");
}

PromptResult prompt_press(Prompt *prompt, Press press, Problem *message) {
    const size_t most = forms[prompt->kind].max_characters;
    if (press.kind == PRESS_ESCAPE) text_field_set(&prompt->field, "");
    if (press.kind == PRESS_ESCAPE) return PROMPT_CANCELLED;
    if (prompt_is_yes_or_no(prompt)) return choose(prompt, press, message);
    if (press.kind == PRESS_ENTER) return PROMPT_ANSWERED;
    if (prompt->kind == PROMPT_STRAY && !press_is_text(press) && press.kind != PRESS_BACKSPACE)
        return PROMPT_CANCELLED;
    if (!text_field_press(&prompt->field, press, most))
        problem_describe(message, "There is room for %zu characters.", most);
    return PROMPT_STAYS;
}

static void paint_choice(const Prompt *prompt, int x) {
    paint_keys("y/n\tchoose\nEnter\tanswer\nEsc\tcancel");
    paint_text(LINES - 2, x, COLS, prompt->is_yes ? A_REVERSE : A_NORMAL,
               prompt->is_yes ? "[Yes]" : " Yes ");
    paint_text(LINES - 2, x + 6, COLS, prompt->is_yes ? A_NORMAL : A_REVERSE,
               prompt->is_yes ? " No " : "[No]");
    move(LINES - 2, prompt->is_yes ? x + 1 : x + 7);
}

// The text scrolls, to keep the cursor in sight.
static void paint_field(const TextField *field, int x) {
    const int after = paint_width_of(field->text + field->cursor);
    const char *shown = field->text;
    for (int32_t character = 0;
         shown < field->text + field->cursor && x + paint_width_of(shown) - after >= COLS - 1;)
        shown += text_decode(shown, &character);
    paint_text(LINES - 2, x, COLS - 1 - x, A_NORMAL, shown);
    move(LINES - 2, x + paint_width_of(shown) - after);
}

void prompt_paint(const Prompt *prompt) {
    enum { ROOM_FOR_ANSWER = 13 };
    const char *label = forms[prompt->kind].label;
    const bool fits = paint_width_of(label) + ROOM_FOR_ANSWER <= COLS;
    if (!fits) {
        move(LINES - 3, 0);
        clrtoeol();
    }
    const int used = paint_text(fits ? LINES - 2 : LINES - 3, 1, COLS, A_BOLD, label);
    const int x = fits ? used + 2 : 1;
    if (prompt_is_yes_or_no(prompt)) {
        paint_choice(prompt, x);
        return;
    }
    if (prompt->kind == PROMPT_STRAY)
        paint_keys("Enter, Esc or an arrow\tgo back");
    else
        paint_keys("Enter\tdone\nEsc\tcancel");
    paint_field(&prompt->field, x);
}
