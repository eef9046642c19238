// Tells sessions what happened in a game or a tournament. People also get help text.
#pragma once

#include "server/core/game/chat.h"
#include "server/core/tournament/tournament.h"

// This is the observer that the game layer reports every event to.
void events_announce(const GameEvent *event);

// Notes the topics that the event changes, for their subscribers.
void changes_of_game(const Tournaments *tournaments, const GameEvent *event);

// Both go to each connection of the player concerned, whatever game it is in.
void events_challenged(const Game *game);
void events_refused(const Game *game, const Player *invitee);

// Sends START again, for a session that has come back to a running round.
void events_repeat_start(Session *session);
void events_say(const Session *speaker, const ChatMessage *message);

// Sends the kept messages of the session's game that follow that number. Returns how many.
size_t events_repeat_chat(Session *session, const char *start, uint32_t after);

// Says BYE (unless the reason is NULL), holds the session's seat, and runs no more of its commands.
void events_dismiss(Session *session, const char *reason);

void tournament_events_announce(const TournamentEvent *event);
// Sends FINISHED to one session, which may have asked only after the tournament ended.
void tournament_events_finished(Session *session, Code code);

void encode_tournament(Buffer *out, const TournamentRow *row);

// help_text.c: the `#` lines that lead a person through a game. Programs, which say HELLO, get none
// of them.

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
