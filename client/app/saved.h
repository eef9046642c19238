// What the client keeps in the state folder: its seats, its keys, and the last name and terms.
//
// A seat is one file, locked for as long as a client sits in it. So a file that can be locked
// belongs to a client that has died, and two running clients never take each other's seat.
#pragma once

#include "client/link/address.h"
#include "client/model/model.h"

// A zeroed SavedSeat has no file.
typedef struct {
    Address address;
    char code[MAX_CODE_BYTES + 1]; // empty for a tournament, whose code is the token
    char token[MAX_TOKEN_BYTES + 1];
    char name[MAX_NAME_BYTES + 1]; // of its player; empty for a guest
    char path[PATH_MAX];
    int fd;
} SavedSeat;

typedef struct {
    const Address *address; // NULL for any server
    const char *code;       // NULL for any game
    const char *name;       // empty for any player
    bool is_unasked; // the seat will only be offered, so it must be a recent one, and in a game
} SeatQuery;

// Finds and locks the most recently used seat that no client sits in.
bool saved_seat_find(SavedSeat *seat, SeatQuery query);

// Replaces the seat's file with one for this token. For the same token, only marks it as used.
bool saved_seat_keep(SavedSeat *seat, const Address *address, const char *code, const char *token,
                     const char *name, Problem *problem);

void saved_seat_forget(SavedSeat *seat);
void saved_seat_release(SavedSeat *seat); // unlocks the file, and leaves it for a later client

// The name is empty if none is saved. Not being able to save one is no reason to stop a game.
void saved_name_read(char name[MAX_NAME_BYTES + 1]);
void saved_name_write(const char *name);

// Marks the name as this process's, in place of any earlier one, for as long as it runs.
void saved_name_claim(const char *name);
bool saved_name_is_in_use(const char *name); // by another running client

// Reading leaves alone whatever is not saved.
void saved_terms_read(Settings *settings);
void saved_terms_write(const Settings *settings);

// Each player of each server has one key file, with mode 0600.
typedef struct {
    char name[MAX_NAME_BYTES + 1];
    char key[MAX_TOKEN_BYTES + 1];
} SavedKey;

// The most recently used key under that name, or under any if the name is empty.
bool saved_key_find(const Address *address, const char *name, SavedKey *found);

// Adds a SavedKey for each of that server's players whose name no other running client uses.
void saved_keys_not_in_use(const Address *address, Buffer *keys);

// Saves the key under this name, in place of any other name, and marks it as just used.
bool saved_key_keep(const Address *address, const SavedKey *saved, Problem *problem);
