// Declares every command, and the helpers that several command files share. Each Command is defined
// beside its handler, and HELP is made from them.
#pragma once

#include "common/wire/names.h"
#include "server/core/commands/operator/targets.h"
#include "server/core/commands/options.h"
#include "server/core/game/rounds.h"
#include "server/core/game/seats.h"
#include "server/core/protocol/encode.h"
#include "server/core/protocol/events.h"
#include "server/core/tournament/schedule.h"

// clang-format off
extern const Command command_help;                                              // commands.c
extern const Command command_hello, command_ping, command_stats;                // connection.c
extern const Command command_subscribe;                                         // subscribe.c

// In game/:
extern const Command command_resume, command_adjourn, command_claim;            // absence.c
extern const Command command_list, command_replay;                              // listings.c
extern const Command command_new;                                               // new.c
extern const Command command_move, command_resign, command_draw;                // play.c
extern const Command command_again, command_undo, command_decline;              // play.c
extern const Command command_state, command_board;                              // positions.c
extern const Command command_review;                                            // review.c
extern const Command command_join, command_leave, command_quit;                 // seating.c
extern const Command command_watch, command_say, command_chat;                  // social.c
extern const Command command_solve, command_analyse;                            // solve.c

// In account/:
extern const Command command_name, command_register, command_login;             // account.c
extern const Command command_forget;                                            // account.c
extern const Command command_rekey, command_rekey_player;                       // rekey.c
extern const Command command_games;                                             // my_games.c
extern const Command command_players;                                           // people.c
extern const Command command_player, command_ranking;                           // ratings.c

// In tournament/:
extern const Command command_tournament, command_begin, command_cancel;         // organising.c
extern const Command command_standings, command_pairings, command_tournaments;  // tables.c
extern const Command command_enter, command_withdraw, command_follow;           // taking_part.c

// In operator/:
extern const Command command_add, command_forget_player;                        // members.c
extern const Command command_kick, command_mute, command_ban;                   // moderation.c
extern const Command command_unmute, command_unban, command_rename;             // moderation.c
extern const Command command_who, command_live, command_close, command_announce, command_set; // server.c
// clang-format on

// Finds a command by its verb, in any letter case. Returns NULL if there is none.
const Command *command_find(const char *verb, bool is_operator);
// The command that a mistyped verb most likely means, or NULL if none is close.
const Command *command_find_nearest(const char *verb, bool is_operator);

// Deletes the player and replies, or refuses the command if they still hold a seat.
void account_forget(Call *call, Player *player);

// Does all that can fail before seating_take: makes a guest name and any rating.
bool seating_prepare(Call *call, const Settings *settings);

// Leaves the previous game, takes the seat, replies, and starts the game if it is now ready.
void seating_take(Call *call, Game *game, int seat);

// The position that a command asks about with "[marks] [k=K]".
typedef struct {
    const Board *board;
    Board typed;       // what `board` points to, if it was read from marks
    const Game *game;  // set if it is the board of the session's game
    const char *marks; // as typed, if they were in this command
    PositionStatus judged;
} Position;

bool call_needs_position(Call *call, Position *position);

// The checks that SOLVE and REVIEW share: before the job, and once it is back.
bool call_needs_solver(Call *call);
bool call_needs_search_result(Call *call, const Job *job);

// Checks the limits on challenges, and finds an open one that the new one is to replace.
bool call_needs_right_to_challenge(Call *call, PlayerId invitee, Game **replaced);
void challenge_decline(Call *call);
void challenges_close(Games *games, const Player *player); // those sent, and those received

// history_job.c: how a command reads the history. The database may be slow, so the read is a job on
// another thread, and the command replies when it is back. Meanwhile the session's later commands
// wait.

// Gives the command's reply. `request` is the copy that call_read_history made, with the results.
typedef void HistoryReply(Call *call, const void *request);

// The request is a struct of `size` bytes that begins with a Query. After the query it may hold
// whatever else `reply` needs. If the history cannot be read, the command is refused instead. A
// player who has changed meanwhile is read again.
void call_read_history(Call *call, const void *request, size_t size, HistoryReply *reply);

// Gives a reference to the player whom a query has found, from the cache if they are in it.
// Returns NULL if it has refused the command.
Player *call_take_player(Call *call, const PlayerQuery *found);

// lookup.c: finding the tournament that a command names: in memory, or by a job in the store.
bool call_needs_tournament_code(Call *call, Code *code);

// Reads a tournament with up to `most` of its pairings, those numbered below `before` (0 for the
// latest). `reply` gets the TournamentQuery, and should call call_needs_found_tournament first.
void call_read_tournament(Call *call, Code code, uint64_t before, size_t most, HistoryReply *reply);
bool call_needs_found_tournament(Call *call, const TournamentQuery *query);

// The unfinished tournament whose code is the argument. NULL if the command has been refused, or
// will be answered by a job that looks for a finished one.
Tournament *call_needs_live_tournament(Call *call);
