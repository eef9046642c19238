#include "tests/support/rig.h"

#include "common/util/random.h"
#include "tests/support/faults.h"

static Rig *running;

static void seeded_bytes(void *context, void *bytes, size_t size) {
    Rig *rig = context;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)random_next(&rig->random_state);
}

static bool code_has_history(void *context, const char *code) {
    const Rig *rig = context;
    return rig->store->has_history(rig->store, code);
}

static bool save_unless_failing(Store *store, const Journal *journal, Problem *problem) {
    return running->fails_saves ? FAIL(problem, "a test failed it")
                                : running->real_save(store, journal, problem);
}

bool rig_start(Rig *rig, Problem *problem) {
    running = rig;
    STAILQ_INIT(&rig->jobs);
    problem_describe(problem, "out of memory");
    faults_allow(true);
    rig->store =
        rig->db_path ? sqlite_store_open(rig->db_path, SYNC_NORMAL, problem) : memory_store_open();
    if (rig->store)
        rig->core = core_new(&rig->config, (Chance){rig, seeded_bytes, code_has_history});
    const bool is_loaded = rig->core && rig->store->load(rig->store, rig->core, problem);
    faults_allow(false);
    if (!is_loaded) {
        rig_stop(rig);
        return false;
    }
    rig->real_save = rig->store->save;
    rig->store->save = save_unless_failing;
    return true;
}

void rig_stop(Rig *rig) {
    while (!LIST_EMPTY(&rig->wires))
        rig_drop(rig, LIST_FIRST(&rig->wires));
    for (Job *job = NULL; (job = STAILQ_FIRST(&rig->jobs));) {
        STAILQ_REMOVE_HEAD(&rig->jobs, in_queue);
        job->is_refused = true;
        core_finish_job(rig->core, job);
    }
    core_free(rig->core);
    if (rig->store) rig->store->close(rig->store);
    engine_free(rig->engine);
    buffer_free(&rig->log);
    rig->core = NULL;
    rig->store = NULL;
    rig->engine = NULL;
}

bool rig_connect(Rig *rig, Wire *wire) {
    buffer_clear(&wire->heard);
    wire->heard_used = 0;
    faults_allow(true);
    wire->session = core_connect(rig->core, wire);
    faults_allow(false);
    if (wire->session) LIST_INSERT_HEAD(&rig->wires, wire, in_rig);
    return wire->session != NULL;
}

void rig_send(Rig *rig, Wire *wire, const char *bytes, size_t size) {
    faults_allow(true);
    if (wire->session) core_receive(rig->core, wire->session, bytes, size);
    faults_allow(false);
}

void rig_drop(Rig *rig, Wire *wire) {
    if (!wire->session) return;
    core_drop(rig->core, wire->session);
    wire->session = NULL;
    LIST_REMOVE(wire, in_rig);
}

void rig_run(Rig *rig) {
    faults_allow(true);
    core_run(rig->core, rig->now_ms);
    faults_allow(false);
}

void rig_commit(Rig *rig) {
    Problem problem;
    faults_allow(true);
    store_end_turn(rig->store, rig->core, &problem);
    faults_allow(false);
    Buffer *notes = core_notes(rig->core);
    if (notes->length > 0) buffer_printf(&rig->log, "%s\n", buffer_text(notes));
    if (notes->failed) buffer_add_text(&rig->log, "event=unknown\n");
    buffer_clear(notes);
}

static void flush(Rig *rig, Wire *wire) {
    const Buffer *output = session_output(wire->session);
    if (session_fate(wire->session) != SESSION_BROKEN && !wire->is_deaf && output->length > 0) {
        buffer_consume(&wire->heard, wire->heard_used);
        wire->heard_used = 0;
        buffer_add(&wire->heard, output->data, output->length);
        core_sent(rig->core, wire->session, output->length);
    }
    if (session_fate(wire->session) != SESSION_OPEN) rig_drop(rig, wire);
}

static bool is_always_spent(void *context, uint64_t nodes) {
    (void)context, (void)nodes;
    return true;
}

void rig_finish_jobs(Rig *rig) {
    const Budget budget = {is_always_spent, NULL};
    for (Job *job = NULL; (job = STAILQ_FIRST(&rig->jobs));) {
        STAILQ_REMOVE_HEAD(&rig->jobs, in_queue);
        if (job->kind == JOB_REPLAY) {
            faults_allow(true);
            store_run_job(rig->store, rig->core, job);
            faults_allow(false);
            continue;
        }
        if (!rig->engine) rig->engine = engine_new(1 << 18);
        job->answer = job->kind == JOB_SOLVE ? engine_solve(rig->engine, &job->question, budget)
                                             : engine_play(rig->engine, &job->question, budget);
        core_finish_job(rig->core, job);
    }
}

void rig_release(Rig *rig) {
    for (const Session *session = NULL; (session = core_next_touched(rig->core));)
        flush(rig, session_link(session));
    for (Job *job = NULL; (job = core_next_job(rig->core));)
        STAILQ_INSERT_TAIL(&rig->jobs, job, in_queue);
    if (!rig->holds_jobs) rig_finish_jobs(rig);
    core_reap(rig->core);
}

void rig_turn(Rig *rig) {
    rig_run(rig);
    rig_commit(rig);
    rig_release(rig);
}

void rig_settle(Rig *rig) {
    do {
        rig_turn(rig);
    } while (core_next_deadline_ms(rig->core) <= rig->now_ms);
}

char *wire_next_line(Wire *wire) {
    if (wire->heard_used == wire->heard.length) return NULL;
    char *line = wire->heard.data + wire->heard_used;
    char *end = memchr(line, '\n', wire->heard.length - wire->heard_used);
    if (!end) return NULL;
    wire->heard_used += (size_t)(end - line) + 1;
    *(end > line && end[-1] == '\r' ? end - 1 : end) = '\0';
    return line;
}
