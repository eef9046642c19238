// The core's face to the edge: taking note of what happened, and the steps of a turn.
#include "server/core/core.h"

#include <stdlib.h>

#include "server/core/base/config.h"
#include "server/core/deadlines.h"
#include "server/core/session/input.h"
#include "server/core/world.h"

CoreConfig core_default_config(void) {
    return (CoreConfig){
        .grace_s = DEFAULT_GRACE_S,
        .idle_s = DEFAULT_IDLE_S,
        .max_held_games = DEFAULT_MAX_HELD_GAMES,
        .allows_chat = true,
        .log_level = LOG_INFO,
    };
}

Core *core_new(const CoreConfig *config, Chance chance) {
    Core *core = calloc(1, sizeof *core);
    if (!core) return NULL;
    core->config = *config;
    sessions_init(&core->sessions);
    changes_init(&core->changes);
    STAILQ_INIT(&core->new_jobs);
    if (secrets_init(&core->secrets, chance) &&
        registry_init(&core->lobby, secrets_number(&core->secrets)))
        return core;
    core_free(core);
    return NULL;
}

// Every job that was handed out must have come back.
void core_free(Core *core) {
    if (!core) return;
    sessions_free(&core->sessions);
    changes_free(&core->changes);
    // Frees the jobs never handed out, as their owners have just cancelled them.
    core_next_job(core);
    registry_free(&core->lobby);
    secrets_free(&core->secrets);
    buffer_free(&core->draft);
    buffer_free(&core->notes);
    free(core);
}

Session *core_connect(Core *core, void *link) {
    return session_new(&core->sessions, link);
}

void core_receive(Core *core, Session *session, const char *bytes, size_t size) {
    if (session->state.is_closing) return;
    buffer_add(&session->input, bytes, size);
    session_wake(&core->sessions, session);
}

void core_end_input(Core *core, Session *session) {
    session->has_ended_input = true;
    session_wake(&core->sessions, session);
}

void core_sent(Core *core, Session *session, size_t size) {
    const bool was_paused = session->output.length >= PAUSE_AT_OUTPUT_BYTES;
    buffer_consume(&session->output, size);
    if (was_paused && session->output.length < PAUSE_AT_OUTPUT_BYTES)
        session_wake(&core->sessions, session);
    if (session->state.is_closing && size > 0)
        session->deadline_ms = core->clock.now_ms + FAREWELL_MS;
}

void core_drop(Core *core, Session *session) {
    session->is_dropped = true;
    session->link = NULL;
    session_wake(&core->sessions, session);
}

void core_shut_down(Core *core) {
    core->is_shutting_down = true;
    Session *session = NULL;
    LIST_FOREACH (session, &core->sessions.all, among_all) {
        session_wake(&core->sessions, session);
    }
}

static bool games_stand_still(const Core *core) {
    return core->clock.is_stalled || core->is_shutting_down;
}

static void set_clock(Clock *clock, int64_t now_ms) {
    if (!clock->has_started) clock->started_ms = clock->now_ms = now_ms;
    clock->has_started = true;
    if (!clock->is_stalled) clock->game_ms += now_ms - clock->now_ms;
    clock->now_ms = now_ms;
}

void core_run(Core *core, int64_t now_ms) {
    set_clock(&core->clock, now_ms);

    // Deadlines go first, so that a move which arrives too late finds the round over.
    for (Timer *timer = NULL;
         !games_stand_still(core) && changes_have_room(&core->changes) &&
         (timer = timers_take_due(&core->lobby.timers, core->clock.game_ms));) {
        deadlines_run(core, CONTAINER_OF(timer, Game, timer));
        changes_refile(&core->changes, &core->lobby);
    }
    for (Timer *timer = NULL; (timer = timers_take_due(&core->sessions.timers, now_ms));)
        session_wake(&core->sessions, CONTAINER_OF(timer, Session, timer));

    // A session with more to run goes to the back of the queue, beyond this count.
    for (size_t count = core->sessions.ready_count; count > 0 && changes_have_room(&core->changes);
         count--)
        intake_run(core, sessions_next_ready(&core->sessions));
}

const Journal *core_journal(Core *core) {
    return changes_journal(&core->changes, registry_game_count(&core->lobby));
}

void core_commit(Core *core) {
    if (core->changes.journal.game_count > 0) core_storage_recovered(core);
    changes_commit(&core->changes);
    sessions_commit(&core->sessions, core->clock.now_ms, core->config.idle_s);
    core->committed_tally = core->counters;
}

void core_roll_back(Core *core) {
    sessions_roll_back(&core->sessions);
    changes_roll_back(&core->changes, &core->lobby);
    core->counters = core->committed_tally;
    buffer_clear(&core->notes);

    core->clock.is_stalled = true;
    core->is_read_only = true;
    core_run(core, core->clock.now_ms);
    core->is_read_only = false;
    core_commit(core);
}

Session *core_next_touched(Core *core) {
    return sessions_next_touched(&core->sessions);
}

Buffer *core_notes(Core *core) {
    return &core->notes;
}

void core_reap(Core *core) {
    sessions_reap(&core->sessions);
    changes_reap(&core->changes);
}

void core_storage_recovered(Core *core) {
    core->clock.is_stalled = false;
}

size_t core_ready_count(const Core *core) {
    return core->sessions.ready_count;
}

int64_t core_next_deadline_ms(const Core *core) {
    const Clock *clock = &core->clock;
    if (core->sessions.ready_count > 0) return clock->now_ms;
    const int64_t session_ms = timers_earliest_ms(&core->sessions.timers);
    const int64_t game_ms =
        games_stand_still(core) ? NEVER : timers_earliest_ms(&core->lobby.timers);
    return game_ms == NEVER ? session_ms
                            : smaller(session_ms, clock->now_ms + game_ms - clock->game_ms);
}

CoreStats core_stats(const Core *core) {
    return (CoreStats){
        .connections = core->sessions.count,
        .games = registry_game_count(&core->lobby),
        .uptime_s = (core->clock.now_ms - core->clock.started_ms) / 1000,
        .counters = core->counters,
    };
}
