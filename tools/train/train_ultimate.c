// Learns the weights of Ultimate's network by self-play, and prints them as
// common/engine/ultimate/weights.c. It goes on from the weights that it was built with.
//
//   ttt-ultimate-train GENERATIONS POSITIONS_A_MOVE FIRST_RATE LAST_RATE [afresh]
//
// In each generation the search plays itself, and the network is then fitted to what the search
// found later in the same rounds (temporal-difference learning), by Adam.
#include <math.h>

#include "common/engine/ultimate/search.h"
#include "common/os/system.h"
#include "common/os/thread.h"

enum {
    MOST_THREADS = 16,
    NEW_SAMPLES = 60000, // in each generation
    KEPT_SAMPLES = 50 * NEW_SAMPLES,
    BATCH = 512,
    BATCHES = 1000, // in each generation
    MOST_ACTIVE = 160,
};
static const float LAMBDA = 0.6F; // how much of a position's target comes from later in the round

typedef struct {
    UltimatePosition position;
    float target; // the side to move's expected score, from 0 to 1
} Sample;

typedef struct {
    float first[INPUTS][WIDTH];
    float first_bias[WIDTH];
    float second[HIDDEN][2 * WIDTH];
    float second_bias[HIDDEN];
    float last[HIDDEN];
    float last_bias;
} Parameters;
enum { PARAMETER_COUNT = sizeof(Parameters) / sizeof(float) };
typedef union {
    Parameters named;
    float all[PARAMETER_COUNT];
} Model;

static Model model;
static UltimateWeights weights;
static Sample samples[KEPT_SAMPLES];
static size_t sample_count; // of all time
static int thread_count;
static uint64_t nodes_each_move;

static float sigmoid(float x) {
    return 1 / (1 + expf(-x));
}

// Copies between the model and the engine's integers, in either direction.
static void convert(bool is_loading) {
    Parameters *p = &model.named;
#define BOTH_WAYS(real, whole, one)                       \
    (is_loading ? (void)((real) = (float)(whole) / (one)) \
                : (void)((whole) = (__typeof__(whole))lrintf((real) * (one))))
    for (int i = 0; i < WIDTH; i++) {
        BOTH_WAYS(p->first_bias[i], weights.first_bias[i], ACTIVE_ONE);
        for (int input = 0; input < INPUTS; input++)
            BOTH_WAYS(p->first[input][i], weights.first[input][i], ACTIVE_ONE);
    }
    for (int h = 0; h < HIDDEN; h++) {
        BOTH_WAYS(p->second_bias[h], weights.second_bias[h], ACTIVE_ONE * WEIGHT_ONE);
        BOTH_WAYS(p->last[h], weights.last[h], WEIGHT_ONE);
        for (int i = 0; i < 2 * WIDTH; i++)
            BOTH_WAYS(p->second[h][i], weights.second[h][i], WEIGHT_ONE);
    }
    BOTH_WAYS(p->last_bias, weights.last_bias, ACTIVE_ONE * WEIGHT_ONE);
}

// A few moves are random, so that the network also sees what bad play leads to.
static size_t play_round(UltimateSearch *search, uint64_t *random_state, Sample round[MOST_PLIES]) {
    UltimatePosition position = {.playable = ALL_NINE};
    bool is_random[MOST_PLIES];
    const int opening_length = 1 + random_below(random_state, 6);
    size_t count = 0;
    ultimate_search_forget(search);
    for (int ply = 0; !position_is_over(&position); ply++) {
        Move moves[NINE * NINE];
        SearchResult found = {0};
        *search->counter =
            (NodeCounter){.next_poll = UINT64_MAX, .stop_at = UINT64_MAX, .pause_at = UINT64_MAX};
        while (search->counter->nodes < nodes_each_move &&
               found.depth < position_free_count(&position) && abs(found.score) < LEAST_WIN_SCORE)
            ultimate_deepen(search, &position, &found);
        is_random[count] = ply < opening_length || random_below(random_state, 25) == 0;
        round[count] = (Sample){position, sigmoid((float)found.score / SCORE_ONE)};
        const Move random_move =
            moves[random_below(random_state, position_list_moves(&position, moves))];
        const Move move = is_random[count] ? random_move : found.move;
        if (winning_move(&position) != NO_MOVE) break; // the network is never asked about these
        count++;
        position_play(&position, move);
    }
    for (size_t i = count; i-- > 1;)
        if (!is_random[i - 1])
            round[i - 1].target =
                (1 - LAMBDA) * round[i - 1].target + LAMBDA * (1 - round[i].target);
    return count;
}

static void play_rounds(void *seed, int thread) {
    NodeCounter counter;
    UltimateSearch *search = ultimate_search_new(1 << 20, &counter);
    uint64_t random_state = random_mix(*(uint64_t *)seed + (uint64_t)thread);
    if (!search) abort();
    search->network = network_of(&weights);
    for (size_t at = (size_t)thread; at < NEW_SAMPLES;) {
        Sample round[MOST_PLIES];
        const size_t count = play_round(search, &random_state, round);
        for (size_t i = 0; i < count && at < NEW_SAMPLES; i++, at += (size_t)thread_count)
            samples[(sample_count + at) % KEPT_SAMPLES] = round[i];
    }
    free(search);
}

static int list_inputs(const UltimatePosition *position, int half, int inputs[MOST_ACTIVE]) {
    int count = 0;
    for (int board = 0; board < (half == 0 ? NINE + 1 : NINE); board++)
        for (uint64_t bits = board < NINE ? board_inputs(position, position->side ^ half, board)
                                          : turn_inputs(position);
             bits; bits &= bits - 1)
            inputs[count++] = board * BOARD_INPUTS + __builtin_ctzll(bits);
    return count;
}

// Adds the gradient of the cross-entropy, and returns the squared error.
static float add_gradient(const UltimatePosition *position, float target,
                          Parameters *restrict gradient) {
    const Parameters *restrict p = &model.named;
    int inputs[2][MOST_ACTIVE];
    int counts[2];
    float active[2 * WIDTH];
    float hidden[HIDDEN];
    for (int half = 0; half < 2; half++) {
        float sums[WIDTH];
        memcpy(sums, p->first_bias, sizeof sums);
        counts[half] = list_inputs(position, half, inputs[half]);
        for (int k = 0; k < counts[half]; k++)
            for (int i = 0; i < WIDTH; i++)
                sums[i] += p->first[inputs[half][k]][i];
        for (int i = 0; i < WIDTH; i++)
            active[half * WIDTH + i] = fminf(fmaxf(sums[i], 0), 1);
    }
    float output = p->last_bias;
    for (int h = 0; h < HIDDEN; h++) {
        float sum = p->second_bias[h];
        for (int i = 0; i < 2 * WIDTH; i++)
            sum += active[i] * p->second[h][i];
        hidden[h] = fmaxf(sum, 0);
        output += hidden[h] * p->last[h];
    }

    const float error = sigmoid(output) - target;
    float blame[2 * WIDTH] = {0};
    gradient->last_bias += error;
    for (int h = 0; h < HIDDEN; h++) {
        if (hidden[h] <= 0) continue;
        const float share = error * p->last[h];
        gradient->last[h] += error * hidden[h];
        gradient->second_bias[h] += share;
        for (int i = 0; i < 2 * WIDTH; i++) {
            gradient->second[h][i] += share * active[i];
            blame[i] += share * p->second[h][i];
        }
    }
    for (int half = 0; half < 2; half++) {
        float shares[WIDTH];
        for (int i = 0; i < WIDTH; i++) {
            shares[i] = active[half * WIDTH + i] > 0 && active[half * WIDTH + i] < 1
                            ? blame[half * WIDTH + i]
                            : 0;
            gradient->first_bias[i] += shares[i];
        }
        for (int k = 0; k < counts[half]; k++)
            for (int i = 0; i < WIDTH; i++)
                gradient->first[inputs[half][k]][i] += shares[i];
    }
    return error * error;
}

// It learns from the later half of all samples, as far as they are kept, each turned at random.
static double fit(uint64_t *random_state, float rate) {
    static Model gradient;
    static Model mean;
    static Model variance;
    const size_t window = sample_count / 2 < KEPT_SAMPLES ? sample_count / 2 : KEPT_SAMPLES;
    double squared_error = 0;
    for (int batch = 0; batch < BATCHES; batch++) {
        memset(&gradient, 0, sizeof gradient);
        for (int i = 0; i < BATCH; i++) {
            const Sample *sample =
                &samples[(sample_count - 1 - random_next(random_state) % window) % KEPT_SAMPLES];
            const UltimatePosition turned =
                position_turned(&sample->position, random_below(random_state, SYMMETRIES));
            squared_error += add_gradient(&turned, sample->target, &gradient.named);
        }
        for (int i = 0; i < PARAMETER_COUNT; i++) {
            mean.all[i] += 0.1F * (gradient.all[i] - mean.all[i]);
            variance.all[i] += 0.01F * (gradient.all[i] * gradient.all[i] - variance.all[i]);
            // Weights stay between -2 and 2, so that the engine's first layer sums fit in 16 bits.
            model.all[i] = fminf(
                fmaxf(model.all[i] - rate * mean.all[i] / (sqrtf(variance.all[i]) + 1e-6F), -2), 2);
        }
    }
    return squared_error / BATCH / BATCHES;
}

static void print_row(const int16_t *row, int count) {
    for (int i = 0; i < count; i++)
        printf("%s%d", i ? "," : "{", row[i]);
    puts("},");
}

static void print_weights(void) {
    puts("// Written by tools/train/train_ultimate.c.\n#include "
         "\"common/engine/ultimate/network.h\"\n\n"
         "// clang-format off\nconst UltimateWeights ultimate_weights = {{");
    for (int input = 0; input < INPUTS; input++)
        print_row(weights.first[input], WIDTH);
    puts("},");
    print_row(weights.first_bias, WIDTH);
    puts("{");
    for (int h = 0; h < HIDDEN; h++)
        print_row(weights.second[h], 2 * WIDTH);
    for (int h = 0; h < 2 * HIDDEN; h++)
        printf("%s%d", h % HIDDEN ? "," : "},\n{",
               h < HIDDEN ? weights.second_bias[h] : weights.last[h - HIDDEN]);
    printf("},\n%d};\n// clang-format on\n", weights.last_bias);
}

int main(int argc, char **argv) {
    if (argc < 5) {
        fputs("Usage: ttt-ultimate-train GENERATIONS POSITIONS_A_MOVE FIRST_RATE LAST_RATE "
              "[afresh] >weights.c\n",
              stderr);
        return 2;
    }
    const long generations = strtol(argv[1], NULL, 10);
    const float rates[] = {strtof(argv[3], NULL), strtof(argv[4], NULL)};
    nodes_each_move = strtoull(argv[2], NULL, 10);
    thread_count = processor_count() < MOST_THREADS ? processor_count() : MOST_THREADS;
    uint64_t random_state = nodes_each_move;
    weights = ultimate_weights;
    convert(true);
    for (int i = 0; argc > 5 && i < PARAMETER_COUNT; i++)
        model.all[i] = (float)(random_below(&random_state, 2001) - 1000) * 1e-4F;
    for (long generation = 0; generation < generations; generation++) {
        convert(false);
        threads_run_together(thread_count, play_rounds, &(uint64_t){random_next(&random_state)});
        sample_count += NEW_SAMPLES;
        const float rate =
            rates[0] + (rates[1] - rates[0]) * (float)generation / (float)generations;
        fprintf(stderr, "generation %ld: mean squared error %.5f\n", generation + 1,
                fit(&random_state, rate));
    }
    convert(false);
    print_weights();
    return 0;
}
