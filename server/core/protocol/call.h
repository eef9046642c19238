// One command being run. A handler checks, then acts, and gives exactly one reply.
//
// Each call_needs_... either passes, or gives the refusal and returns false.
#pragma once

#include "server/core/world.h"

typedef struct Command Command;

typedef struct {
    Core *core;
    Session *session;
    const Command *command;
    char *arguments; // the rest of the line, trimmed
} Call;

struct Command {
    const char *verb;
    const char *usage; // NULL if it takes no arguments
    const char *summary;
    const char *details;   // for HELP verb; optional
    ErrorCode unsafe_text; // the code for control characters in its line
    void (*run)(Call *call);
    void (*finish)(Call *call, const Job *job); // replies, if `run` started a job instead
};

// Starts the OK line, and returns it for fields. call_send queues it.
Buffer *call_reply(const Call *call);
void call_send(const Call *call);
void call_send_ok(const Call *call);

void call_refuse(const Call *call, ErrorCode code, const char *format, ...) PRINTF_LIKE(3);
void call_refuse_no_memory(const Call *call);
#define REFUSE(call, ...) (call_refuse(call, __VA_ARGS__), false)

// The last check before any change to a record.
bool call_needs_storage(const Call *call);
bool call_needs_seat(const Call *call);

// Before entering another game: no round may be running, and leaving must be possible.
bool call_needs_freedom(const Call *call);

// Codes and tokens can only be guessed slowly.
bool call_needs_guess(const Call *call);
void call_note_wrong_guess(const Call *call);

// Reads a game's code. A wrong shape counts as a wrong guess.
bool call_needs_code(const Call *call, const char *text, Code *code);

// The live game whose code is the argument, or NULL after a refusal.
Game *call_needs_game_by_code(const Call *call);

// Makes the session's next reply wait for a job. NULL after a refusal.
Job *call_start_job(const Call *call, JobKind kind);
