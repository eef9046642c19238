// Who the client is to the server.
#pragma once

#include "client/model/game_choice.h"
#include "client/model/game_state.h"

typedef struct {
    bool is_guest;                 // never registers
    bool is_key_given;             // by the person, so it may not be replaced by a new player
    char key[MAX_TOKEN_BYTES + 1]; // empty until there is one
    char id[MAX_CODE_BYTES + 1];   // empty unless this connection is logged in
    char name[MAX_NAME_BYTES + 1];
} Identity;

// What HELLO said. An older server offers none of it.
typedef struct {
    bool has_players;
    bool has_undo;
    bool is_members_only;
    bool has_chat_history;
    bool has_study; // numbered levels, and openings
    int web_port;   // 0 for none
    char web_url[512];
} Features;
