#include "server/core/commands/commands.h"

typedef struct {
    Job job;
    Query *request;
    size_t size;
    uint64_t eviction_count; // of the players, when the job began
    bool is_read;
    const Command *command;
    HistoryReply *reply;
} HistoryJob;

static HistoryJob *history_job_of(Job *job) {
    return CONTAINER_OF(job, HistoryJob, job);
}

static bool run(Job *job, JobTools *tools) {
    HistoryJob *self = history_job_of(job);
    self->is_read = tools->history->read(tools->history, self->request);
    return true;
}

static void destroy(Job *job) {
    Query *request = history_job_of(job)->request;
    buffer_free(&request->rows);
    free(request);
}

static void finish(Call *call, Job *job) {
    const HistoryJob *self = history_job_of(job);
    call->command = self->command;
    const PlayerQuery *found = (const PlayerQuery *)self->request;
    if (!self->is_read)
        call_refuse(call, ERROR_STORAGE,
                    "The server cannot read its history just now. Try again shortly.");
    else if (self->request->kind == QUERY_PLAYER && found->is_found &&
             players_is_stale(call->games->players, found->row.id, self->eviction_count))
        call_read_history(call, self->request, self->size, self->reply);
    else
        self->reply(call, self->request);
}

void call_read_history(Call *call, const void *request, size_t size, HistoryReply *reply) {
    static const CommandJobKind kind = {.kind = {sizeof(HistoryJob), LANE_HISTORY, run, destroy},
                                        .finish = finish};
    Query *copy = malloc(size);
    if (!call_needs_memory(call, copy != NULL)) return;
    Job *job = call_start_job(call, &kind);
    if (!job) {
        free(copy);
        return;
    }
    HistoryJob *self = history_job_of(job);
    self->request = memcpy(copy, request, size);
    self->size = size;
    self->eviction_count = call->games->players->eviction_count;
    self->command = call->command;
    self->reply = reply;
}

Player *call_take_player(Call *call, const PlayerQuery *found) {
    Players *players = call->games->players;
    Player *player = player_retain(players_find(players, found->row.id));
    if (!player) player = players_load(players, found);
    return call_needs_memory(call, player != NULL) ? player : NULL;
}
