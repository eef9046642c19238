// The operator's commands for dealing with a troublemaker.
#include "server/core/commands/commands.h"

static bool needs_nothing_more(Call *call, const char *rest) {
    return (!*rest || REFUSE(call, ERROR_BAD_ARGUMENT, "Name one target at a time.")) &&
           call_needs_writable_store(call);
}

// Logs the command, and replies with the number of connections that it affected.
static void confirm(Call *call, const Target *target, size_t count) {
    encode_target(operator_log(call), target);
    Buffer *reply = call_reply(call);
    encode_target(reply, target);
    field_number(reply, "count", count);
    call_send(call);
}

static size_t count_sessions(const Call *call, const Target *target) {
    size_t count = 0;
    for (const Session *session = NULL; (session = target_next_session(call, target, session));)
        count++;
    return count;
}

// Without this, the others would think that the player had chosen to resign.
static void explain_removal(const Game *game, int seat) {
    for (Session *session = NULL; (session = game_next_session(game, session));)
        if (session != game_session(game, seat))
            operator_tell(session, "%s is removed from game %s, which counts as leaving it.",
                          game_name(game, seat), game->code.text);
}

// Each gives up its seat, so that a client which reconnects by itself finds nothing to go back to.
static size_t dismiss(const Call *call, const Target *target, const char *reason) {
    size_t count = 0;
    for (Session *session = NULL; (session = target_next_session(call, target, session)); count++) {
        if (session_is_seated(session)) explain_removal(session_game(session), session->state.seat);
        help_tell(session, "The server's operator has %s you.%s", reason,
                  session_is_seated(session) ? " That counts as leaving your game." : "");
        seat_leave(session);
        events_dismiss(session, reason);
    }
    return count;
}

static void kick(Call *call, Target *target, const char *rest) {
    if (needs_nothing_more(call, rest)) confirm(call, target, dismiss(call, target, "kicked"));
}

const Command command_kick = {
    .verb = "KICK",
    .usage = "target",
    .summary = "close the connections of a player, a number or an address",
    .is_for_operator = true,
    .on_target = kick,
};

// If the target is a connection that belongs to a player, this targets the player instead.
static void prefer_player(Target *target) {
    if (!target->session) return;
    Player *player = session_player(target->session);
    if (!player) player = session_seat_player(target->session);
    if (player) *target = (Target){.player = player};
}

// Imposes or lifts one sanction. Returns false if it has refused the command.
static bool set_sanction(Call *call, Target *target, Sanction sanction, bool is_imposed) {
    Sanctions *sanctions = &call->games->players->sanctions;
    prefer_player(target);
    Session *guest = sanction == SANCTION_MUTED ? target->session : NULL;
    if (target->session) address_group_of(target->session->peer->address.text, &target->group);
    target->session = guest;
    const Sanction before = guest            ? (Sanction)guest->state.is_muted
                            : target->player ? target->player->state.account.sanction
                                             : sanctions_of_group(sanctions, &target->group);
    const Sanction after = (Sanction)(is_imposed ? before | sanction : before & ~sanction);
    if (!is_imposed && after == before)
        return REFUSE(call, ERROR_BAD_ARGUMENT, "That target is not %s.%s",
                      sanction == SANCTION_MUTED ? "muted" : "banned",
                      before == SANCTION_MUTED    ? " To lift its mute, use unmute."
                      : before == SANCTION_BANNED ? " To lift its ban, use unban."
                                                  : "");
    if (guest) {
        session_touch(guest);
        guest->state.is_muted = is_imposed;
        return true;
    }
    if (target->player) player_change(target->player)->account.sanction = after;
    // Somebody who is banned cannot log in, so nothing tells which connections are theirs.
    listeners_note(call->games->sessions, TOPIC_ALL);
    return call_needs_memory(call,
                             target->player || sanctions_set(sanctions, &target->group, after));
}

// Serves MUTE, UNMUTE and UNBAN.
static void switch_sanction(Call *call, Target *target, const char *rest) {
    const Sanction sanction = call->command == &command_unban ? SANCTION_BANNED : SANCTION_MUTED;
    if (needs_nothing_more(call, rest) &&
        set_sanction(call, target, sanction, call->command == &command_mute))
        confirm(call, target, count_sessions(call, target));
}

const Command command_mute = {
    .verb = "MUTE",
    .usage = "target",
    .summary = "stop them from chatting, and from changing their name",
    .is_for_operator = true,
    .on_target = switch_sanction,
};

const Command command_unmute = {
    .verb = "UNMUTE",
    .usage = "target",
    .summary = "lift a mute",
    .is_for_operator = true,
    .on_target = switch_sanction,
};

static void vacate_held_seats(const Player *player) {
    for (Game *game = NULL; (game = player_next_game(player, game));)
        for (int seat = SEATS; seat-- > 0;) {
            if (game->state.is_closed || game->state.seats[seat].player != player) continue;
            explain_removal(game, seat);
            seat_vacate(game, seat, REASON_RESIGN);
        }
}

static void ban(Call *call, Target *target, const char *rest) {
    if (!needs_nothing_more(call, rest) || !set_sanction(call, target, SANCTION_BANNED, true))
        return;
    const size_t count = dismiss(call, target, "banned");
    if (target->player) {
        schedule_withdraw_player(call->tournaments, target->player);
        challenges_close(call->games, target->player);
        vacate_held_seats(target->player);
    }
    confirm(call, target, count);
}

const Command command_ban = {
    .verb = "BAN",
    .usage = "target",
    .summary = "kick them, and keep them out; for a guest, the whole address",
    .is_for_operator = true,
    .on_target = ban,
};

const Command command_unban = {
    .verb = "UNBAN",
    .usage = "target",
    .summary = "lift a ban",
    .is_for_operator = true,
    .on_target = switch_sanction,
};

static void rename_guest(Session *session, SharedText *name) {
    session_touch(session);
    shared_text_assign(&session->state.name, name);
    session->state.has_fixed_name = true;
    if (session_is_seated(session))
        seat_rename(session_game(session), session->state.seat, name, NULL);
}

static void rename_target(Call *call, Target *target, const char *text) {
    Problem problem;
    prefer_player(target);
    if (!target->player && !target->session) {
        call_refuse(call, ERROR_BAD_ARGUMENT, "Name a player or a connection, not an address.");
        return;
    }
    if (!name_is_valid(text, &problem)) {
        call_refuse(call, ERROR_BAD_NAME, "%s", problem.text);
        return;
    }
    SharedText *name = shared_text_new(text);
    if (!call_needs_memory(call, name != NULL)) return;
    if (call_needs_writable_store(call)) {
        if (target->player) {
            player_change(target->player)->account.has_fixed_name = true;
            player_rewrite_history(target->player);
            listeners_note(call->games->sessions, TOPIC_ALL);
            seats_rename_player(target->player, name, NULL);
        } else {
            rename_guest(target->session, name);
        }
        for (Session *each = NULL; (each = target_next_session(call, target, each));)
            operator_tell(each, "Your name is now %s.", name->text);
        confirm(call, target, count_sessions(call, target));
    }
    shared_text_release(name);
}

const Command command_rename = {
    .verb = "RENAME",
    .usage = "target name",
    .summary = "give them a name that they cannot change, in their history too",
    .unsafe_text = ERROR_BAD_NAME,
    .is_for_operator = true,
    .on_target = rename_target,
};
