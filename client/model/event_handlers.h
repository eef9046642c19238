// What the server's events do to the model. For the model's own files.
#pragma once

#include "client/model/model.h"

void handle_event(Model *model, const Message *event);

// The rest serves replies too, since some carry the same news as an event.

// Returns `was_read`, and ends the session if it is false.
bool is_sensible(Model *model, bool was_read);
void handle_move(Model *model, const Message *message);
void tell_game(Model *model, NoticeKind kind);
void draw_if_dead(Model *model);
