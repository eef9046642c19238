// One line of text being typed, with the editing keys of a shell.
#pragma once

#include "client/screen/widgets/keys.h"
#include "common/rules/limits.h"

typedef struct {
    char text[MAX_CHAT_BYTES + 1];
    size_t cursor; // in bytes
} TextField;

void text_field_set(TextField *field, const char *text);

// False if the press was a character for which there is no room.
bool text_field_press(TextField *field, Press press, size_t max_characters);
