// The model's part in a tournament, and moving between games while watching. For its own files.
#pragma once

#include "client/model/model.h"

// To ENTER, the first time or on a new connection.
void tournament_handle_entry(Model *model, const Message *reply);
// True if the event was a tournament's, and needs no more handling.
bool tournament_handle_event(Model *model, const Message *event);
// The standings have come, or failed to.
void tournament_handle_standings(Model *model);

void watching_handle_list(Model *model);
void watching_handle_switch(Model *model, const Message *reply);
