// One line from a server, taken apart.
#pragma once

#include "common/wire/fields.h"

typedef enum { MESSAGE_OK, MESSAGE_ERR, MESSAGE_EVENT, MESSAGE_COMMENT } MessageKind;

enum { MAX_MESSAGE_FIELDS = 64 };

// Points into the line that it was read from.
typedef struct {
    MessageKind kind;
    const char *word;     // the verb, error code or event
    const char *sentence; // of an error or a comment
    size_t field_count;
    Field fields[MAX_MESSAGE_FIELDS];
} Message;

// Parses in place, after making the line safe to show. Returns false if it is not a protocol line.
bool message_read(char *line, Message *message);

bool message_is(const Message *message, MessageKind kind, const char *word);
bool message_has(const Message *message, const char *key);

bool message_field_is(const Message *message, const char *key, const char *value);
// An absent field reads as "", or 0.
const char *message_text(const Message *message, const char *key);
int64_t message_number(const Message *message, const char *key);

Outcome message_outcome(const Message *message); // `value`, `plies` and `chance`
// Takes a JUDGED row into the review, whose rules must be set. The row also gives the move.
void message_judgement(const Message *row, Review *review);

// Reads a game's terms: its rules, `clock`, `rated`, `hold` and `vs`. Returns false if this program
// does not know those rules. The settings can then still be shown, but not played.
bool message_settings(const Message *message, Settings *settings);

// Returns the index of the field's value in a table of words.h, or 0 if it is absent or unknown.
int message_choice(const Message *message, const char *key, const char *const words[]);

// Fails if that reply to HELLO is from a server that lacks what these programs need.
bool hello_is_current(const Message *hello, Problem *problem);
