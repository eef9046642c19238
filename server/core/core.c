#include "server/core/core.h"

#include "server/core/commands/commands.h"
#include "server/core/game/games.h"
#include "server/core/protocol/dispatch.h"
#include "server/core/session/scheduler.h"

struct Core {
    Context context;
    Players players;
    Sessions sessions;
    Games games;
    Tournaments tournaments;
    Dispatcher dispatcher;
};

static void on_game_event(const GameEvent *event) {
    events_announce(event);
    if (games_of(event->game)->sessions->listeners.subscriber_count > 0)
        changes_of_game(&CONTAINER_OF(games_of(event->game), Core, games)->tournaments, event);
    if (game_is_pairing(event->game))
        pairing_on_game_event(&CONTAINER_OF(games_of(event->game), Core, games)->tournaments,
                              event);
}

CoreConfig core_default_config(void) {
    return (CoreConfig){
        .grace_s = DEFAULT_GRACE_S,
        .idle_s = DEFAULT_IDLE_S,
        .max_held_games = DEFAULT_MAX_HELD_GAMES,
        .commits_to_file = true,
        .allows_chat = true,
        .allows_solve = true,
        .log_level = LOG_INFO,
    };
}

Core *core_new(const CoreConfig *config, RandomSource random) {
    Core *core = calloc(1, sizeof *core);
    if (!core) return NULL;
    core->dispatcher = (Dispatcher){&core->games, &core->tournaments, command_find,
                                    command_find_nearest, run_on_target};
    const bool has_memory = context_init(&core->context, config, random);
    sessions_init(&core->sessions, &core->context);
    players_init(&core->players, &core->context);
    games_init(&core->games, &core->sessions, &core->players, on_game_event);
    tournaments_init(&core->tournaments, &core->games, tournament_events_announce, schedule_run);
    if (!has_memory) core_free(core);
    return has_memory ? core : NULL;
}

void core_free(Core *core) {
    if (!core) return;
    tournaments_free(&core->tournaments);
    sessions_free(&core->sessions);
    registry_free(&core->games.registry);
    players_free(&core->players);
    context_free(&core->context);
    free(core);
}

void core_restore_counts(Core *core, uint64_t sequence, LastIds last_ids) {
    core->context.journal.sequence = sequence;
    core->games.last_round_id = last_ids.round;
    core->players.last_id = last_ids.player;
}

static LastIds last_ids_of(const Core *core) {
    return (LastIds){core->games.last_round_id, core->players.last_id};
}

RestoreResult core_restore_sanction(Core *core, const SanctionRow *row) {
    return sanctions_restore(&core->players.sanctions, row) ? RESTORED : RESTORE_NO_MEMORY;
}

RestoreResult core_restore_tournament(Core *core, const TournamentQuery *stored,
                                      const PlayerSource *players) {
    return tournament_restore(&core->tournaments, stored, players);
}

RestoreResult core_restore_entry(Core *core, const Entry *entry, uint64_t sequence,
                                 const PlayerSource *players) {
    const RestoreResult result = entry->type == ENTRY_GAME
                                     ? game_restore(&core->games, entry, sequence, players)
                                     : RESTORE_ILLEGAL;
    Game *game = result == RESTORED
                     ? registry_find_code(&core->games.registry, code_of_key(entry->key))
                     : NULL;
    if (game && game_is_pairing(game)) tournaments_adopt(&core->tournaments, game);
    return result;
}

bool core_uses_player(const Core *core, PlayerId id) {
    return players_find(&core->players, id) != NULL;
}

Session *core_connect(Core *core, void *link, const PeerAddress *address) {
    return session_new(&core->sessions, link, address);
}

void core_shut_down(Core *core) {
    core->context.is_shutting_down = true;
    Session *session = NULL;
    LIST_FOREACH (session, &core->sessions.all, among_all)
        session_wake(session);
}

void core_storage_recovered(Core *core) {
    core->context.clock.is_stalled = false;
}

bool core_is_stalled(const Core *core) {
    return core->context.clock.is_stalled;
}

static bool games_stand_still(const Context *context) {
    return context->clock.is_stalled || context->is_shutting_down;
}

// Timers go first, so that a move which arrives too late finds the round over. Game timers may use
// only half of a tick, so that a flood of them cannot starve the commands.
static void run(Core *core) {
    Context *context = &core->context;
    context_charge(context, -context_tick_cost(context)); // each run starts from zero
    listeners_announce(&core->sessions);
    while (!games_stand_still(context) &&
           context_tick_cost(context) < context_tick_budget(context) / 2 &&
           txn_run_timer(&context->txn, GAME_TIME, context->clock.game_ms))
        context_charge(context, COST_OF_LINE);
    while (txn_run_timer(&context->txn, REAL_TIME, context->clock.now.ms)) {
    }
    while (scheduler_has_work(&core->sessions) && dispatch_has_room(&core->dispatcher))
        dispatch_session(&core->dispatcher, scheduler_next(&core->sessions));
}

static bool save(Core *core, const Edge *edge) {
    Context *context = &core->context;
    Journal *journal = &context->journal;
    journal->batch.last_ids = last_ids_of(core);
    txn_store(&context->txn, journal);
    if (!journal_seal(journal)) return false;
    if (journal->batch.entry_count == 0 && journal->batch.rows.length == 0) return true;
    if (!edge->save(edge->context, &journal->batch)) return false;
    journal_commit(journal);
    context->clock.is_stalled = false;
    return true;
}

// The same input is run again, so every line still gets its reply: STORAGE for a change, and the
// usual answer for a query.
static void run_again_read_only(Core *core) {
    Context *context = &core->context;
    journal_discard(&context->journal);
    buffer_clear(&context->log);
    txn_roll_back(&context->txn);
    context->clock.is_stalled = true;
    context->txn.is_read_only = true;
    run(core);
    context->txn.is_read_only = false;
}

static void release_output(Core *core, const Edge *edge) {
    for (Record *record = NULL; (record = txn_next(&core->context.txn, record));) {
        if (record->kind == &core->players.kind)
            listeners_note(&core->sessions,
                           topic_of_player(CONTAINER_OF(record, Player, record)->id));
        if (record->kind != &core->sessions.kind) continue;
        Session *session = CONTAINER_OF(record, Session, record);
        if (!session->is_flush_due)
            session_wake(session);
        else if (!session->is_dropped)
            edge->flush(edge->context, session);
    }
}

static void release_jobs(Context *context, const Edge *edge) {
    for (Job *job = NULL; (job = job_queue_take(&context->new_jobs));) {
        if (job->is_cancelled)
            job_finish(job);
        else
            edge->start_job(edge->context, job);
    }
}

void core_tick(Core *core, const Edge *edge, Instant now) {
    Context *context = &core->context;
    clock_advance(&context->clock, now);
    games_refill_codes(&core->games, edge->code_has_history, edge->context);

    listeners_begin_tick(&core->sessions.listeners, now.ms);
    run(core);
    if (!save(core, edge)) run_again_read_only(core);
    txn_commit(&context->txn);

    release_output(core, edge);
    release_jobs(context, edge);
    if (context->log.length > 0 || context->log.failed)
        edge->write_log(edge->context, &context->log);
    buffer_clear(&context->log);

    txn_end(&context->txn);
}

int64_t core_next_deadline_ms(const Core *core) {
    const Context *context = &core->context;
    const Clock *clock = &context->clock;
    if (scheduler_has_work(&core->sessions)) return clock->now.ms;
    const int64_t real_ms = smaller(timers_earliest_ms(&context->txn.timers[REAL_TIME]),
                                    listeners_deadline_ms(&core->sessions.listeners));
    const int64_t game_ms =
        games_stand_still(context) ? NEVER : timers_earliest_ms(&context->txn.timers[GAME_TIME]);
    return game_ms == NEVER ? real_ms : smaller(real_ms, clock->now.ms + game_ms - clock->game_ms);
}

CoreStats core_stats(const Core *core) {
    return (CoreStats){
        .connections = core->sessions.count,
        .games = registry_game_count(&core->games.registry),
        .has_tournaments = !LIST_EMPTY(&core->tournaments.all),
        .last_ids = last_ids_of(core),
        .counters = core->context.counters->state,
    };
}
