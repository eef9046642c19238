// Who the player is on this server, and which seat they have. No secret is looked up until a
// connection has shown which server it is: records.h has the rule.

#include "client/app/app.h"
#include "common/wire/keys.h"

static void warn_of(App *app, const char *consequence, const Problem *problem) {
    Problem warning;
    problem_describe(&warning, "%s: %.400s", consequence, problem->text);
    app_warn(app, warning.text);
}

// A key from TTT_KEY or --key KEY does not replace one that is already saved under the same name.
// One that the player has typed in does.
static void keep_key_saved(App *app) {
    const Identity *identity = &app->model.identity;
    Record saved;
    Problem problem;
    if (identity->is_key_given || !app->name[0])
        text_copy(app->name, sizeof app->name, identity->name);
    const bool is_found =
        saved_key_find_untried(&app->server, app->name, buffer_text(&app->refused_keys), &saved);
    const bool is_same = strcmp(saved.key, identity->key) == 0;
    if (identity->is_key_given) text_copy(app->options.key, sizeof app->options.key, identity->key);
    if (app->options.forgets_key ||
        (is_found && !is_same && strcmp(saved.new_key, identity->key) != 0 &&
         identity->is_key_given && !app->options.asks_for_key))
        return;
    if (!saved_key_keep(&app->server, app->name, identity->key, is_same ? saved.new_key : "",
                        &problem))
        warn_of(app, "Your player will not be remembered", &problem);
    // The old key still works, but an earlier request to replace it might yet arrive. So ask again.
    if (is_same && saved.new_key[0]) model_replace_key(&app->model, saved.new_key);
}

// The key may have been replaced, by this client or another. Or the name may have several keys, of
// which this server knows only one.
static void try_another_key(App *app) {
    const Identity *identity = &app->model.identity;
    Record saved;
    buffer_printf(&app->refused_keys, "%s\n", identity->key);
    const char *tried = buffer_text(&app->refused_keys);
    if (app->refused_keys.failed ||
        !saved_key_find_untried(&app->server, app->name, tried, &saved) ||
        (identity->is_key_given && strcmp(saved.key, identity->key) != 0))
        return;
    model_log_in(&app->model, strstr(tried, saved.key) ? saved.new_key : saved.key);
}

static void keep_seat_saved(App *app) {
    const Model *model = &app->model;
    Problem problem;
    if (model_is_player(model) &&
        !saved_seat_keep(&app->seat, &app->server, model->tournament[0] ? "" : model->game.code,
                         model->token, app->name, &problem))
        warn_of(app, "--resume will not find this game", &problem);
}

bool app_keep_identity(App *app, NoticeKind kind) {
    const Model *model = &app->model;
    if (app->options.is_local) return true;
    if (kind == NOTICE_KEY_REFUSED) {
        try_another_key(app);
        return false;
    }
    if (kind == NOTICE_RENAMED) text_copy(app->name, sizeof app->name, model->identity.name);
    if (kind == NOTICE_RENAMED || kind == NOTICE_IDENTIFIED) {
        keep_key_saved(app);
        saved_name_claim(app->name);
    }
    // Keep the saved seat if it was only offered to the player, or the server was never reached.
    const bool is_seat_gone = !model_is_player(model) && model->was_ever_online &&
                              (model->game.code[0] || model->choice.kind == CHOICE_RESUME ||
                               model->choice.kind == CHOICE_ENTER);
    if (kind != NOTICE_NOT_ENTERED && kind != NOTICE_FINISHED && kind != NOTICE_FAILED)
        keep_seat_saved(app);
    else if (is_seat_gone)
        saved_seat_forget(&app->seat);
    return true;
}

static void log_in_by_name(App *app) {
    Model *model = &app->model;
    Record saved;
    saved_key_find(&app->server, app->name, &saved);
    if (!app->name[0]) text_copy(app->name, sizeof app->name, saved.name);
    if (strcmp(saved.key, model->identity.key) == 0) return;
    // There is no logging out, and NAME on this connection would rename the last player.
    if (model->identity.key[0] && model->is_linked) app_reconnect(app);
    model_log_in(model, saved.key);
}

void app_use_name(App *app, const char *name) {
    const Identity *identity = &app->model.identity;
    if (*name) saved_name_claim(name);
    if (identity->is_guest || identity->is_key_given ||
        (*name && strcmp(name, app->name) == 0 && identity->key[0]))
        return;
    text_copy(app->name, sizeof app->name, name);
    if (app->has_met_server) log_in_by_name(app);
}

bool app_rename(App *app, const char *name, Problem *problem) {
    Record saved;
    if (!app->model.is_online) return FAIL(problem, "That needs the server.");
    if (saved_key_find(&app->server, name, &saved) &&
        strcmp(saved.key, app->model.identity.key) != 0)
        return FAIL(problem, "You have another player of that name here.");
    model_rename(&app->model, name);
    return true;
}

bool app_replace_key(App *app, Problem *problem) {
    const Identity *identity = &app->model.identity;
    Key key = key_new(SYSTEM_RANDOM);
    Record saved;
    if (!app->model.is_online) return FAIL(problem, "That needs the server.");
    if (saved_key_find(&app->server, app->name, &saved) && strcmp(saved.key, identity->key) != 0)
        return FAIL(problem, "You have another player of this name here, and the new key would be "
                             "saved in place of theirs. Rename one of them first.");
    // A key that is already on its way may be the one that works.
    if (saved.new_key[0]) text_copy(key.text, sizeof key, saved.new_key);
    if (!saved_key_keep(&app->server, app->name, identity->key, key.text, problem)) return false;
    app->options.forgets_key = false;
    model_replace_key(&app->model, key.text);
    return true;
}

void app_resume(App *app) {
    const Record *seat = &app->seat.record;
    GameChoice choice = {.kind = seat->code[0] ? CHOICE_RESUME : CHOICE_ENTER};
    text_copy(choice.key, sizeof choice.key, seat->token);
    text_copy(choice.code, sizeof choice.code, seat->code);
    if (seat->name[0]) app_use_name(app, seat->name);
    model_enter(&app->model, &choice);
}

// Without --resume, a seat that is found is only offered.
static bool find_seat(App *app, Problem *problem) {
    const Options *options = &app->options;
    if (!mode_takes_seat(options->mode) || options->mode == MODE_ENTER || options->choice.code[0])
        return true;
    const SeatQuery query = {
        .server = &app->server,
        .code = options->choice.kind == CHOICE_JOIN ? options->choice.key : NULL,
        .name = options->choice.name,
        .is_unasked = options->mode != MODE_RESUME,
    };
    const bool is_found = saved_seat_find(&app->seat, query);
    return is_found || query.is_unasked ||
           FAIL(problem,
                "There is no saved seat at that server that is not in use by a running client.");
}

// Flags about the player's own games use the player who last played, unless a name is given.
static bool follow_flags(App *app, Problem *problem) {
    const Options *options = &app->options;
    GameChoice choice = options->choice;
    const bool replays_latest = options->mode == MODE_REPLAY && !choice.key[0];
    if (!find_seat(app, problem)) return false;
    if (options->mode == MODE_HISTORY || options->mode == MODE_STANDINGS ||
        options->mode == MODE_RESUME || replays_latest)
        app_use_name(app, choice.name);
    if (options->mode == MODE_RESUME && !choice.code[0]) {
        app_resume(app);
    } else if (options->mode == MODE_RESUME) {
        choice.kind = CHOICE_RESUME;
        text_copy(choice.key, sizeof choice.key, choice.code);
        model_enter(&app->model, &choice);
    } else if (replays_latest) {
        model_enter(&app->model, &choice);
    }
    return true;
}

static bool refuse_changed_server(const App *app, const char *consequence, Problem *problem) {
    return FAIL(
        problem,
        "The server at this address has another certificate than before, so %s. If you know "
        "that it is the same server, add --same-server. Its fingerprint is now %.16s...",
        consequence, app->server.fingerprint.text);
}

static bool may_send_given_key(const App *app, Problem *problem) {
    const Address *address = &app->server.address;
    if (app->server.has_changed)
        return refuse_changed_server(app, "your key was not sent", problem);
    return app_is_encrypted(app) || address->is_clear || address_is_loopback(address) ||
           FAIL(problem, "This connection is not encrypted, so your key was not sent. Use an https "
                         "link, or add --no-tls to send it all the same.");
}

// Nothing that the last connection's server issued may go to this one.
static bool meet_new_server(App *app, bool is_first, Problem *problem) {
    Model *model = &app->model;
    Record saved;
    if (is_first && app->server.has_changed && app->options.is_same_server &&
        !records_accept_change(&app->server, problem))
        return false;
    if (model->identity.is_key_given && !may_send_given_key(app, problem)) return false;
    buffer_clear(&app->refused_keys);
    if (!is_first) saved_seat_release(&app->seat);
    if (!is_first && !model_forget_server(model))
        return refuse_changed_server(app, "this game cannot go on there", problem);
    if (app->name[0] && !model->identity.is_guest && !model->identity.is_key_given)
        log_in_by_name(app);
    // Once the player has a key from the new certificate at this address, they have been told.
    if (app->server.has_changed && (!saved_key_find(&app->server, "", &saved) ||
                                    !address_equals(&saved.server.address, &app->server.address))) {
        refuse_changed_server(app,
                              saved.key[0] ? "it gets only the keys that this one gave you"
                                           : "it gets no saved key, and you are a new player there",
                              problem);
        app_warn(app, problem->text);
    }
    return !is_first || follow_flags(app, problem);
}

bool app_meet_server(App *app, const Fingerprint *proved) {
    const bool is_first = !app->has_met_server;
    Problem problem;
    if (!is_first && strcmp(proved->text, app->server.fingerprint.text) == 0) return true;
    // A connection in the clear may be followed by one that proves the address's first certificate.
    const bool was_clear = !is_first && !app->server.fingerprint.text[0];
    app->server = (Server){.address = app->options.address, .fingerprint = *proved};
    app->has_met_server = true;
    records_recognise(&app->server);
    app->server.has_changed |= !is_first && !was_clear; // even if the first could not be saved
    if ((was_clear && !app->server.has_changed) || meet_new_server(app, is_first, &problem))
        return true;
    app_fail(app, problem.text);
    return false;
}
