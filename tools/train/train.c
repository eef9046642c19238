// ttt-engine-train GENERATIONS: learns the evaluation by self-play, starting from the weights that
// it was built with. After each generation it writes weights.c in the current folder.
//
// A generation plays games with a short search, and then fits the weights to what the searches
// found: the network to their scores, and the moves' promise to their choices.
#include <float.h>
#include <math.h>

#include "common/engine/play/search.h"
#include "common/util/scan.h"

enum {
    NODES_PER_MOVE = 4000,
    SAMPLES_PER_GENERATION = 50000,
    MAX_SAMPLES = 600000, // the latest
    STEPS_PER_GENERATION = 6000,
    BATCH = 256,
    STRAY_ONE_IN = 8, // moves are chosen by chance, as a search meets such positions too
    LONGEST_GAME = 56,
    WEIGHT_COUNT = sizeof(Weights) / sizeof(int32_t),
};

typedef struct {
    Pattern patterns[ROLES][MAX_CELLS];
    int best;
    float result; // expected, for the side to move
} Sample;

// As Weights.
typedef union {
    struct {
        float promise[ROLES][FEATURES];
        float hidden[ROLES][FEATURES][HIDDEN_UNITS];
        float biases[HIDDEN_UNITS];
        float outputs[HIDDEN_UNITS];
    };
    float all[WEIGHT_COUNT];
} Parameters;

static Searcher searcher;
static NodeCounter counter = {.stop_at = UINT64_MAX, .next_poll = UINT64_MAX};
static uint64_t random_state = 1;
static Sample samples[MAX_SAMPLES];
static size_t sample_count;
static int features_of[PATTERNS][FEATURES_PER_CELL];
static Parameters parameters, gradient, mean, variance;
static union {
    Weights weights;
    int32_t all[WEIGHT_COUNT];
} fixed;

static float uniform(void) {
    return (float)(random_below(&random_state, 1 << 20) + 1) / ((1 << 20) + 2);
}

// Likelier moves are chosen more often, but less so than they deserve.
static int stray_move(const Position *position, const uint8_t cells[], int count) {
    int best = NO_CELL;
    float most = -FLT_MAX;
    for (int cell = 0; cell < count; cell++) {
        const float promise = (float)evaluate_move(&searcher.evaluator, position, cell);
        const float score = promise / PROMISE_ONE / 1.5F - logf(-logf(uniform()));
        if (cells[cell] != MARK_NONE || score <= most) continue;
        most = score;
        best = cell;
    }
    return best;
}

static Sample *add_sample(const SearchRoot *root) {
    Sample *sample = &samples[sample_count++ % MAX_SAMPLES];
    memcpy(sample->patterns[ROLE_MOVER], root->position.patterns[root->position.side],
           sizeof sample->patterns[0]);
    memcpy(sample->patterns[ROLE_WAITER], root->position.patterns[!root->position.side],
           sizeof sample->patterns[0]);
    sample->best = root->best;
    return sample;
}

// Each result is partly the search's own, and partly the next position's (TD-lambda).
static void play_game(int n) {
    struct {
        Sample *sample;
        float result;
        bool has_strayed;
    } moves[LONGEST_GAME];
    uint8_t cells[MAX_CELLS] = {0};
    const int opening = 1 + random_below(&random_state, 6);
    int count = 0;
    searcher_reset(&searcher, n, 5);
    for (bool is_over = false; !is_over && count < smaller(LONGEST_GAME, n * n - 8); count++) {
        SearchRoot root;
        search_start(&searcher, &root, cells, random_next(&random_state));
        const bool is_forced = bits_any(root.position.threats[!root.position.side][THREAT_WIN]);
        counter_allow(&counter, NODES_PER_MOVE);
        while (!counter_is_interrupted(&counter) && search_can_deepen(&root) &&
               !search_is_decided(&root))
            search_deepen(&searcher, &root);
        if (root.best == NO_CELL) break;
        is_over = abs(root.score) >= SCORE_WIN - 4;
        moves[count].sample = is_forced || root.score >= SCORE_WIN - 5 ? NULL : add_sample(&root);
        moves[count].result = tanhf((float)root.score / SCORE_ONE);
        moves[count].has_strayed =
            !is_forced && (count < opening || random_below(&random_state, STRAY_ONE_IN) == 0);
        cells[moves[count].has_strayed ? stray_move(&root.position, cells, n * n) : root.best] =
            count % 2 ? MARK_O : MARK_X;
    }
    for (int i = count - 1; i >= 0; i--) {
        if (i + 1 < count && !moves[i].has_strayed && fabsf(moves[i].result) < 1)
            moves[i].result = 0.25F * moves[i].result - 0.75F * moves[i + 1].result;
        if (moves[i].sample) moves[i].sample->result = moves[i].result;
    }
}

// Both add to the gradient, and return the loss.
static float learn_result(const Sample *sample) {
    float counts[ROLES][FEATURES] = {{0}};
    float sums[HIDDEN_UNITS];
    float output = 0;
    memcpy(sums, parameters.biases, sizeof sums);
    for (int role = 0; role < ROLES; role++) {
        for (int cell = 0; cell < MAX_CELLS; cell++)
            for (int i = 0; sample->patterns[role][cell] && i < FEATURES_PER_CELL; i++)
                counts[role][features_of[sample->patterns[role][cell]][i]]++;
        for (int feature = 0; feature < FEATURES; feature++)
            for (int unit = 0; unit < HIDDEN_UNITS; unit++)
                sums[unit] += counts[role][feature] * parameters.hidden[role][feature][unit];
    }
    for (int unit = 0; unit < HIDDEN_UNITS; unit++)
        output += fmaxf(sums[unit], 0) * parameters.outputs[unit];
    const float error = tanhf(output) - sample->result;
    for (int unit = 0; unit < HIDDEN_UNITS; unit++) {
        gradient.outputs[unit] += error * fmaxf(sums[unit], 0);
        sums[unit] = error * parameters.outputs[unit] * (sums[unit] > 0 ? 1 : 0.02F);
        gradient.biases[unit] += sums[unit];
    }
    for (int role = 0; role < ROLES; role++)
        for (int feature = 0; feature < FEATURES; feature++)
            for (int unit = 0; unit < HIDDEN_UNITS; unit++)
                gradient.hidden[role][feature][unit] += counts[role][feature] * sums[unit];
    return error * error;
}

static float learn_choice(const Sample *sample) {
    float odds[MAX_CELLS] = {0};
    float total = 0;
    for (int cell = 0; cell < MAX_CELLS; cell++) {
        if (!sample->patterns[ROLE_MOVER][cell] && !sample->patterns[ROLE_WAITER][cell]) continue;
        for (int role = 0; role < ROLES; role++)
            for (int i = 0; i < FEATURES_PER_CELL; i++)
                odds[cell] +=
                    parameters.promise[role][features_of[sample->patterns[role][cell]][i]];
        total += odds[cell] = expf(odds[cell]);
    }
    for (int cell = 0; cell < MAX_CELLS; cell++)
        for (int role = 0; role < ROLES; role++)
            for (int i = 0; odds[cell] > 0 && i < FEATURES_PER_CELL; i++)
                gradient.promise[role][features_of[sample->patterns[role][cell]][i]] +=
                    odds[cell] / total - (float)(cell == sample->best);
    return -logf(odds[sample->best] / total);
}

// Adam (Kingma and Ba). A feature that occurs hundreds of times on a board has a large gradient,
// and its weight takes smaller steps.
static void step(float rate) {
    for (int i = 0; i < WEIGHT_COUNT; i++) {
        mean.all[i] = 0.9F * mean.all[i] + 0.1F * gradient.all[i];
        variance.all[i] = 0.99F * variance.all[i] + 0.01F * gradient.all[i] * gradient.all[i];
        const float deviation = sqrtf(variance.all[i]);
        parameters.all[i] -= rate * mean.all[i] / (deviation + 0.02F) / sqrtf(1 + deviation);
        gradient.all[i] = 0;
    }
}

static void fit(void) {
    float losses[2] = {0};
    for (int i = 0; i < STEPS_PER_GENERATION; i++) {
        for (int j = 0; j < BATCH; j++) {
            const Sample *sample = &samples[random_below(
                &random_state, (int)smaller((int64_t)sample_count, MAX_SAMPLES))];
            losses[0] += (learn_result(sample) - losses[0]) / 50000;
            if (j % 8 == 0 && sample->result > -1)
                losses[1] += (learn_choice(sample) - losses[1]) / 20000;
        }
        step(0.002F * (1 - (float)i / STEPS_PER_GENERATION));
    }
    fprintf(stderr, "%zu positions: squared error %.4f, cross-entropy of the moves %.3f\n",
            sample_count, (double)losses[0], (double)losses[1]);
}

static void print_row(FILE *file, const int32_t *numbers, int count) {
    for (int i = 0; i < count; i++)
        fprintf(file, "%s%d", i == 0 ? "{" : i % HIDDEN_UNITS ? "," : ",\n ", numbers[i]);
    fputs("},\n", file);
}

static bool write_weights(const Weights *weights) {
    FILE *file = fopen("weights.c", "w");
    if (!file) return false;
    fputs("// Written by ttt-engine-train: see evaluation.h.\n"
          "#include \"common/engine/play/evaluation.h\"\n\n// clang-format off\n"
          "const Weights trained_weights = {\n.promise = {\n",
          file);
    for (int role = 0; role < ROLES; role++)
        print_row(file, weights->promise[role], FEATURES);
    for (int role = 0; role < ROLES; role++) {
        fputs(role == 0 ? "},\n.hidden = {{\n" : "}, {\n", file);
        for (int feature = 0; feature < FEATURES; feature++)
            print_row(file, weights->hidden[role][feature], HIDDEN_UNITS);
    }
    fputs("}},\n.biases = ", file);
    print_row(file, weights->biases, HIDDEN_UNITS);
    fputs(".outputs = ", file);
    print_row(file, weights->outputs, HIDDEN_UNITS);
    fputs("};\n", file);
    return fclose(file) == 0;
}

// Hidden units that are all zero would never come to differ, so those start at random.
static void load_parameters(void) {
    fixed.weights = trained_weights;
    for (int i = 0; i < WEIGHT_COUNT; i++)
        parameters.all[i] = (float)fixed.all[i] / WEIGHT_ONE;
    for (int unit = 0; unit < HIDDEN_UNITS; unit++) {
        if (fixed.weights.outputs[unit] != 0) continue;
        parameters.outputs[unit] = unit % 2 ? 0.2F : -0.2F;
        parameters.biases[unit] = uniform() - 0.3F;
        for (int i = 0; i < ROLES * FEATURES; i++)
            parameters.hidden[i / FEATURES][i % FEATURES][unit] = (uniform() - 0.5F) / 50;
    }
}

int main(int argc, char **argv) {
    int generations = 0;
    if (argc != 2 || !scan_whole_integer(argv[1], 1, 1000, &generations)) {
        fputs("usage: ttt-engine-train GENERATIONS\n", stderr);
        return 2;
    }
    if (!searcher_init(&searcher, 1 << 20, &counter)) return EXIT_FAILURE;
    for (int pattern = 0; pattern < PATTERNS; pattern++)
        pattern_features(pattern, features_of[pattern]);
    load_parameters();
    for (size_t generation = 1; generation <= (size_t)generations; generation++) {
        while (sample_count < generation * SAMPLES_PER_GENERATION)
            play_game(random_below(&random_state, 10) ? 9 : 7 + random_below(&random_state, 2));
        fit();
        for (int i = 0; i < WEIGHT_COUNT; i++)
            fixed.all[i] = (int32_t)lroundf(parameters.all[i] * WEIGHT_ONE);
        evaluator_init(&searcher.evaluator, &searcher.geometry, &fixed.weights);
        if (!write_weights(&fixed.weights)) return EXIT_FAILURE;
    }
    free(searcher.entries);
    return EXIT_SUCCESS;
}
