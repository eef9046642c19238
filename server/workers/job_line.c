#include "server/workers/job_line.h"

// Charged in advance, so that one address does not take every thread before its first job ends.
enum { DEPOSIT_US = 100 };

// A search that ran while no move waited may be long, and the next search does not pay for that.
enum { MOVE_SHARES = 3, LONGEST_TURN_US = 300000 };

static void flow_free(HashNode *node) {
    free(CONTAINER_OF(node, Flow, by_address));
}

void job_line_free(JobLine *line) {
    hash_table_free(&line->by_address, flow_free);
}

Flow *job_line_flow(JobLine *line, uint64_t address) {
    HashNode *node = hash_table_find(&line->by_address, address);
    if (node) return CONTAINER_OF(node, Flow, by_address);
    Flow *flow = calloc(1, sizeof *flow);
    if (!flow) return NULL;
    STAILQ_INIT(&flow->moves);
    STAILQ_INIT(&flow->others);
    hash_table_set(&line->by_address, &flow->by_address, address);
    fair_queue_add(&line->flows, &flow->in_line);
    return flow;
}

void job_line_add(JobLine *line, Flow *flow, Job *job, bool goes_first) {
    JobQueue *queue = job->lane == LANE_MOVE ? &flow->moves : &flow->others;
    if (flow_waiting_count(flow) == 0) line->waiting_flow_count++;
    line->count++;
    if (job->lane == LANE_MOVE)
        flow->move_count++;
    else
        flow->other_count++;
    if (goes_first)
        STAILQ_INSERT_HEAD(queue, job, in_queue);
    else
        STAILQ_INSERT_TAIL(queue, job, in_queue);
    fair_queue_add(&line->flows, &flow->in_line);
}

static Job *take_from(JobLine *line, Flow *flow) {
    if (flow->other_count == 0 || flow->move_count + flow->running_move_count == 0)
        flow->owed_to_others_us = 0;
    const bool is_move = flow->move_count > 0 && flow->owed_to_others_us <= 0;
    if (is_move)
        flow->move_count--;
    else
        flow->other_count--;
    line->count--;
    if (flow_waiting_count(flow) == 0) line->waiting_flow_count--;
    flow->running_count++;
    if (is_move) flow->running_move_count++;
    fair_queue_add(&line->flows, &flow->in_line);
    fair_queue_charge(&line->flows, &flow->in_line, DEPOSIT_US);
    return job_queue_take(is_move ? &flow->moves : &flow->others);
}

// A flow stays in the queue after its last job, until its turn comes again. Otherwise an address
// that sends one job at a time would always count as idle, and go first.
Job *job_line_take(JobLine *line, Flow **flow) {
    for (FairNode *node = NULL; (node = fair_queue_take(&line->flows));) {
        *flow = CONTAINER_OF(node, Flow, in_line);
        if (flow_waiting_count(*flow) > 0) return take_from(line, *flow);
        if ((*flow)->running_count > 0) continue;
        hash_table_set(&line->by_address, &(*flow)->by_address, NO_KEY);
        free(*flow);
    }
    return NULL;
}

void job_line_charge(JobLine *line, Flow *flow, const Job *job, int64_t used_us) {
    flow->running_count--;
    if (job->lane == LANE_MOVE) flow->running_move_count--;
    flow->owed_to_others_us +=
        job->lane == LANE_MOVE ? used_us / MOVE_SHARES : -smaller(used_us, LONGEST_TURN_US);
    fair_queue_add(&line->flows, &flow->in_line);
    fair_queue_charge(&line->flows, &flow->in_line, (uint64_t)used_us);
}
