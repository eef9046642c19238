#include "tests/support/rig.h"

#include <stdio.h>

#include "common/util/random.h"
#include "tests/support/faults.h"

static void seeded_bytes(void *context, void *bytes, size_t size) {
    Rig *rig = context;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)random_next(&rig->random_state);
}

bool rig_start(Rig *rig, Problem *problem) {
    static const Networks exempt = {1, {{{{[10] = 0xff, 0xff, 192, 0, 2, 1}}, 128}}};
    rig->config.exempt = &exempt;
    STAILQ_INIT(&rig->jobs);
    problem_describe(problem, "out of memory");
    faults_allow(true);
    rig->core = core_new(&rig->config, (RandomSource){rig, seeded_bytes});
    if (rig->core) rig->store = store_open(rig->db_path, SYNC_NORMAL, rig->core, problem);
    faults_allow(false);
    if (!rig->store) rig_stop(rig);
    return rig->store != NULL;
}

void rig_stop(Rig *rig) {
    while (!LIST_EMPTY(&rig->wires))
        wire_drop(LIST_FIRST(&rig->wires));
    for (Job *job = NULL; (job = job_queue_take(&rig->jobs));) {
        job->is_refused = true;
        job_finish(job);
    }
    core_free(rig->core);
    store_close(rig->store);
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
    const Ip ip = {{[10] = 0xff, 0xff, 192, 0, 2, (uint8_t)(wire->address + 1)}};
    const PeerAddress address = peer_address_of(ip, wire->address == 0);
    wire->session = core_connect(rig->core, wire, wire->is_operator ? &OPERATOR_ADDRESS : &address);
    faults_allow(false);
    if (wire->session) LIST_INSERT_HEAD(&rig->wires, wire, in_rig);
    return wire->session != NULL;
}

void wire_send(Wire *wire, const char *bytes, size_t size) {
    faults_allow(true);
    if (wire->session) session_receive(wire->session, bytes, size);
    faults_allow(false);
}

void wire_drop(Wire *wire) {
    if (!wire->session) return;
    session_drop(wire->session);
    wire->session = NULL;
    LIST_REMOVE(wire, in_rig);
}

static bool code_has_history(void *context, const char *code) {
    return store_has_history(((const Rig *)context)->store, code);
}

static bool save(void *context, const Batch *batch) {
    const Rig *rig = context;
    return !rig->fails_saves && store_save(rig->store, batch, NULL);
}

static void flush(void *context, Session *session) {
    Rig *rig = context;
    Wire *wire = session_link(session);
    const Buffer *output = session_output(session);
    if (rig->holds_output) return;
    faults_allow(false);
    if (session_fate(session) != SESSION_BROKEN && !wire->is_deaf && output->length > 0) {
        buffer_consume(&wire->heard, wire->heard_used);
        wire->heard_used = 0;
        buffer_add(&wire->heard, output->data, output->length);
        session_sent(session, output->length);
    }
    if (session_fate(session) != SESSION_OPEN) wire_drop(wire);
    faults_allow(true);
}

static void start_job(void *context, Job *job) {
    STAILQ_INSERT_TAIL(&((Rig *)context)->jobs, job, in_queue);
}

static void write_log(void *context, Buffer *lines) {
    Rig *rig = context;
    faults_allow(false);
    buffer_printf(&rig->log, "%s\n%s", buffer_text(lines), lines->failed ? "event=unknown\n" : "");
    faults_allow(true);
}

static bool is_always_spent(void *context, uint64_t nodes) {
    (void)context, (void)nodes;
    return true;
}

void rig_finish_jobs(Rig *rig) {
    for (Job *job = NULL; (job = job_queue_take(&rig->jobs));) {
        if (!rig->engine && job->lane != LANE_HISTORY) rig->engine = engine_new(1 << 18);
        faults_allow(job->lane == LANE_HISTORY);
        job->kind->run(
            job, &(JobTools){rig->engine, {is_always_spent, NULL}, store_history(rig->store)});
        faults_allow(false);
        job_finish(job);
    }
}

void rig_tick(Rig *rig) {
    faults_allow(true);
    core_tick(rig->core, &(Edge){rig, code_has_history, save, flush, start_job, write_log},
              (Instant){rig->now_ms, RIG_EPOCH_S + rig->now_ms / 1000});
    faults_allow(false);
    if (!rig->holds_jobs) rig_finish_jobs(rig);
}

void rig_settle(Rig *rig) {
    do {
        rig_tick(rig);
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
