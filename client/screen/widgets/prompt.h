// A question on the status line, answered by typing or by choosing yes or no.
#pragma once

#include "client/screen/widgets/text_field.h"
#include "common/util/problem.h"

typedef enum {
    PROMPT_NONE,
    PROMPT_SIZE,
    PROMPT_NAME,
    PROMPT_OTHER_NAME,
    PROMPT_CODE,
    PROMPT_MOVE,
    PROMPT_CHAT,
    PROMPT_STRAY, // takes typing that is no command, so that the rest of it cannot be one
    // Yes or no:
    PROMPT_SEAT,
    PROMPT_DRAW,
    PROMPT_UNDO,
    PROMPT_CLAIM,
    PROMPT_MUTE,
    PROMPT_PLAY_ON,
    PROMPT_LEAVE_TO_PLAY_ON,
    PROMPT_WITHDRAW,
    PROMPT_LATER,
    PROMPT_MENU,
    PROMPT_QUIT,
    PROMPT_RESIGN,
    PROMPT_RESIGN_TO_MENU,
    PROMPT_RESIGN_AND_QUIT,
} PromptKind;

typedef struct {
    PromptKind kind;
    TextField field;
    bool is_yes;
} Prompt;

typedef enum {
    PROMPT_STAYS,
    PROMPT_ANSWERED,
    PROMPT_REFUSED,
    PROMPT_CANCELLED,
    PROMPT_TYPED_OVER, // text came instead of an answer, so the key that asked began a word
} PromptResult;

void prompt_open(Prompt *prompt, PromptKind kind, const char *text);

// False unless that is y or n, and the question is a yes-or-no one.
bool prompt_mark_by_letter(Prompt *prompt, Press press);

// The caller closes it, by setting its kind to PROMPT_NONE.
PromptResult prompt_press(Prompt *prompt, Press press, Problem *message);

// Paints the last two lines, and leaves the terminal's cursor where the next character goes.
void prompt_paint(const Prompt *prompt);

// For a press after a pause. A stray key or two were a slip if a digit follows: that begins a move.
void prompt_drop_slip(Prompt *prompt, Press press);
