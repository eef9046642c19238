// ttt-engine-bench boards SECONDS: what each empty board takes to prove.
// ttt-engine-bench match ROUNDS: each level against each below it, on 9x9 with k=5.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/rules/series.h"
#include "common/rules/words.h"
#include "common/util/random.h"
#include "common/util/scan.h"
#include "os/system.h"
#include "server/engine/engine.h"
#include "server/workers/workers.h"

static bool is_past(void *deadline_ms, uint64_t nodes) {
    (void)nodes;
    return monotonic_ms() >= *(const int64_t *)deadline_ms;
}

static void prove_empty_boards(Engine *engine, int seconds) {
    puts("| n | k | value | positions | seconds |\n|---|---|---|---|---|");
    for (int n = MIN_SIZE; n <= MAX_SIZE; n++) {
        for (int k = MIN_K; k <= n; k++) {
            const int64_t started_ms = monotonic_ms();
            int64_t deadline_ms = started_ms + (int64_t)seconds * 1000;
            const Answer answer =
                engine_solve(engine, &(Question){.n = n, .k = k}, (Budget){is_past, &deadline_ms});
            printf("| %d | %d | %s | %llu | %.2f |\n", n, k, value_words[answer.value],
                   (unsigned long long)answer.nodes, (double)(monotonic_ms() - started_ms) / 1000);
            fflush(stdout);
        }
    }
}

static void play_match(Engine *engine, Board *board, const Level levels[SEATS], int rounds) {
    uint64_t random_state = 0;
    int64_t slowest_ms = 0;
    Series series;
    series_begin(&series, board, 0);
    for (;; series_next_round(&series, board)) {
        while (series.phase == PHASE_PLAYING) {
            Question question = question_about(board);
            question.level = levels[series_seat_of(&series, series_turn(&series))];
            question.seed = random_next(&random_state);
            const int64_t started_ms = monotonic_ms();
            int64_t deadline_ms = started_ms + MOVE_BUDGET_MS;
            series_play(&series, board,
                        engine_play(engine, &question, (Budget){is_past, &deadline_ms}).best);
            slowest_ms = larger(slowest_ms, monotonic_ms() - started_ms);
        }
        if (series.round == (uint32_t)rounds) break;
    }
    printf("| %s against %s | %u | %u | %u | %lld |\n", level_words[levels[0]],
           level_words[levels[1]], series.wins[0], series.draws, series.wins[1],
           (long long)slowest_ms);
    fflush(stdout);
}

static void play_matches(Engine *engine, int rounds) {
    Board *board = board_new(9, 5);
    puts("| match | won | drawn | lost | slowest move, ms |\n|---|---|---|---|---|");
    for (int better = LEVEL_BEST; better < LEVEL_EASY; better++)
        for (int worse = better + 1; worse <= LEVEL_EASY; worse++)
            play_match(engine, board, (const Level[]){better, worse}, rounds);
    free(board);
}

int main(int argc, char **argv) {
    int amount = 0;
    const int mode =
        argc == 3 ? word_find((const char *const[]){"boards", "match", NULL}, argv[1]) : NO_WORD;
    if (mode == NO_WORD || !scan_whole_integer(argv[2], 1, 1000000, &amount)) {
        fputs("usage: ttt-engine-bench boards SECONDS | match ROUNDS\n", stderr);
        return 2;
    }
    Engine *engine = engine_new(ENGINE_SMALL_BYTES);
    if (!engine) return EXIT_FAILURE;
    (mode == 0 ? prove_empty_boards : play_matches)(engine, amount);
    engine_free(engine);
    return EXIT_SUCCESS;
}
