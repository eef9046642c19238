// The transaction layer by itself, with a kind of record that the server does not have.
#include "common/util/fair_queue.h"
#include "common/util/random.h"
#include "server/core/txn/journal.h"
#include "tests/support/testing.h"
#include <stdlib.h>

enum { ACCOUNTS = 5000, ENTRY_ACCOUNT = 99 };

typedef struct {
    JournaledRecord stored;
    uint64_t number;
    int64_t balance; // its state
    int64_t indexed_balance;
    int timer_runs;
} Account;

static Txn txn;
static Journal journal;
static Account *accounts[ACCOUNTS];

static Account *account_of(Record *record) {
    return CONTAINER_OF(record, Account, stored.record);
}

static void reindex(Record *record) {
    Account *account = account_of(record);
    account->indexed_balance = account->balance;
    record_set_timer(record, account->balance < 0 ? -account->balance : NEVER);
}

static void on_timer(Record *record) {
    account_of(record)->timer_runs++;
}

static void store(Record *record, Journal *to) {
    Account *account = account_of(record);
    journal_add_entry(to, &account->stored,
                      &(Entry){ENTRY_ACCOUNT, account->number, (const uint8_t *)&account->balance,
                               sizeof account->balance});
}

static void discard(void *unused) {
    (void)unused;
    for (size_t i = 0; i < ACCOUNTS; i++)
        free(accounts[i]);
    journal_free(&journal);
    txn_free(&txn);
}

static void begin(void) {
    static RecordKind kind = {.txn = &txn,
                              .state_offset = offsetof(Account, balance),
                              .state_size = sizeof(int64_t),
                              .reindex = reindex,
                              .on_timer = on_timer,
                              .store = store};
    txn = (Txn){0};
    journal = (Journal){0};
    journal_init(&journal);
    for (size_t i = 0; i < ACCOUNTS; i++)
        (accounts[i] = record_new(&kind, sizeof(Account)))->number = i;
    on_tidy_up(discard, NULL);
}

static void set(size_t index, int64_t balance) {
    record_change(&accounts[index]->stored.record);
    accounts[index]->balance = balance;
}

// Returns the batch's keep_from.
static uint64_t commit(void) {
    txn_reindex(&txn);
    txn_store(&txn, &journal);
    assert_true(journal_seal(&journal));
    const uint64_t keep_from = journal.batch.keep_from;
    journal_commit(&journal);
    txn_end(&txn);
    return keep_from;
}

TEST(one_command_may_change_every_record_and_be_undone) {
    begin();
    set(7, -70);
    commit();
    for (size_t i = 0; i < ACCOUNTS; i++)
        set(i, 1), set(i, -5);
    txn_reindex(&txn);
    assert_int_equal(timers_earliest_ms(&txn.timers[REAL_TIME]), 5);
    txn_roll_back(&txn);
    txn_store(&txn, &journal);
    assert_int_equal(journal.batch.entry_count, 0);
    txn_end(&txn);
    for (size_t i = 0; i < ACCOUNTS; i++)
        assert_true(accounts[i]->balance == (i == 7 ? -70 : 0) &&
                    accounts[i]->indexed_balance == accounts[i]->balance);
    assert_false(txn_run_timer(&txn, REAL_TIME, 69));
    assert_true(txn_run_timer(&txn, REAL_TIME, 70));
    assert_int_equal(accounts[7]->timer_runs, 1);
}

TEST(entries_read_back_with_their_type_key_and_bytes) {
    begin();
    set(300, 42);
    record_touch(&accounts[1]->stored.record); // touched, but not changed
    txn_store(&txn, &journal);
    Reader reader = reader_of(journal.batch.entries.data, journal.batch.entries.length);
    Entry entry;
    assert_true(entry_read(&reader, &entry));
    assert_true(entry.type == ENTRY_ACCOUNT && entry.key == 300 && entry.size == sizeof(int64_t));
    assert_memory_equal(entry.bytes, &accounts[300]->balance, entry.size);
    assert_false(entry_read(&reader, &entry) || reader.has_failed);
}

TEST(an_idle_record_does_not_pin_the_journal) {
    begin();
    set(0, 1);
    commit();
    for (int i = 0; i < 10000; i++) {
        set(1, i);
        const uint64_t keep_from = commit();
        assert_true(keep_from <= accounts[0]->stored.stored_in);
        assert_true(journal.sequence - keep_from < 2100);
    }
}

// A fair queue's promise: those who always wait get the same service, to within one turn's cost.
TEST(a_fair_queue_shares_by_cost_and_lets_a_newcomer_go_first) {
    enum { NODES = 50, MOST_COST = 1000 };
    FairQueue queue = {0};
    FairNode nodes[NODES + 1] = {{0}};
    int64_t served[NODES] = {0};
    uint64_t random_state = 1;
    for (size_t i = 0; i < NODES; i++)
        fair_queue_add(&queue, &nodes[i]);
    for (int turn = 0; turn < 20000; turn++) {
        const ptrdiff_t i = fair_queue_take(&queue) - nodes;
        const int cost = 1 + random_below(&random_state, i % 2 ? MOST_COST : 10);
        fair_queue_add(&queue, &nodes[i]);
        fair_queue_charge(&queue, &nodes[i], (uint64_t)cost);
        served[i] += cost;
    }
    for (size_t i = 0; i < NODES; i++) {
        assert_true(llabs(served[i] - served[0]) <= MOST_COST);
        fair_queue_charge(&queue, &nodes[i], 1);
    }
    fair_queue_add(&queue, &nodes[NODES]);
    assert_ptr_equal(fair_queue_take(&queue), &nodes[NODES]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(one_command_may_change_every_record_and_be_undone),
        CASE(entries_read_back_with_their_type_key_and_bytes),
        CASE(an_idle_record_does_not_pin_the_journal),
        CASE(a_fair_queue_shares_by_cost_and_lets_a_newcomer_go_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
