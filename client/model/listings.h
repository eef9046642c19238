// What the server answers in rows: the public games, and the finished rounds of one game.
#pragma once

#include "client/model/game_state.h"

enum { MAX_REPLAYED_ROUNDS = 20000 };

// Besides the public games, the start page lists the player's held games and open tournaments.
typedef enum { LISTED_WAITING, LISTED_RUNNING, LISTED_HELD, LISTED_TOURNAMENT } ListedKind;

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

// Takes a GAME, PAIRING, SERIES or TOURNAMENT row, unless there is nothing to do with it.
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
    char moves[MAX_CELLS * sizeof "0,0"]; // as text, since the board's size comes after the rows
} PastRound;

// Finished rounds, and the round and move that are being shown. A zeroed History is empty.
typedef struct {
    Buffer rounds;
    size_t index;
    int shown_moves;
} History;

void history_free(History *history);
void history_read_row(History *history, const Message *row);
void history_sort(History *history); // call it last, as the latest page arrives first
size_t history_count(const History *history);
uint32_t history_last_round(const History *history);
bool history_lacks_rounds(const History *history);  // true if the first rounds are missing
Moves history_moves(const History *history, int n); // all the moves of the current round

// Each goes to another round or move, and updates `game`, whose terms must be set, to show it. At
// either end of the history, they return false and change nothing.
bool history_show_round(History *history, GameState *game, size_t index);
void history_show_move(History *history, GameState *game, int move_count); // of the same round
bool history_step(History *history, GameState *game, bool is_forward);
bool history_show_end(History *history, GameState *game);
