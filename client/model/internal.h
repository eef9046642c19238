// What the model's own files share. The views use model.h instead.
#pragma once

#include "client/model/model.h"
#include "client/model/narration.h"

// ---- notices.c: what the model tells its view.

// Clears the notice's text and returns it, to be appended to. notice_send delivers it.
Buffer *notice_start(Model *model);
void notice_send(Model *model, NoticeKind kind);
void notice_tell(Model *model, NoticeKind kind, const char *format, ...) PRINTF_LIKE(3);

// Tells the player what became of their oldest unconfirmed message. `failure` is NULL if it was
// sent.
void notice_chat_outcome(Model *model, const char *failure);

// Ends the session with the text so far, and the final score.
void notice_finish(Model *model);

// ---- requests.c: what the model asks of the server.

// Starts a command and returns the buffer, to be appended to. request_send ends the line.
Buffer *request_start(Model *model, Asked asked, const char *verb);
void request_send(Model *model);
// Sends a whole command, for when there is nothing to append.
void request_line(Model *model, Asked asked, const char *format, ...) PRINTF_LIKE(3);

// Whether an optional command may be sent now: we are online, and few replies are awaited.
bool request_has_room(const Model *model);

void request_entry(Model *model);
void request_return(Model *model); // asks to get back into the game, on a new connection
void request_action(Model *model);
// As much of the game's present state as that kind of action depends on.
Condition condition_of(const GameState *game, ActionKind kind);

void request_login(Model *model); // if there is a key

// Clears the history and asks for the game's finished rounds.
void request_rounds(Model *model, Asked asked, const char *code);

// After a reply to REPLAY, asks for any earlier rounds and returns true, or else sorts the history.
bool request_earlier_rounds(Model *model, Asked asked, const Message *reply);

// ---- event_handlers.c: what the server's events do to the model.

void handle_event(Model *model, const Message *event);

// The reply handlers use these too, because some replies carry the same news as an event.

// Returns `was_read`, and ends the session if it is false.
bool fail_unless_valid(Model *model, bool was_read);
void handle_move(Model *model, const Message *message);
void tell_game(Model *model, NoticeKind kind);
void offer_draw_if_unwinnable(Model *model);

// ---- people.c: replies about the server, the player and past games.

void people_handle_hello(Model *model, const Message *reply);
void people_handle_login(Model *model, const Message *reply); // also for REGISTER and errors
void people_handle_rekey(Model *model, const Message *reply);
void people_handle_rename(Model *model, const Message *reply);
void people_handle_table(Model *model, const Message *reply);
void people_handle_invitee(Model *model, const Message *reply);
void people_handle_challenge(Model *model, const Message *event); // CHALLENGED or REFUSED
void people_handle_rivalry(Model *model, const Message *reply);

// Asks for what is shown beside a game: the all-time score, and chat that was missed.
void people_request_rivalry(Model *model);
void people_request_chat(Model *model);

// ---- tournaments.c: the model's part in a tournament, and moving between games while watching.

// Handles the reply to ENTER, the first time or on a new connection.
void tournament_handle_entry(Model *model, const Message *reply);
// True if the event was a tournament's, and needs no more handling.
bool tournament_handle_event(Model *model, const Message *event);
// Call this when the reply to STANDINGS has come, even if it is an error.
void tournament_handle_standings(Model *model);

void watching_handle_list(Model *model, const Message *reply);
void watching_handle_switch(Model *model, const Message *reply);
