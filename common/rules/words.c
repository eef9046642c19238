#include "common/rules/words.h"

const char *const mark_words[] = {"none", "X", "O", NULL};
const char *const status_words[] = {"NEW", "IN_PROGRESS", "X_WIN", "O_WIN", "DRAW", NULL};
const char *const status_texts[] = {"NEW GAME",    "IN PROGRESS", "WINNER IS X",
                                    "WINNER IS O", "DRAW",        NULL};
const char *const reachability_words[] = {"yes", "counts", "played_on", NULL};
const char *const phase_words[] = {"waiting", "playing", "over", NULL};
const char *const reason_words[] = {"none", "line",      "full",  "resign", "agreed",
                                    "time", "abandoned", "count", NULL};
const char *const fault_words[] = {"", "no_start", "crashed", "too_slow", "illegal", NULL};
const char *const offer_words[] = {"none", "draw", "again", "undo", NULL};
const char *const opponent_words[] = {"anyone", "friend", "self", "computer", NULL};
const char *const first_words[] = {"random", "me", "them", NULL};
const char *const level_words[] = {"best", "7", "6", "5", "medium", "3", "2", "easy", NULL};

int word_find(const char *const words[], const char *word) {
    for (int i = 0; words[i]; i++)
        if (strcasecmp(words[i], word) == 0) return i;
    return NO_WORD;
}
