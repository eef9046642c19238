#include "server/core/game/seats.h"

#include "common/wire/fields.h"
#include "server/core/base/config.h"
#include "server/core/game/rounds.h"
#include "server/core/protocol/events.h"
#include "server/core/protocol/help_text.h"
#include "server/core/session/output.h"

void seating_enter(Core *core, Session *session, Game *game, Role role) {
    session_touch(&core->sessions, session);
    world_touch(core, game);
    session_attach(session, game, role);
}

void seating_detach(Core *core, Session *session) {
    session_touch(&core->sessions, session);
    if (session->state.game) world_touch(core, session->state.game);
    session_detach(session);
}

int seating_actor(const Session *session) {
    const Game *game = session->state.game;
    const bool plays_both = game_settings(game)->opponent == VS_SELF;
    return plays_both && game_series(game)->phase == PHASE_PLAYING ? game_seat_to_move(game)
                                                                   : (int)session->state.role;
}

void seating_leave(Core *core, Session *session) {
    Game *game = session->state.game;
    const bool is_player = session_is_player(session);
    const int player = is_player ? seating_actor(session) : 0;
    seating_detach(core, session);
    if (is_player) seating_vacate(core, game, player, REASON_RESIGN);
}

void seating_hold(const Core *core, Game *game, int player) {
    const bool is_invitation = player == OWNER && game_series(game)->phase == PHASE_WAITING &&
                               game_settings(game)->opponent == VS_FRIEND;
    const int64_t hold_s = larger(core->config.grace_s, is_invitation ? INVITATION_S : 0);
    game->state.held_until_ms[player] = core->clock.game_ms + hold_s * 1000;
}

// The connection is gone: its seat is held for it.
static void drop(Core *core, Session *session) {
    Game *game = session->state.game;
    const bool is_player = session_is_player(session);
    const int player = (int)session->state.role;
    seating_detach(core, session);
    if (!is_player) return;
    seating_hold(core, game, player);
    if (!core->is_shutting_down) {
        announce_away(core, game, player);
        world_note(core, LOG_DEBUG, "player_away", game);
    } else if (game_has_clock(game) && !core->is_read_only) {
        world_change(core, game); // so that the time used so far is stored
    }
}

static bool is_scored(const Game *game, int leaver, Reason reason) {
    const bool both_are_gone =
        reason == REASON_ABANDONED &&
        (game_settings(game)->opponent == VS_SELF || game_is_away(game, 1 - leaver));
    return game_series(game)->phase == PHASE_PLAYING && game_series(game)->moves.count > 0 &&
           !both_are_gone;
}

void seating_vacate(Core *core, Game *game, int player, Reason reason) {
    GameRecord *record = world_change(core, game);
    if (record->series.phase == PHASE_WAITING && player == GUEST) {
        // No series has begun, so the invitation still stands.
        name_assign(&record->seats[GUEST].name, NULL);
        return;
    }
    record->is_closed = true;
    if (is_scored(game, player, reason)) {
        round_forfeit(core, game, player, reason);
        announce_end(core, game);
    }
    announce_left(core, game, player);
    for (Session *session = NULL; (session = game_next_session(game, NULL));)
        seating_detach(core, session);

    Buffer *note = world_note(core, LOG_INFO, "game_closed", game);
    if (!note) return;
    field_word(note, "reason", reason == REASON_RESIGN ? "left" : "abandoned");
    field_number(note, "rounds", record->series.round);
}

void seating_dismiss(Core *core, Session *session, const char *reason) {
    drop(core, session);
    session->state.is_slow = false; // the last line always has room
    if (reason) {
        field_word(outbox_draft(core, "* BYE"), "reason", reason);
        outbox_send(core, session);
        Buffer *note =
            world_note(core, core->is_shutting_down ? LOG_DEBUG : LOG_INFO, "dismissed", NULL);
        if (note) field_word(note, "reason", reason);
    }
    session->state.is_closing = true;
}
