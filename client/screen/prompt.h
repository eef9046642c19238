// A question on the status line, answered by typing or by one key.
#pragma once

#include "client/screen/terminal.h"
#include "common/rules/limits.h"

typedef enum {
    PROMPT_NONE,
    PROMPT_SIZE,
    PROMPT_NAME,
    PROMPT_OTHER_NAME,
    PROMPT_CODE,
    PROMPT_MOVE,
    PROMPT_CHAT,
    // Yes or no:
    PROMPT_SEAT,
    PROMPT_RESIGN,
    PROMPT_MENU,
    PROMPT_QUIT,
} PromptKind;

typedef struct {
    PromptKind kind;
    char text[MAX_CHAT_BYTES + 1];
} Prompt;

typedef enum { PROMPT_STAYS, PROMPT_ANSWERED, PROMPT_REFUSED, PROMPT_CANCELLED } PromptResult;

void prompt_open(Prompt *prompt, PromptKind kind, const char *text);

// The caller closes it, by setting its kind to PROMPT_NONE.
PromptResult prompt_press(Prompt *prompt, Press press);

// Paints the last two lines, and leaves the terminal's cursor where the next character goes.
void prompt_paint(const Prompt *prompt);
