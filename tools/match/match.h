// What ttt-match's files share.
//
// A match goes through these steps. lineup.c finds the players, with the help of handed_in/. seat.c
// makes the places in which they run, with sandbox/. trial.c builds each program and tries it out.
// play.c plays the rounds, and record.c keeps each as it ends. logs.c and report.c report.
#pragma once

#include "common/programs/program.h"
#include "server/embedded.h"
#include "tools/match/computer.h"
#include "tools/match/handed_in/submissions.h"
#include "tools/match/options.h"
#include "tools/match/sandbox/sandbox.h"
#include "tools/match/strength.h"

enum { MAX_PLAYER_NAME_BYTES = 255 };

// What goes into a program's NAME.log.
typedef struct {
    Buffer building;            // the commands, and what they printed
    Buffer faults[FAULT_COUNT]; // the first of each kind
    Buffer lost_round;
    bool is_lost_by_fault;
    Buffer errors; // its standard error, once for each different text
    Buffer hashes; // of those texts
    size_t repeats;
    Problem first_fault; // for the summary, since there may be no log
} Feedback;

typedef struct {
    char name[MAX_PLAYER_NAME_BYTES + 1];
    char id[NAME_MAX + 1]; // the course platform's; empty if there is none
    bool is_reference;     // named by --against
    bool is_computer;
    Level level;            // of the computer
    ProgramSpec spec;       // of a program
    Submission *submission; // NULL for a command that the user has named

    int running; // in how many seats
    int tries;
    bool has_passed_trial;
    Fault lasting_fault; // it made no legal move in the trial, and loses every round for this cause
    Feedback feedback;
    int faults[FAULT_COUNT];
    Place place; // in the standings, once they are worked out
} Player;

typedef struct Match Match;

// Where one player at a time thinks.
typedef struct {
    Match *match;
    Player *player; // NULL while it is free
    Program program;
    Computer *computer;
    Sandbox sandbox;
    Path folder;
    Buffer command;
    Buffer errors; // of the program that is running
    int64_t checked_ms;
} Seat;

// If both players have lost a round, the status of its series is STATUS_NEW.
typedef struct {
    Player *players[SEATS]; // X and O
    Fault faults[SEATS];
    uint32_t number;
    Series series;
    Board board;
} Round;

// What is kept of a pairing, beside its row in the tournament.
typedef struct {
    bool is_running;
    uint64_t last_round_id;
    int half_points; // the first player's, from the first round of the current pair
    Pairs pairs;
    Moves latest[2]; // by the parity of the round
    bool has_varied; // some round differed from the one two before it
} Progress;

struct Match {
    Options options;
    struct event_base *base;
    Path work; // a private folder for the submissions; empty if there are none
    Submission submissions[MAX_PLAYERS];
    size_t submission_count;
    Player players[MAX_PLAYERS];
    size_t count;

    Buffer executables; // of the languages, a line each
    bool has_language[LANGUAGE_COUNT];
    const Confinement *confinement;
    Seat seats[SEATS * MAX_PLAYERS]; // two for each job
    size_t seat_count;
    struct event *check_timer;

    TournamentQuery tournament;                             // a player's slot is their index
    Progress progress[MAX_PLAYERS * (MAX_PLAYERS - 1) / 2]; // for each of its pairings
    size_t round_count;
    SprtResult sprt_result;
    FILE *rounds_file;
    Archive *archive;

    bool is_interrupted;
    Problem failure; // empty unless the match cannot go on
    bool shows_progress;
    int64_t progress_ms;
};

static inline bool match_goes_on(const Match *match) {
    return !match->is_interrupted && !match->failure.text[0];
}

static inline PairingRow *match_pairing(const Match *match, size_t index) {
    return (PairingRow *)(void *)match->tournament.head.rows.data + index;
}

static inline uint32_t totals_count(Totals totals) {
    return totals.wins + totals.losses + totals.draws;
}

// lineup.c: turns the operands into players, each with a name of its own.
bool lineup_read(Match *match, Problem *problem);

// seat.c. A failure that is not the program's own ends the match, and is never a fault.
bool seats_open(Match *match, Problem *problem);
void seats_close(Match *match);
bool seats_have_language(Match *match, const Recipe *recipe, const char *player, Problem *problem);
// Gives a submission a fresh copy of its files. With `command`, that runs in place of the player.
void seat_take(Seat *seat, Player *player, const char *command);
void seat_ask(Seat *seat, const Turn *turn);
// PROGRAM_MOVED sets `cell`. It serves for the computer too.
ProgramState seat_poll(Seat *seat, int *cell);
// Stops the program, and returns true once the seat is free. Call it until then.
bool seat_release(Seat *seat);

// trial.c: sets `lasting_fault` for each program that does not build, or makes no legal move.
void trial_run(Match *match);

// play.c
bool play_pair_up(Match *match, Problem *problem);
void play_run(Match *match);

// record.c: rounds.csv and --db. Opening changes nothing that an earlier run has left.
bool record_open(Match *match, Problem *problem);
bool record_begin(Match *match, Problem *problem);
void record_round(Match *match, size_t pairing, const Round *round);
bool record_finish(Match *match, Problem *problem);
// Writes that file of --out whole. Returns true if there is no --out.
bool record_write_file(const Match *match, const char *name, Buffer *text, Problem *problem);

// logs.c
Path log_name(const char *player);
void log_add_text(Buffer *out, const Seat *seat, Buffer *text); // makes it safe to show
void log_errors(Seat *seat);
void log_fault(Player *player, Fault fault, const char *occasion, const char *why,
               const char *told);
void log_round(const Round *round);
bool logs_write(Match *match, bool is_final, Problem *problem); // they are empty unless it is final

// report.c
void report_progress(Match *match, const char *what, size_t done, size_t total);
void report_clear_progress(const Match *match);
bool report_results(Match *match, Problem *problem);
