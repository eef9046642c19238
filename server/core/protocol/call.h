// One command being run. A handler checks, then acts, and gives exactly one reply.
//
// Each call_needs_... function is a check. If it fails, it refuses the command with an ERR line and
// returns false or NULL, and the handler must return without replying.
#pragma once

#include "server/core/tournament/tournament.h"

typedef struct Command Command;
typedef struct Target Target;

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
    ErrorCode unsafe_text;  // the error code if its line has control characters
    bool is_for_operator;   // anyone else is told that there is no such command
    bool is_open_to_banned; // banned addresses may use it, so their clients learn to stop
    bool takes_condition;   // its line may end with if=…
    // It has one of these two.
    void (*run)(Call *call);
    void (*on_target)(Call *call, Target *target, const char *rest); // see operator/targets.h
};

// Starts a row of a listing, or the OK line, and returns it for fields. call_send queues it.
Buffer *call_row(const Call *call, const char *start);
Buffer *call_reply(const Call *call);
void call_send(Call *call);
void call_send_ok(Call *call);
void call_send_count(Call *call, size_t count); // the reply that follows so many rows

// Queues the draft as `#` lines, ahead of the reply.
void call_send_comments(Call *call);

void call_refuse(Call *call, ErrorCode code, const char *format, ...) PRINTF_LIKE(3);
void call_refuse_no_memory(Call *call);
#define REFUSE(call, ...) (call_refuse(call, __VA_ARGS__), false)

// Refuses the command if an allocation has failed.
static inline bool call_needs_memory(Call *call, bool has_memory) {
    if (!has_memory) call_refuse_no_memory(call);
    return has_memory;
}

// Call this after every other check, and before any change that will be stored.
bool call_needs_writable_store(Call *call);

// Checks the address's storage quota, for a command that leads to more history. Over the quota
// there is no reply: the command is held back and run again later, so it must not have acted yet.
bool call_needs_storage_quota(Call *call);
void call_hold_back(Call *call, const char *limit);

// The game may change while a command travels: a LEAVE that was meant for an empty table then
// resigns a round. So a command may end with the state that it is meant for, as in
// if=K7QM3X/2/playing/0/4. This cuts that off the arguments, and checks that it holds.
bool call_needs_condition(Call *call);

bool call_needs_seat(Call *call);
bool call_needs_phase(Call *call, Phase wanted); // also checks for a seat

Player *call_needs_login(Call *call);

bool call_needs_not_muted(Call *call);
// Always passes unless the server is for members only. The player may be NULL.
bool call_needs_membership(Call *call, const Player *player);
// Names a nameless guest, as in guest1234. Refuses the command when out of memory.
bool call_ensure_name(Call *call);

// Cuts a board's size, or a variant's word, off the front of the arguments.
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

// Returns the live game whose code is the argument.
Game *call_needs_game_by_code(Call *call);

// A job that a command starts in place of replying. `finish` replies, once the job is back.
typedef struct {
    JobKind kind;
    const Command *command; // NULL if `finish` sets it
    void (*finish)(Call *call, Job *job);
} CommandJobKind;

// Returns NULL if it has refused the command for lack of memory.
Job *call_start_job(Call *call, const CommandJobKind *kind);
