// The player's choice of a game to enter, and the parsing of its typed parts.
#pragma once

#include "common/rules/series.h"
#include "common/rules/settings.h"

enum { MAX_TOKEN_BYTES = 128 };

typedef enum {
    CHOICE_NEW,
    CHOICE_JOIN,
    CHOICE_RESUME,
    CHOICE_WATCH,
    CHOICE_REPLAY,
    CHOICE_ENTER
} ChoiceKind;

typedef struct {
    ChoiceKind kind;
    bool was_join; // JOIN was refused, so the code is tried as one's own game or as a tournament
    Settings settings;                   // for CHOICE_NEW; a k of 0 is n
    char invitee[MAX_NAME_BYTES + 1];    // whom to challenge, until `settings` has their id
    Moves opening;                       // also for CHOICE_NEW
    char key[MAX_TOKEN_BYTES + 1];       // the code or token, for the others
    char code[MAX_TOKEN_BYTES + 1];      // of the game to resume, if it is known
    char name[MAX_NAME_BYTES + 1];       // optional
    char other_name[MAX_NAME_BYTES + 1]; // optional, at one keyboard
} GameChoice;

// Takes a code as it was typed or pasted, perhaps as part of a link.
void game_choice_set_code(GameChoice *choice, const char *text);

// What a link to the web page leads to. Anything else is a code to join.
ChoiceKind game_choice_kind_of_link(const char *text);

// The size must leave room for the choice's k.
bool game_choice_set_size(GameChoice *choice, const char *text, Problem *problem);
bool game_choice_set_name(char name[MAX_NAME_BYTES + 1], const char *text, Problem *problem);

// The rules that a choice's settings ask for: if no k was chosen, it is the size.
static inline Rules game_choice_rules(const Settings *settings) {
    Rules rules = settings->rules;
    if (rules.k == 0) rules.k = rules.n;
    return rules;
}

// Steps to the next or the previous of the preset boards, which the web page offers too.
// Returns false if it has wrapped round at either end.
bool game_choice_next_preset(Settings *settings, int step);
bool game_choice_is_preset(const Settings *settings);
