// The order in which jobs run. A job here ends when the test says so, so no timing is involved.
#include <unistd.h>

#include "server/core/txn/transaction.h"
#include "server/workers/job_line.h"
#include "server/workers/workers.h"
#include "tests/support/testing.h"

typedef struct {
    Job job;
    char label;
    bool blocks;
} TestJob;

static struct event_base *base;
static Workers *workers;
static int started[2], release[2];
static TestJob jobs[MAX_WAITING_SOLVES + 8];
static size_t job_count, finished_count;

static bool run(Job *job, JobTools *tools) {
    (void)tools;
    const TestJob *self = CONTAINER_OF(job, TestJob, job);
    char byte = self->label;
    if (write(started[1], &byte, 1) != 1 || (self->blocks && read(release[0], &byte, 1) != 1))
        abort();
    return true;
}

static void count_finished(Record *owner) {
    (void)owner;
    finished_count++;
}

static void discard(void *unused) {
    (void)unused;
    workers_free(workers);
    event_base_free(base);
    for (int i = 0; i < 2; i++)
        close(started[i]), close(release[i]);
}

static void begin(void) {
    job_count = finished_count = 0;
    assert_int_equal(pipe(started) | pipe(release), 0);
    base = event_base_new();
    workers = workers_new(base, &(WorkersConfig){.search_threads = 1});
    on_tidy_up(discard, NULL);
}

static const Job *submit(char label, JobLane lane, uint64_t address, bool blocks) {
    static const JobKind kind = {.run = run};
    static RecordKind owner_kind = {.reindex = count_finished};
    static Record owner = {.kind = &owner_kind};
    TestJob *job = &jobs[job_count++];
    *job = (TestJob){
        {.kind = &kind, .lane = lane, .address = address, .owner = &owner}, label, blocks};
    workers_submit(workers, &job->job);
    return &job->job;
}

static void expect_started(const char *labels) {
    for (char label = 0; *labels; labels++) {
        assert_int_equal(read(started[0], &label, 1), 1);
        assert_int_equal(label, *labels);
    }
}

static void release_and_finish(void) {
    assert_int_equal(write(release[1], "", 1), 1);
    while (finished_count < job_count)
        event_base_loop(base, EVLOOP_ONCE);
}

TEST(quick_moves_and_the_history_do_not_wait_for_a_search) {
    begin();
    submit('s', LANE_SOLVE, 1, true);
    expect_started("s");
    submit('q', LANE_QUICK, 1, false);
    expect_started("q");
    submit('h', LANE_HISTORY, 1, false);
    expect_started("h");
    release_and_finish();
}

TEST(a_quiet_address_goes_first_and_then_moves_before_solves) {
    begin();
    submit('a', LANE_SOLVE, 1, true);
    expect_started("a");
    submit('b', LANE_SOLVE, 1, false);
    submit('m', LANE_MOVE, 1, false);
    submit('z', LANE_SOLVE, 2, false);
    release_and_finish();
    expect_started("zmb");
}

// The line is told what each job took, so this depends on no clock.
TEST(an_address_gives_a_quarter_of_its_time_to_solves_while_moves_wait) {
    static Job all[200];
    JobLine line = {0};
    size_t solves = 0;
    hash_table_init(&line.by_address, 1);
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        all[i] = (Job){.lane = i % 2 ? LANE_MOVE : LANE_SOLVE};
        job_line_add(&line, job_line_flow(&line, 1), &all[i], false);
    }
    for (int turn = 0; turn < 100; turn++) {
        Flow *flow = NULL;
        const Job *job = job_line_take(&line, &flow);
        solves += job->lane == LANE_SOLVE;
        job_line_charge(&line, flow, job, 30000);
    }
    job_line_free(&line);
    assert_int_equal(solves, 25);
}

TEST(only_the_address_with_too_many_solves_is_refused) {
    begin();
    submit('a', LANE_SOLVE, 1, true);
    expect_started("a");
    for (int i = 0; i < MAX_WAITING_SOLVES; i++)
        assert_false(submit('b', LANE_SOLVE, 1, false)->is_refused);
    assert_true(submit('c', LANE_SOLVE, 1, false)->is_refused);
    assert_false(submit('d', LANE_SOLVE, 2, false)->is_refused);
    release_and_finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(quick_moves_and_the_history_do_not_wait_for_a_search),
        CASE(a_quiet_address_goes_first_and_then_moves_before_solves),
        CASE(an_address_gives_a_quarter_of_its_time_to_solves_while_moves_wait),
        CASE(only_the_address_with_too_many_solves_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
