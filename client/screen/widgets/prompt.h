// A question on the status line, answered by typing or by choosing yes or no.
#pragma once

#include "client/screen/widgets/keys.h"
#include "common/util/problem.h"

typedef enum {
    PROMPT_NONE,
    PROMPT_SIZE,
    PROMPT_NAME,
    PROMPT_OTHER_NAME,
    PROMPT_CODE,
    PROMPT_CHAT,
    PROMPT_STRAY, // collects typing that is not a shortcut, so that none of it runs a command
    PROMPT_MOVE,  // from here to PROMPT_CLAIM, they are about the running round
    PROMPT_RESIGN,
    PROMPT_DRAW,
    PROMPT_UNDO,
    PROMPT_DRAW_OFFERED,
    PROMPT_UNDO_OFFERED,
    PROMPT_WITHDRAW_OFFER,
    PROMPT_CLAIM,
    PROMPT_SEAT,
    PROMPT_NEW_KEY,
    PROMPT_MUTE,
    PROMPT_PLAY_ON,
    PROMPT_LEAVE_TO_PLAY_ON,
    PROMPT_WITHDRAW,
    PROMPT_LATER,
    PROMPT_MENU,
    PROMPT_QUIT,
    PROMPT_RESIGN_TO_MENU,
    PROMPT_RESIGN_AND_QUIT,
} PromptKind;

typedef struct {
    PromptKind kind;
    TextField field;     // for yes or no: the key that opened the question, and the answer so far
    size_t answer_start; // in the field
    bool is_yes;
} Prompt;

typedef enum {
    PROMPT_STAYS,
    PROMPT_ANSWERED,
    PROMPT_REFUSED,
    PROMPT_CANCELLED,
    PROMPT_TYPED_OVER, // text was typed instead, so the key that opened the prompt began a word
} PromptResult;

void prompt_open(Prompt *prompt, PromptKind kind, const char *text);
bool prompt_is_yes_or_no(const Prompt *prompt);

// Handles a key. Unless it returns PROMPT_STAYS, the caller must set the kind to PROMPT_NONE.
PromptResult prompt_press(Prompt *prompt, Press press, Problem *message);

// Paints the last two lines, and leaves the terminal's cursor where the next character goes.
void prompt_paint(const Prompt *prompt);

// Call this after a pause. A digit then begins a move, so it clears one or two stray characters.
void prompt_clear_stray_keys(Prompt *prompt, Press press);
