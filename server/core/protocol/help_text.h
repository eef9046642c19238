// The `#` lines that lead a person through a game. Programs, which say HELLO, get none of them.
#pragma once

#include "server/core/game/game.h"

// The session may be NULL.
void help_tell(Session *session, const char *format, ...) PRINTF_LIKE(2);
void help_tell_all(const Game *game, const Session *except, const char *format, ...) PRINTF_LIKE(3);
void help_welcome(Session *session);

// Shows the board, whose turn it is, and what to type next.
void help_session(Session *session);
void help_everyone(const Game *game);

void help_offer(const Game *game);
void help_away(const Game *game, int seat);
void help_adjourned(Session *session, const Game *game, int seat);
void help_farewell(Session *session, const Game *game, bool is_quitting);
void help_challenge(Session *session, const Game *game);
