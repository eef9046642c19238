// What the client keeps in the state folder: its seats, its keys, and the last name and terms.
//
// A seat is one file, locked for as long as a client sits in it. So a file that can be locked
// belongs to a client that has died, and two running clients never take each other's seat.
#pragma once

#include "client/app/records.h"

// A zeroed SavedSeat has no file.
typedef struct {
    Record record;
    int fd;
} SavedSeat;

static inline bool saved_seat_exists(const SavedSeat *seat) {
    return seat->record.path[0] != '\0';
}

typedef struct {
    const Server *server; // NULL for any
    const char *code;     // NULL for any game
    const char *name;     // empty for any player
    bool is_unasked; // the seat will only be offered, so it must be a recent one, and in a game
} SeatQuery;

// Finds and locks the most recently used seat that no client sits in.
bool saved_seat_find(SavedSeat *seat, SeatQuery query);

// Replaces the seat's file with one for this token. For the same token, only marks it as used.
bool saved_seat_keep(SavedSeat *seat, const Server *server, const char *code, const char *token,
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

// The key under that name, or under any if the name is empty. One that is filed under the server's
// certificate goes first, and then the most recently used. With none, `found` is zeroed.
bool saved_key_find(const Server *server, const char *name, Record *found);

// The same, among those with a `key` or a `new_key` that does not occur in the text `tried`.
bool saved_key_find_untried(const Server *server, const char *name, const char *tried,
                            Record *found);

// Adds the names of that server's players that no client is using, each as MAX_NAME_BYTES + 1
// bytes.
void saved_names_not_in_use(const Server *server, Buffer *names);

// Saves the key under this name, in place of any other name, and marks it as just used. `new_key`
// is empty unless the key is about to be replaced by it. Once that is kept, the old key is dropped.
bool saved_key_keep(const Server *server, const char *name, const char *key, const char *new_key,
                    Problem *problem);
