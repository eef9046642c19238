#include "server/core/protocol/events.h"

#include "common/wire/fields.h"
#include "server/core/protocol/encode.h"
#include "server/core/protocol/help_text.h"
#include "server/core/session/output.h"

static Buffer *draft_event(Core *core, const char *start, const Game *game) {
    Buffer *line = outbox_draft(core, start);
    field_word(line, "game", game_code(game));
    return line;
}

static Buffer *draft_about(Core *core, const char *start, const Game *game, int player) {
    Buffer *line = draft_event(core, start, game);
    field_word(line, "mark", mark_words[series_mark_of(game_series(game), player)]);
    return line;
}

void announce_start(Core *core, const Game *game) {
    for (Session *session = NULL; (session = game_next_session(game, session));) {
        encode_snapshot(outbox_draft(core, "* START"), session, core->clock.game_ms);
        outbox_send(core, session);
    }
    help_everyone(core, game);
}

void announce_move(Core *core, const Game *game, const Session *mover) {
    encode_move(draft_event(core, "* MOVE", game), game, core->clock.game_ms);
    outbox_broadcast(core, game, mover);
    if (game_series(game)->phase == PHASE_OVER)
        announce_end(core, game);
    else
        help_everyone(core, game);
}

void announce_end(Core *core, const Game *game) {
    Buffer *line = draft_event(core, "* END", game);
    field_word(line, "result", status_words[game_series(game)->status]);
    field_word(line, "reason", reason_words[game_series(game)->reason]);
    encode_position(line, game, core->clock.game_ms);
    encode_score(line, game);
    outbox_broadcast(core, game, NULL);
    help_everyone(core, game);
}

void announce_offer(Core *core, const Game *game) {
    const GameRecord *record = &game->state.record;
    Session *opponent = game->players[1 - record->offer_by];
    if (opponent) {
        field_word(draft_about(core, "* OFFER", game, record->offer_by), "kind",
                   offer_words[record->offer]);
        outbox_send(core, opponent);
    }
    help_offer(core, game);
}

void announce_declined(Core *core, const Game *game, int player) {
    Session *offerer = game->players[1 - player];
    if (!offerer) return;
    field_word(draft_about(core, "* DECLINED", game, player), "kind", offer_words[OFFER_DRAW]);
    outbox_send(core, offerer);
    help_tell(core, offerer, "%s declines the draw.", game_name(game, player));
}

void announce_away(Core *core, const Game *game, int player) {
    const int64_t grace_s = (game->state.held_until_ms[player] - core->clock.game_ms) / 1000;
    field_number(draft_about(core, "* AWAY", game, player), "grace", (uint64_t)grace_s);
    outbox_broadcast(core, game, NULL);
    for (Session *session = NULL; (session = game_next_session(game, session));)
        help_tell(core, session, "%s lost the connection. The seat is held for %d seconds.",
                  game_name(game, player), (int)grace_s);
}

void announce_back(Core *core, const Game *game, int player) {
    draft_about(core, "* BACK", game, player);
    outbox_broadcast(core, game, game->players[player]);
    for (Session *session = NULL; (session = game_next_session(game, session));)
        if (session != game->players[player])
            help_tell(core, session, "%s is back.", game_name(game, player));
}

void announce_say(Core *core, const Session *speaker, int player, const char *text) {
    const Game *game = speaker->state.game;
    Buffer *line = draft_about(core, "* SAY", game, player);
    field_text(line, "name", game_name(game, player));
    field_text(line, "text", text);
    outbox_broadcast(core, game, speaker);
}

void announce_left(Core *core, const Game *game, int player) {
    encode_score(draft_about(core, "* LEFT", game, player), game);
    outbox_broadcast(core, game, NULL);
    for (Session *session = NULL; (session = game_next_session(game, session));) {
        help_tell(core, session, "%s has left.", game_name(game, player));
        help_farewell(core, session, game, false);
    }
}
