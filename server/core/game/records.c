#include "server/core/game/records.h"

void game_record_retain_names(const GameRecord *record) {
    for (int player = 0; player < SEATS; player++)
        name_retain(record->seats[player].name);
}

void game_record_release_names(const GameRecord *record) {
    for (int player = 0; player < SEATS; player++)
        name_release(record->seats[player].name);
}

void round_record_retain_names(const RoundRecord *record) {
    name_retain(record->x_name);
    name_retain(record->o_name);
}

void round_record_release_names(const RoundRecord *record) {
    name_release(record->x_name);
    name_release(record->o_name);
}
