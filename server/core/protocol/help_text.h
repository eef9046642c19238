// The `#` lines that lead a person through a game. Programs, which say HELLO, get none of them.
#pragma once

#include "server/core/world.h"

void help_tell(Core *core, Session *session, const char *format, ...) PRINTF_LIKE(3);
void help_welcome(Core *core, Session *session);

// The board, whose turn it is, and what to type next.
void help_session(Core *core, Session *session);
void help_everyone(Core *core, const Game *game);

void help_offer(Core *core, const Game *game);
void help_farewell(Core *core, Session *session, const Game *game, bool is_quitting);
