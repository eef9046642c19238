// What the model asks of the server. For the model's own files.
#pragma once

#include "client/model/model.h"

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
