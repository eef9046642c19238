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
    char code[MAX_CODE_BYTES + 1];
    char token[MAX_TOKEN_BYTES + 1];
    char name[MAX_NAME_BYTES + 1]; // of its player; empty for a guest
    char path[PATH_MAX];
    int fd;
} SavedSeat;

typedef struct {
    const Address *address; // NULL for any server
    const char *code;       // NULL for any game
    const char *name;       // empty for any player
    bool must_be_recent;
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

// Saves the key under this name, in place of any other name, and marks it as just used.
bool saved_key_keep(const Address *address, const SavedKey *saved, Problem *problem);
