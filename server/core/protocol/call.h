// One command being run. A handler checks, then acts, and gives exactly one reply.
//
// Each call_needs_... either passes, or gives the refusal and returns false.
#pragma once

#include "server/core/tournament/tournament.h"

typedef struct Command Command;

typedef struct {
    Context *context;
    Games *games;
    Tournaments *tournaments;
    Session *session;
    const Command *command;
    char *arguments; // the rest of the line, trimmed
    // Where the reply goes in the session's output: ahead of the events that the command caused.
    size_t reply_at;
} Call;

struct Command {
    const char *verb;
    const char *alias; // another spelling, with the same initial; optional
    const char *usage; // NULL if it takes no arguments
    const char *summary;
    const char *details;    // for HELP verb; optional
    ErrorCode unsafe_text;  // the code for control characters in its line
    bool is_for_operator;   // and unknown to anyone else
    bool is_open_to_banned; // addresses, so that their clients learn to stop
    void (*run)(Call *call);
};

// Starts a row of a listing, or the OK line, and returns it for fields. call_send queues it.
Buffer *call_row(const Call *call, const char *start);
Buffer *call_reply(const Call *call);
void call_send(Call *call);
void call_send_ok(Call *call);

// Queues the draft as `#` lines, ahead of the reply.
void call_send_comments(Call *call);

void call_refuse(Call *call, ErrorCode code, const char *format, ...) PRINTF_LIKE(3);
void call_refuse_no_memory(Call *call);
#define REFUSE(call, ...) (call_refuse(call, __VA_ARGS__), false)

// The last check before any change that is stored.
bool call_needs_writable_store(Call *call);

// Before a command that leads to more history. If its address has stored too much of late, there
// is no reply: the whole command is held back, and run again later. So it must come before any act.
bool call_needs_disk_share(Call *call);
void call_hold_back(Call *call, const char *limit);

bool call_needs_seat(Call *call);
bool call_needs_phase(Call *call, Phase wanted); // and a seat

// NULL after a refusal.
Player *call_needs_login(Call *call);

// That the operator has not muted this session.
bool call_needs_not_muted(Call *call);
// On a server for members only. The player may be NULL.
bool call_needs_membership(Call *call, const Player *player);
// Gives a guest who has no name one like guest1234.
bool call_needs_name(Call *call);

// Makes a new token, or key.
bool call_needs_token(Call *call, Token *token);

// Cuts a board's size off the front of the arguments, and gives the standard rules for that size.
bool call_needs_size(Call *call, Rules *rules);

// Before entering another game: no round may be running, and leaving must be possible.
bool call_needs_no_running_round(Call *call);

// Each connection can guess keys and tokens only slowly.
bool call_needs_guesses_left(Call *call);
void call_note_wrong_guess(const Call *call);

// Codes are short enough to be found by trying, so they are also limited for each address.
bool call_needs_code_guesses_left(Call *call);
void call_note_wrong_code(const Call *call);

// Reads a game's code. A wrong shape counts as a wrong guess.
bool call_needs_code(Call *call, const char *text, Code *code);

// The live game whose code is the argument, or NULL after a refusal.
Game *call_needs_game_by_code(Call *call);

// A job that a command starts in place of replying. `finish` replies, once the job is back.
typedef struct {
    JobKind kind;
    const Command *command; // NULL if `finish` sets it
    void (*finish)(Call *call, Job *job);
} CommandJobKind;

// NULL after a refusal.
Job *call_start_job(Call *call, const CommandJobKind *kind);
