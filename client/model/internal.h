// What the model's own files share. The views use model.h instead.
#pragma once

#include "client/model/model.h"

// ---- notices.c: what the model tells its view.

// Starts a notice's text and returns it for more; notice_send delivers it.
Buffer *notice_start(Model *model);
void notice_send(Model *model, NoticeKind kind);
void notice_tell(Model *model, NoticeKind kind, const char *format, ...) PRINTF_LIKE(3);

// Ends the session with the text so far, and the final score.
void notice_finish(Model *model);

// ---- requests.c: what the model asks of the server.

// Starts a command and returns it for more; request_send ends it.
Buffer *request_start(Model *model, Asked asked, const char *verb);
void request_send(Model *model);

// Whether a command that the player can do without may be sent now.
bool request_has_room(const Model *model);

void request_entry(Model *model);
void request_return(Model *model); // to the game, on a new connection
void request_action(Model *model);
void request_login(Model *model); // if there is a key

// Fills the history afresh.
void request_rounds(Model *model, Asked asked, const char *code);

// After a reply to REPLAY: asks for the rounds before, or else puts the history in order.
bool request_earlier_rounds(Model *model, Asked asked, const Message *reply);

// ---- event_handlers.c: what the server's events do to the model.

void handle_event(Model *model, const Message *event);

// The rest serves replies too, since some carry the same news as an event.

// Returns `was_read`, and ends the session if it is false.
bool is_sensible(Model *model, bool was_read);
void handle_move(Model *model, const Message *message);
void tell_game(Model *model, NoticeKind kind);
void draw_if_dead(Model *model);

// ---- people.c: replies about the server, the player and past games.

void people_handle_hello(Model *model, const Message *reply);
void people_handle_login(Model *model, const Message *reply); // or an error, or REGISTER's reply
void people_handle_rename(Model *model, const Message *reply);
void people_handle_table(Model *model, const Message *reply);
void people_handle_rivalry(Model *model, const Message *reply);

// Asks for what is shown beside a game: the all-time score, and chat that was missed.
void people_request_rivalry(Model *model);
void people_request_chat(Model *model);

// ---- tournaments.c: the model's part in a tournament, and moving between games while watching.

// To ENTER, the first time or on a new connection.
void tournament_handle_entry(Model *model, const Message *reply);
// True if the event was a tournament's, and needs no more handling.
bool tournament_handle_event(Model *model, const Message *event);
// The standings have come, or failed to.
void tournament_handle_standings(Model *model);

void watching_handle_list(Model *model);
void watching_handle_switch(Model *model, const Message *reply);
