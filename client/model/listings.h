// What the server answers in rows: the public games, and the finished rounds of one game.
#pragma once

#include "client/model/game_state.h"

enum { MAX_REPLAYED_ROUNDS = 20000 };

// Besides the public games, the start page lists the player's held games, open tournaments,
// challenges and people. A person's id is their terms' `invitee`.
typedef enum {
    LISTED_WAITING,
    LISTED_RUNNING,
    LISTED_HELD,
    LISTED_TOURNAMENT,
    LISTED_CHALLENGE,
    LISTED_PERSON
} ListedKind;

typedef struct {
    ListedKind kind;
    char code[MAX_CODE_BYTES + 1];
    Settings terms;
    char players[2 * MAX_NAME_BYTES + sizeof " vs "];
    char score[80]; // empty while it waits
} ListedGame;

typedef struct {
    size_t count;
    size_t arriving; // rows so far of a listing that is not yet complete
    ListedGame games[MAX_LISTED_GAMES];
} GameList;

// Takes a GAME, PAIRING, PERSON, SERIES or TOURNAMENT row, unless there is nothing to do with it.
void game_list_read_row(GameList *list, const Message *row);
size_t game_list_count_of(const GameList *list, ListedKind kind);
void game_list_complete(GameList *list);

typedef struct {
    uint32_t round;
    Status result;
    Reason reason;
    Fault fault;
    char x_name[MAX_NAME_BYTES + 1];
    char o_name[MAX_NAME_BYTES + 1];
    char moves[MAX_CELLS * sizeof "0,0" + 1]; // as text, since the size comes later
} PastRound;

// Finished rounds, and the round and move that are being shown. A zeroed Replay is empty.
typedef struct {
    Buffer rounds;
    size_t index;
    int shown_moves;
} Replay;

void replay_free(Replay *replay);
void replay_read_row(Replay *replay, const Message *row);
void replay_sort(Replay *replay); // call it last, as the latest page arrives first
size_t replay_count(const Replay *replay);
uint32_t replay_last_round(const Replay *replay);
Moves replay_moves(const Replay *replay, int n); // all the moves of the current round

// Each goes to another round or move, and updates `game`, whose terms must be set, to show it. At
// either end of the replay, they return false and change nothing.
bool replay_show(Replay *replay, GameState *game, size_t index, int move_count);
bool replay_step(Replay *replay, GameState *game, bool is_forward);

// Shows those moves from an empty board, which need not be the round's.
void replay_show_line(GameState *game, const Moves *moves);

// Makes the finished round of `game` the only one, and gives `shown` its terms.
void replay_take_round(Replay *replay, const GameState *game, GameState *shown);

Status replay_result(const Replay *replay);                        // of the current round
size_t replay_latest_loss(const Replay *replay, const char *name); // or else the latest round
