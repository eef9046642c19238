// Replies about the server, the player and past games. For the model's own files.
#pragma once

#include "client/model/model.h"

void people_handle_hello(Model *model, const Message *reply);
void people_handle_login(Model *model, const Message *reply); // or an error, or REGISTER's reply
void people_handle_rename(Model *model, const Message *reply);
void people_handle_table(Model *model, const Message *reply);
void people_handle_rivalry(Model *model, const Message *reply);

// Asks for what is shown beside a game: the all-time score, and chat that was missed.
void people_request_rivalry(Model *model);
void people_request_chat(Model *model);
