// The line-by-line view: for pipes, dumb terminals and screen readers. Each stage of a session
// gives its prompt, and takes a line.
#pragma once

#include "client/app/app.h"
#include "client/plain/console.h"

ViewOpener plain_open;

typedef struct {
    View view;
    App *app;
    Model *model;
    Console console;
    GameChoice choice;                   // filled in as the questions are answered
    char saved_name[MAX_NAME_BYTES + 1]; // offered at a terminal
    Buffer text;
    bool must_tell_of_wait; // print "Waiting..." unless the round starts before the next update
    bool has_explained;
    bool has_suggested_draw;
} Plain;

// interview.c: the questions before a game. NULL once all are answered.
const char *interview_prompt(Plain *plain);
void interview_answer(Plain *plain, const char *line);
bool interview_take_default(Plain *plain); // for an empty line; false if there is none

// turns.c: in a game. The prompt is NULL while there is nothing to ask.
const char *turns_prompt(const Plain *plain);

// Returns false if the line must wait, as a piped move does until it is the player's turn.
bool turns_answer(Plain *plain, const char *line);

// printing.c
void print_notice(Plain *plain, NoticeKind kind, const char *text);
void print_wait(Plain *plain);
void print_others_waiting(Plain *plain);
void print_replay_step(Plain *plain);

typedef enum { ANSWER_UNCLEAR, ANSWER_YES, ANSWER_NO } YesOrNo;
YesOrNo yes_or_no(const char *line);
void print_standings(Plain *plain);
void print_series(Plain *plain);
