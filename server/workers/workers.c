// A search can take seconds and a query milliseconds. The loop must never wait for either, and
// anyone can ask for thousands of them.
//
// Every job comes back to the core exactly once, on the loop's thread. A quick job never waits for
// a search, and an address waits for about one slice of each other address's work, however much
// they have queued.
//
// There are three pools of threads: for searches, for the computer's weaker levels, and for the
// history. Each has a JobLine, in which addresses take turns. A search cannot be paused, so it is
// kept short instead: the engine polls should_stop, and the more jobs are waiting, the less time
// each gets. Finished jobs go on a list, and a byte in a pipe wakes the loop. One mutex guards all
// of this, and is never held while a job runs.
#include "server/workers/workers.h"

#include "common/engine/engine.h"
#include "common/os/log.h"
#include "common/os/system.h"
#include "common/os/thread.h"
#include "server/workers/job_line.h"

typedef enum { POOL_SEARCH, POOL_QUICK, POOL_HISTORY, POOL_COUNT } PoolId;

enum { QUICK_ENGINE_BYTES = 1 << 18 };

typedef struct {
    JobLine line;
    pthread_cond_t has_work;
    size_t engine_bytes; // 0 if its threads need no engine
    size_t thread_count;
    size_t max_thread_count;
    size_t idle_count;   // includes threads whose SOLVE is about to yield
    size_t urgent_count; // waiting moves that a SOLVE yields to
} Pool;

typedef struct {
    JobTools tools;
    Workers *workers;
    Pool *pool;
    pthread_t thread;
    const Job *job;
    Flow *flow;
    int64_t started_ns;
    bool has_yielded;
} Worker;

struct Workers {
    WorkersConfig config;
    int wake_pipe[2];
    struct event *wake_event;

    pthread_mutex_t mutex; // guards what follows
    Pool pools[POOL_COUNT];
    JobQueue done;
    bool is_stopping;
    int64_t quiet_until_ms;
    size_t count;
    Worker all[];
};

// A budget is divided among the addresses that wait, and then among the jobs of this one.
static int64_t budget_share_ms(const Worker *worker, int64_t budget_ms, size_t own_count) {
    size_t rivals = worker->pool->line.waiting_flow_count;
    if (flow_waiting_count(worker->flow) > 0) rivals--;
    return budget_ms / (int64_t)(1 + rivals) / (int64_t)(1 + own_count);
}

// A move that has waited has that much less to share with those behind it.
static bool move_should_stop(const Worker *worker, int64_t searched_ms) {
    const int64_t left_ms = worker->job->deadline_ms - worker->started_ns / 1000000;
    const int64_t budget_ms = larger(smaller(left_ms, MOVE_BUDGET_MS), MOVE_BUDGET_MS / 6);
    return searched_ms >= budget_share_ms(worker, budget_ms, worker->flow->move_count);
}

// A SOLVE that still has time to start again yields to a move that no other thread is free to take.
static bool solve_should_stop(Worker *worker, int64_t searched_ms) {
    Pool *pool = worker->pool;
    const bool is_late = monotonic_ms() >= worker->job->deadline_ms;
    if (!is_late && !worker->has_yielded && pool->urgent_count > pool->idle_count) {
        worker->has_yielded = true;
        pool->idle_count++;
    }
    return worker->has_yielded || (searched_ms >= LEAST_SOLVE_MS &&
                                   (is_late || worker->flow->move_count > pool->idle_count ||
                                    searched_ms >= budget_share_ms(worker, SOLVE_BUDGET_MS, 0)));
}

static bool should_stop(void *context, uint64_t nodes UNUSED) {
    Worker *worker = context;
    const int64_t searched_ms = (monotonic_ns() - worker->started_ns) / 1000000;
    pthread_mutex_lock(&worker->workers->mutex);
    const bool answer = worker->workers->is_stopping || worker->job->is_cancelled ||
                        (worker->job->most_ms && searched_ms >= worker->job->most_ms) ||
                        (worker->job->lane == LANE_SOLVE ? solve_should_stop(worker, searched_ms)
                                                         : move_should_stop(worker, searched_ms));
    pthread_mutex_unlock(&worker->workers->mutex);
    return answer;
}

// Called with the mutex held.
static void hand_back(Workers *workers, Job *job) {
    const bool is_first = STAILQ_EMPTY(&workers->done);
    STAILQ_INSERT_TAIL(&workers->done, job, in_queue);
    // The pipe never holds more than a few bytes, so this cannot fail.
    if (is_first && write(workers->wake_pipe[1], "", 1) != 1) abort();
}

// Called with the mutex held. It releases the mutex while the job runs.
static void run_job(Worker *worker, Job *job) {
    Pool *pool = worker->pool;
    if (job->is_urgent) pool->urgent_count--;
    worker->job = job;
    worker->has_yielded = false;
    pthread_mutex_unlock(&worker->workers->mutex);
    worker->started_ns = monotonic_ns();
    const bool is_complete = job->is_cancelled || job->kind->run(job, &worker->tools);
    const int64_t used_us = (monotonic_ns() - worker->started_ns) / 1000;
    job->used_ms = used_us / 1000;
    pthread_mutex_lock(&worker->workers->mutex);
    if (worker->has_yielded) pool->idle_count--;
    job_line_charge(&pool->line, worker->flow, job, used_us);
    if (worker->has_yielded && !is_complete)
        job_line_add(&pool->line, worker->flow, job, true);
    else
        hand_back(worker->workers, job);
}

static void *worker_main(void *context) {
    Worker *worker = context;
    Workers *workers = worker->workers;
    Pool *pool = worker->pool;
    pthread_mutex_lock(&workers->mutex);
    while (!workers->is_stopping) {
        Job *job = job_line_take(&pool->line, &worker->flow);
        if (job) {
            run_job(worker, job);
            continue;
        }
        pool->idle_count++;
        pthread_cond_wait(&pool->has_work, &workers->mutex);
        pool->idle_count--;
    }
    pthread_mutex_unlock(&workers->mutex);
    return NULL;
}

static void deliver_done(Workers *workers) {
    JobQueue done = STAILQ_HEAD_INITIALIZER(done);
    pthread_mutex_lock(&workers->mutex);
    STAILQ_CONCAT(&done, &workers->done);
    pthread_mutex_unlock(&workers->mutex);
    for (Job *job = NULL; (job = job_queue_take(&done));)
        job_finish(job);
}

static void on_wake(evutil_socket_t fd, short what UNUSED, void *context) {
    Workers *workers = context;
    char bytes[64];
    if (read(fd, bytes, sizeof bytes) <= 0) return;
    deliver_done(workers);
    if (workers->config.on_jobs_done) workers->config.on_jobs_done(workers->config.context);
}

static bool open_wake_pipe(Workers *workers, struct event_base *base) {
    if (pipe(workers->wake_pipe) != 0) return false;
    workers->wake_event =
        event_new(base, workers->wake_pipe[0], EV_READ | EV_PERSIST, on_wake, workers);
    return workers->wake_event && event_add(workers->wake_event, NULL) == 0;
}

// Threads start only on demand, because a process with one thread pays less for every system call.
static void add_thread(Workers *workers, Pool *pool) {
    Worker *worker = &workers->all[workers->count];
    Engine *engine = pool->engine_bytes ? engine_new(pool->engine_bytes) : NULL;
    // When memory is short, a weaker computer is better than one that never moves.
    if (!engine && pool->engine_bytes) engine = engine_new(QUICK_ENGINE_BYTES);
    *worker =
        (Worker){{engine, {should_stop, worker}, workers->config.history}, workers, .pool = pool};
    if ((engine || !pool->engine_bytes) && thread_start(&worker->thread, worker_main, worker)) {
        workers->count++;
        pool->thread_count++;
    } else {
        engine_free(engine);
        if (log_may_repeat(&workers->quiet_until_ms))
            log_event(LOG_ERROR, "no_worker_thread", "cause", "out of memory or threads", NULL);
    }
}

static Pool pool_of(size_t threads, size_t engine_bytes) {
    return (Pool){.has_work = PTHREAD_COND_INITIALIZER,
                  .engine_bytes = engine_bytes,
                  .max_thread_count = threads};
}

Workers *workers_new(struct event_base *base, const WorkersConfig *config) {
    const size_t searchers = (size_t)config->search_threads;
    Workers *workers = malloc(sizeof *workers + (searchers + POOL_COUNT - 1) * sizeof(Worker));
    if (!workers) return NULL;
    *workers = (Workers){.config = *config,
                         .wake_pipe = {-1, -1},
                         .mutex = PTHREAD_MUTEX_INITIALIZER,
                         .pools = {[POOL_SEARCH] = pool_of(searchers, ENGINE_SMALL_BYTES),
                                   [POOL_QUICK] = pool_of(1, QUICK_ENGINE_BYTES),
                                   [POOL_HISTORY] = pool_of(1, 0)}};
    STAILQ_INIT(&workers->done);
    for (PoolId id = 0; id < POOL_COUNT; id++)
        hash_table_init(&workers->pools[id].line.by_address, random_number());
    if (open_wake_pipe(workers, base)) return workers;
    workers_free(workers);
    return NULL;
}

void workers_submit(Workers *workers, Job *job) {
    Pool *pool = &workers->pools[POOL_SEARCH];
    if (job->lane == LANE_QUICK) pool = &workers->pools[POOL_QUICK];
    if (job->lane == LANE_HISTORY) pool = &workers->pools[POOL_HISTORY];
    job->deadline_ms =
        monotonic_ms() + (job->lane == LANE_SOLVE ? SOLVE_BUDGET_MS : 2 * MOVE_BUDGET_MS);
    pthread_mutex_lock(&workers->mutex);
    if (pool->line.count >= pool->idle_count && pool->thread_count < pool->max_thread_count)
        add_thread(workers, pool);
    Flow *flow = pool->thread_count > 0 ? job_line_flow(&pool->line, job->address) : NULL;
    if (!flow || (job->lane == LANE_SOLVE && flow->other_count >= MAX_WAITING_SOLVES)) {
        job->is_refused = true;
        hand_back(workers, job);
    } else {
        job->is_urgent = job->lane == LANE_MOVE && flow->move_count + flow->running_move_count == 0;
        if (job->is_urgent) pool->urgent_count++;
        job_line_add(&pool->line, flow, job, false);
        pthread_cond_signal(&pool->has_work);
    }
    pthread_mutex_unlock(&workers->mutex);
}

static void refuse_waiting_jobs(Workers *workers, Pool *pool) {
    Flow *flow = NULL;
    for (Job *job = NULL; (job = job_line_take(&pool->line, &flow));) {
        job->is_refused = true;
        STAILQ_INSERT_TAIL(&workers->done, job, in_queue);
    }
}

void workers_free(Workers *workers) {
    if (!workers) return;
    pthread_mutex_lock(&workers->mutex);
    workers->is_stopping = true;
    for (PoolId id = 0; id < POOL_COUNT; id++)
        pthread_cond_broadcast(&workers->pools[id].has_work);
    pthread_mutex_unlock(&workers->mutex);
    for (size_t i = 0; i < workers->count; i++) {
        pthread_join(workers->all[i].thread, NULL);
        engine_free(workers->all[i].tools.engine);
    }
    for (PoolId id = 0; id < POOL_COUNT; id++) {
        refuse_waiting_jobs(workers, &workers->pools[id]);
        job_line_free(&workers->pools[id].line);
    }
    deliver_done(workers);
    if (workers->wake_event) event_free(workers->wake_event);
    for (size_t i = 0; i < COUNT_OF(workers->wake_pipe); i++)
        if (workers->wake_pipe[i] >= 0) close(workers->wake_pipe[i]);
    free(workers);
}
