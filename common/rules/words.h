// The protocol's word for each value of each enum. A table is indexed by the enum and ends in NULL.
#pragma once

#include "common/util/util.h"

enum { NO_WORD = -1 };

typedef enum ONE_BYTE { OFFER_NONE, OFFER_DRAW, OFFER_AGAIN, OFFER_UNDO } Offer;

extern const char *const mark_words[];
extern const char *const status_words[];
extern const char *const status_texts[];
extern const char *const reachability_words[];
extern const char *const phase_words[];
extern const char *const reason_words[];
extern const char *const fault_words[];
extern const char *const offer_words[];
extern const char *const opponent_words[];
extern const char *const first_words[];
extern const char *const level_words[];

// The index of a word in any letter case, or NO_WORD.
int word_find(const char *const words[], const char *word);
