// ttt-engine-bench boards SECONDS: what each empty board takes to prove.
// ttt-engine-bench levels ROUNDS: each level against the one below. The best plays a tenth as many.
// ttt-engine-bench speed MOVES: positions a second, as the best plays itself on 9x9 with k=5.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/engine/engine.h"
#include "common/os/system.h"
#include "common/rules/series.h"
#include "common/rules/words.h"
#include "common/util/random.h"
#include "common/util/scan.h"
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
                engine_solve(engine, &(Question){.board.rules.n = n, .board.rules.k = k},
                             (Budget){is_past, &deadline_ms});
            printf("| %d | %d | %s | %llu | %.2f |\n", n, k, value_words[answer.value],
                   (unsigned long long)answer.nodes, (double)(monotonic_ms() - started_ms) / 1000);
            fflush(stdout);
        }
    }
}

static Answer play_move(Engine *engine, Series *series, Board *board, Level level) {
    static uint64_t random_state;
    Question question = {.board = *board};
    question.level = level;
    question.seed = random_next(&random_state);
    int64_t deadline_ms = monotonic_ms() + MOVE_BUDGET_MS;
    const Answer answer = engine_play(engine, &question, (Budget){is_past, &deadline_ms});
    series_play(series, board, answer.best);
    return answer;
}

static void play_match(Engine *engine, Rules rules, Level better, int rounds) {
    Board room = board_empty(rules), *board = &room;
    Series series = {0};
    series_begin(&series, board, 0);
    for (;; series_next_round(&series, board)) {
        while (series.phase == PHASE_PLAYING)
            play_move(engine, &series, board,
                      (Level)((int)better + series_seat_of(&series, series_turn(&series))));
        if (series.round >= (uint32_t)rounds) break;
    }
    printf(" %u-%u-%u | %.0f%% |", series.wins[0], series.draws, series.wins[1],
           100 * (series.wins[0] + series.draws / 2.0) / series.round);
    fflush(stdout);
}

static void play_levels(Engine *engine, int rounds) {
    puts("| level | 5x5, won-drawn-lost | score | 9x9 | score |\n|---|---|---|---|---|");
    for (int level = LEVEL_2; level >= LEVEL_BEST; level--) {
        const int count = level == LEVEL_BEST ? rounds / 10 : rounds;
        printf("| %d |", level_number((Level)level));
        play_match(engine, (Rules){.n = 5, .k = 4}, (Level)level, count);
        play_match(engine, (Rules){.n = 9, .k = 5}, (Level)level, count);
        putchar('\n');
    }
}

static void play_ultimate_levels(Engine *engine, int rounds) {
    puts("| level | won-drawn-lost | score |\n|---|---|---|");
    for (int level = LEVEL_2; level >= LEVEL_BEST; level--) {
        printf("| %d |", level_number((Level)level));
        play_match(engine, variants[VARIANT_ULTIMATE].board, (Level)level,
                   level == LEVEL_BEST ? rounds / 10 : rounds);
        putchar('\n');
    }
}

static void measure_speed(Engine *engine, Rules rules, int moves) {
    Board room = board_empty(rules), *board = &room;
    Series series = {0};
    uint64_t nodes = 0;
    const int64_t started_ms = monotonic_ms();
    for (series_begin(&series, board, 0); moves-- > 0 && series.phase == PHASE_PLAYING;)
        nodes += play_move(engine, &series, board, LEVEL_BEST).nodes;
    printf("%.0f positions a second\n",
           1000.0 * (double)nodes / (double)(monotonic_ms() - started_ms));
}

int main(int argc, char **argv) {
    static const char *const modes[] = {"boards",          "levels",         "speed",
                                        "ultimate-levels", "ultimate-speed", NULL};
    int amount = 0;
    const int mode = argc == 3 ? word_find(modes, argv[1]) : NO_WORD;
    if (mode == NO_WORD || !scan_whole_integer(argv[2], 1, 1000000, &amount)) {
        fputs("usage: ttt-engine-bench boards SECONDS | [ultimate-]levels ROUNDS | "
              "[ultimate-]speed MOVES\n",
              stderr);
        return 2;
    }
    Engine *engine = engine_new(ENGINE_SMALL_BYTES);
    if (!engine) return EXIT_FAILURE;
    if (mode == 0) prove_empty_boards(engine, amount);
    if (mode == 1) play_levels(engine, amount);
    if (mode == 2) measure_speed(engine, (Rules){.n = 9, .k = 5}, amount);
    if (mode == 3) play_ultimate_levels(engine, amount);
    if (mode == 4) measure_speed(engine, variants[VARIANT_ULTIMATE].board, amount);
    engine_free(engine);
    return EXIT_SUCCESS;
}
