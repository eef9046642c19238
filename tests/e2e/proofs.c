// The engine's proofs, and the checker that must accept them and nothing false.
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/util/random.h"
#include "tests/support/naive.h"
#include "tests/support/process.h"

#define CLIENT(...) WORDS(program("ttt-client"), __VA_ARGS__)

static char *prove(const char *marks, int k) {
    Process *run = process_run(
        CLIENT("--solve", marks, "--k", format("%d", k), "--proof", scratch("proof")), "");
    REQUIRE(run->status == 0, "%s: %s", marks, err_of(run));
    return read_file(scratch("proof"), NULL);
}

static Process *check(const char *proof, const char *const *more_words) {
    write_file(scratch("checked"), proof, strlen(proof));
    Process *run =
        process_start(WORDS(program("ttt-check-proof"), scratch("checked")), more_words, NULL);
    process_wait(run);
    return run;
}

static void assert_refused(const char *proof, const char *reason) {
    Process *run = check(proof, NO_WORDS);
    REQUIRE(run->status == 1, "status %d for %s", run->status, proof);
    assert_contains(err_of(run), "refused at line");
    assert_contains(err_of(run), reason);
}

TEST(proofs_of_seeded_positions_agree_with_minimax) {
    uint64_t random_state = 1;
    bool has_seen[3] = {false};
    for (int trial = 0; trial < 40; trial++, tidy_up(NULL)) {
        const int n = 3 + trial % 3;
        const Naive board = naive_random(&random_state, n, n == 3 ? 3 : 4, 1 + trial % 8);
        const int score = naive_minimax(&board);
        const int value = score == 0 ? 0 : (score > 0) == (naive_mover(&board) == 'X') ? 1 : 2;
        Process *run = check(prove(board.cells, board.k), WORDS(board.cells));
        assert_contains(out_of(run), WORDS("proven DRAW", "proven X_WIN", "proven O_WIN")[value]);
        has_seen[value] = true;
    }
    assert_true(has_seen[0] && has_seen[1] && has_seen[2]);
}

TEST(a_proof_is_for_one_board) {
    const char *proof = prove("XOBBBBBBB", 3);
    assert_int_equal(check(proof, WORDS("XOBBBBBBB", "3"))->status, 0);
    assert_contains(err_of(check(proof, WORDS("XBOBBBBBB"))), "for another board");
    assert_contains(err_of(check(proof, WORDS("XOBBBBBBB", "4"))), "for another k");
    assert_refused(format("%s%s", proof, proof), "follows the end");
    const char *body = strchr(proof, '\n');
    assert_refused(format("ttt-proof 1 XBBBOBBBB 3 X_WIN%s", body), "");
    assert_refused(format("ttt-proof 1 XOBBBBBBB 3 O_WIN%s", body), "the wrong side");
    assert_refused(format("ttt-proof 1 XOBBBBBBB 3 DRAW%s", body), "the wrong kind");
}

// Between them these have every kind of lemma.
TEST(no_line_can_be_left_out_and_none_cut_off) {
    const char *const boards[][2] = {
        {"XOBBBBBBB", "3"}, {"XBBBOBBBB", "3"}, {repeat("B", 36), "5"}};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        const char *proof = prove(boards[i][0], boards[i][1][0] - '0');
        assert_int_equal(check(proof, NO_WORDS)->status, 0);
        for (const char *line = proof; *line; line = strchr(line, '\n') + 1) {
            const int before = (int)(line - proof);
            assert_refused(format("%.*s", before, proof), "cut short");
            assert_refused(format("%.*s%s", before, proof, strchr(line, '\n') + 1), "");
        }
    }
}

// Each lemma is false, or does not follow, and has just that one flaw.
TEST(each_rule_is_enforced) {
    static const char *const cases[][2] = {
        {"potential XXBBOBOOO 0", "can reach 1"},
        {"potential BBBOOOOOO 1 0 0", "paired twice"},
        {"potential BBBBBBBBB 2 0 1 1 2", "paired twice"},
        {"potential XXBOOOOOO 1 1 2", "paired cell is taken"},
        {"block BBBBBBBBB 0", "no answer"},
        {"block XXXOOOOOO 0", "has a line"},
        {"block XXBOOOOOO 1 2 0 0 0", "no answer"},
        {"block XXBOOOOOO 1 1 0 0 0", "is taken"},
        {"block BBBBBBOOO 1 0 0 0 0", "left open"},
        {"block XBBOOOOOO 1 1 1 1 2 0 0", "a cell twice"},
        {"potential OOOOOOOOO 0 block XBBOOOOOO 1 -1 0 1 0", "left open"},
        {"block XBBOOOOOO 1 -1 0 1 0", "out of range"},
        {"win XOXXOOOXX 0", "not won"},
        {"win XOXXOOOXB 0", "no answer"},
        {"hold XXBOOBBBB 0", "wins at once"},
        {"hold XXXBBBBBB 0", "taken turns"},
        {"hold XBBBOBBBB 0", "no answer"},
        {"hold XBBBOBBBB 1 0 1 0 0 0", "not on a free cell"},
        {"hold XBBBOBBBB 1 1 1 0 0 0", "not on a free cell"},
        {"hold XBBBOBBBB 1 1 2 0 0 0", "left open"},
        {"hold XOXXOOOXX 0 hold XBBBOBBBB 1 1 2 0 1 0", "another position"},
        {"hold XOXXOOOXX 0 win XBBBOBBBB 1 1 2 0 1 0", "wrong kind"},
        {"hold XOXXOOOXX 0 block XBBOOOOOO 1 1 0 1 0", "wrong kind"},
        {"claim O -1 0 0 0", "left open"},
        {"win XXXOOBBBB 0", "already over"},
        {"", "claim is missing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(format("ttt-proof 1 BBBBBBBBB 3 DRAW\n%s\nend\n", cases[i][0]), cases[i][1]);
    assert_refused("ttt-proof 1 XXXOOBBBB 3 X_WIN claim X -1 0 0 0 end", "already over");
}

TEST(no_file_is_left_without_a_proof) {
    const char *path = scratch("proof");
    Process *run = process_run(
        CLIENT("--solve", repeat("B", 81), "--k", "5", "--seconds", "1", "--proof", path), "");
    assert_contains(err_of(run), "No proof was written: it needs more --seconds");
    assert_int_equal(run->status, 1);
    assert_contains(err_of(process_run(CLIENT("--solve", "XXXOOBBBB", "--proof", path), "")),
                    "nothing to prove");
    assert_contains(
        err_of(process_run(CLIENT("--solve", "XOBBBBBBB", "--proof", scratch("no/proof")), "")),
        "No such file");
    assert_int_equal(access(path, F_OK), -1);
}

// It takes long enough for the threads to join in, and has more positions than the table holds.
TEST(threads_and_a_small_table_still_give_a_proof) {
    const char *board = repeat("B", 49);
    Process *run = process_run(CLIENT("--solve", board, "--k", "5", "--threads", "3", "--table-mb",
                                      "1", "--proof", scratch("proof")),
                               "");
    REQUIRE(run->status == 0, "%s", err_of(run));
    assert_contains(
        out_of(process_run(WORDS(program("ttt-check-proof"), scratch("proof"), board), "")),
        "proven DRAW");
}

TEST(an_interrupted_search_leaves_no_file) {
    const char *path = scratch("proof");
    Process *run = process_start(CLIENT("--solve", repeat("B", 81), "--k", "5", "--proof", path),
                                 NO_WORDS, NULL);
    const char *partial = format("%s.%d.part", path, (int)run->pid);
    while (access(partial, F_OK) != 0)
        assert_int_equal(waitpid(run->pid, NULL, WNOHANG), 0);
    kill(run->pid, SIGTERM);
    process_wait(run);
    assert_int_equal(access(partial, F_OK), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(proofs_of_seeded_positions_agree_with_minimax),
        CASE(a_proof_is_for_one_board),
        CASE(no_line_can_be_left_out_and_none_cut_off),
        CASE(each_rule_is_enforced),
        CASE(no_file_is_left_without_a_proof),
        CASE(threads_and_a_small_table_still_give_a_proof),
        CASE(an_interrupted_search_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
