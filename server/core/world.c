#include "server/core/world.h"

#include "common/wire/fields.h"

const char *const log_level_words[] = {"error", "warn", "info", "debug", NULL};

void world_touch(Core *core, Game *game) {
    changes_touch(&core->changes, game);
    for (int player = 0; player < SEATS; player++)
        game->state.record.seats[player].clock_ms =
            game_time_left_ms(game, player, core->clock.game_ms);
    game->state.clock_read_ms = core->clock.game_ms;
}

GameRecord *world_change(Core *core, Game *game) {
    world_touch(core, game);
    game->is_changed = true;
    return &game->state.record;
}

Buffer *world_note(Core *core, LogLevel level, const char *event, const Game *game) {
    if (level > core->config.log_level) return NULL;
    Buffer *notes = &core->notes;
    if (notes->length > 0) buffer_add_char(notes, '\n');
    buffer_add_text(notes, "level=");
    buffer_add_text(notes, log_level_words[level]);
    field_word(notes, "event", event);
    if (game) field_word(notes, "game", game_code(game));
    return notes;
}
