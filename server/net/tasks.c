#include "server/net/tasks.h"

#include "common/os/system.h"

enum { RUN_FOR_NS = 1500000 };

struct Task {
    FairNode in_line;
    Tasks *tasks;
    NetPeer *peer;
    void (*run)(void *context); // NULL once its owner has freed it
    void *context;
    bool is_running;
};

Task *task_new(Tasks *tasks, NetPeer *peer, void (*run)(void *context), void *context) {
    Task *task = malloc(sizeof *task);
    if (!task) return NULL;
    *task = (Task){.tasks = tasks, .peer = peer, .run = run, .context = context};
    peer->task_count++;
    return task;
}

// A queued task is freed only when its turn comes, as a fair queue cannot remove it sooner.
void task_free(Task *task) {
    if (!task) return;
    task->run = NULL;
    if (task->is_running || task_is_scheduled(task)) return;
    task->peer->task_count--;
    connection_limits_free_if_unused(task->peer->limits, task->peer);
    free(task);
}

void task_schedule(Task *task) {
    fair_queue_add(&task->peer->tasks, &task->in_line);
    fair_queue_add(&task->tasks->peers, &task->peer->in_line);
}

bool task_is_scheduled(const Task *task) {
    return fair_node_is_queued(&task->in_line);
}

void tasks_run(Tasks *tasks) {
    if (!tasks_are_waiting(tasks)) return;
    int64_t now_ns = monotonic_ns();
    for (const int64_t stop_ns = now_ns + RUN_FOR_NS;
         tasks_are_waiting(tasks) && now_ns < stop_ns;) {
        NetPeer *peer = CONTAINER_OF(fair_queue_take(&tasks->peers), NetPeer, in_line);
        Task *task = CONTAINER_OF(fair_queue_take(&peer->tasks), Task, in_line);
        if (!fair_queue_is_empty(&peer->tasks)) fair_queue_add(&tasks->peers, &peer->in_line);
        task->is_running = true;
        if (task->run) task->run(task->context);
        task->is_running = false;
        const int64_t started_ns = now_ns;
        now_ns = monotonic_ns();
        fair_queue_charge(&peer->tasks, &task->in_line, (uint64_t)(now_ns - started_ns));
        fair_queue_charge(&tasks->peers, &peer->in_line, (uint64_t)(now_ns - started_ns));
        if (!task->run) task_free(task);
    }
}
