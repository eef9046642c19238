// What ttt-match's files share.
//
// The pairing, the rules and the standings are those of a server that runs inside this process. We
// are its operator, and each player is one of its connections. So this program only finds the
// players (lineup.c), tries them out (trial.c), relays their turns (play.c), and reports
// (report.c).
#pragma once

#include <stdio.h>

#include "common/programs/program.h"
#include "common/wire/message.h"
#include "server/embedded.h"
#include "tools/match/computer.h"
#include "tools/match/options.h"

enum { MAX_LOG_BYTES = 1 << 20, MAX_FILE_BYTES = 64 << 20, MAX_PLAYER_NAME_BYTES = 255 };

typedef struct Match Match;

typedef struct Player {
    Match *match;
    char name[MAX_PLAYER_NAME_BYTES + 1];
    Computer *computer; // NULL for a program
    Program program;
    char *folder; // these two are owned for the program's spec
    char *file;

    FILE *log;
    size_t errors_logged;
    Problem first_fault; // for the summary, since there may be no log
    int tries;
    bool has_passed_trial;
    Fault lasting_fault; // it never answered in the trial, and loses every round for this cause

    // Its connection, and the round that it is in.
    EmbeddedGuest *guest;
    char id[24];
    struct Player *opponent; // NULL between rounds
    Board *board;
    Series series;
    Mark mark;
    uint32_t round;
    bool has_job;         // it counts towards --jobs, until its program has stopped
    bool is_winding_down; // it holds that job for a round that is over
    bool is_asked;        // for the move that is due
    Fault fault;          // for which it has resigned

    // Its row of the standings.
    int rank;
    double points;
    double tiebreak;
    int wins;
    int draws;
    int losses;
    int faults[FAULT_COUNT];
} Player;

typedef struct {
    const Player *x;
    const Player *o;
    uint32_t number;
    Status result; // STATUS_NEW if both have lost it
    Fault x_fault;
    Fault o_fault;
    Moves moves;
} Round;

struct Match {
    Options options;
    struct event_base *base;
    Player players[MAX_PLAYERS];
    size_t count;
    Buffer rounds; // of Round, as they end

    Embedded *server;
    char code[16];
    int awaited_replies;
    bool is_finished;
    bool is_interrupted;
    Problem failure; // empty unless the match cannot go on

    bool shows_progress;
    int64_t progress_ms;
};

static inline bool match_goes_on(const Match *match) {
    return !match->is_interrupted && !match->failure.text[0];
}

// lineup.c: turns the operands into players, each with a name of its own.
bool lineup_read(Match *match, Problem *problem);
void lineup_free(Match *match);

// logs.c: each program's NAME.log. Without --out, only the first fault is kept.
bool logs_open(Match *match, Problem *problem);
bool logs_empty(Match *match, Problem *problem);
void log_errors(void *context, const char *bytes, size_t size);
void log_fault(Player *player, const char *occasion);

// trial.c: sets `lasting_fault` for each program that never answers on an empty board.
void trial_run(Match *match);

// play.c. Opening the tournament has the server check the options, before any program is run.
bool play_open(Match *match, Problem *problem);
void play_run(Match *match);

// report.c
void report_progress(Match *match, const char *what, size_t done, size_t total);
void report_clear_progress(const Match *match);
bool report_results(Match *match, Problem *problem);
