#include "common/engine/ultimate/player.h"

#include "common/engine/ultimate/search.h"
#include "common/rules/ultimate.h"

enum { LEAST_DEPTH = 3, LEAST_PROOF_NODES = 1024 };

static UltimatePosition position_of(const Question *question) {
    UltimatePosition position = {.side = question_mover(question) == MARK_O};
    for (int board = 0; board < NINE; board++) {
        Nine marks[MARK_O + 1] = {0};
        for (int place = 0; place < NINE; place++)
            marks[question->board.cells[cell_in_small_board(board, place)]] |= (Nine)(1 << place);
        position_set_board(&position, board, marks[MARK_X], marks[MARK_O]);
    }
    position_send_to(&position, question->board.last_cell == NO_CELL
                                    ? NINE
                                    : place_in_small_board(question->board.last_cell));
    return position;
}

// Returns the cell of a move that was found in a turned position.
static int cell_of(Move move, int symmetry) {
    int cell = 0;
    while (move != move_of(nine_turned(small_board_of(cell), symmetry),
                           nine_turned(place_in_small_board(cell), symmetry)))
        cell++;
    return cell;
}

static Value value_of(int result, const UltimatePosition *position) {
    if (result == 0) return VALUE_DRAW;
    return (result > 0) == (position->side == 0) ? VALUE_X_WIN : VALUE_O_WIN;
}

static bool is_decided(const SearchResult *found) {
    return abs(found->score) > LEAST_WIN_SCORE;
}

static SearchResult any_move(const UltimatePosition *position) {
    Move moves[NINE * NINE];
    position_list_moves(position, moves);
    return (SearchResult){.move = moves[0]};
}

void ultimate_forget(Engine *engine, Rules rules UNUSED) {
    ultimate_search_forget(engine_ultimate(engine));
}

// The two searches take turns. The network is not quite symmetrical, so turning the position by the
// seed gives the computer some variety at no cost in strength.
Answer ultimate_run(Engine *engine, const Question *question, Aim aim) {
    UltimateSearch *search = engine_ultimate(engine);
    const int symmetry = (int)(question->seed % SYMMETRIES);
    const UltimatePosition given = position_of(question);
    const UltimatePosition position = position_turned(&given, symmetry);
    NodeCounter *counter = search->counter;
    Answer answer = {.best = NO_CELL};
    if (position_is_over(&position)) {
        answer.value = value_of(position_result(&position), &position);
        answer.chance = chance_of_value(answer.value);
        return answer;
    }
    const int most_plies = position_free_count(&position);
    SearchResult found = any_move(&position);
    for (uint64_t spent = 0; answer.value == VALUE_UNKNOWN && !counter_has_stopped(counter);) {
        const uint64_t before = counter->nodes;
        const bool can_deepen = found.depth < most_plies;
        counter_allow(counter, UINT32_MAX);
        if (can_deepen && ultimate_deepen(search, &position, &found) && is_decided(&found)) {
            answer.value = value_of(found.score, &position);
            answer.plies = WIN_SCORE - abs(found.score);
            break;
        }
        spent += counter->nodes - before;
        if (can_deepen && (aim != AIM_VALUE || found.depth < LEAST_DEPTH)) continue;
        SearchResult proof = found;
        counter_allow(counter, can_deepen ? spent + LEAST_PROOF_NODES : UINT32_MAX);
        if (!ultimate_search_to_end(search, &position, &proof)) continue;
        answer.value = value_of(proof.score, &position);
        answer.plies = proof.score == 0 ? 0 : most_plies;
        if (proof.score >= 0) found.move = proof.move;
    }
    answer.best = cell_of(found.move, symmetry);
    answer.chance = chance_of(question, answer.value, found.score);
    answer.nodes = counter->nodes;
    answer.accepts_draw = question->asked_for_draw != MARK_NONE && answer.value != VALUE_UNKNOWN &&
                          answer.value != value_win_for(question->asked_for_draw);
    return answer;
}

static SearchResult search_about(UltimateSearch *search, const UltimatePosition *position,
                                 Reach reach) {
    SearchResult found = any_move(position);
    const uint64_t start = search->counter->nodes;
    counter_allow(search->counter, UINT32_MAX);
    while (ultimate_deepen(search, position, &found) &&
           search->counter->nodes - start < reach.nodes && !is_decided(&found) &&
           found.depth < smaller(reach.depth, position_free_count(position))) {
    }
    return found;
}

Answer ultimate_look(Engine *engine, const Question *question, Reach *reach) {
    const UltimatePosition position = position_of(question);
    const SearchResult found = search_about(engine_ultimate(engine), &position, *reach);
    const Value value = is_decided(&found) ? value_of(found.score, &position) : VALUE_UNKNOWN;
    reach->depth = found.depth;
    return (Answer){.value = value,
                    .best = cell_of(found.move, 0),
                    .chance = chance_of(question, value, found.score)};
}

// Each level searches so many positions. But in some of its moves it is careless, as people are: it
// takes a win or a small board if it sees one, without a thought for where that sends the opponent.
// These are tuned so that each level scores 60 to 85% against the one below.
static const struct {
    int careless_percent;
    uint64_t nodes;
} levels[LEVEL_COUNT] = {
    [LEVEL_EASY] = {100, 0},     [LEVEL_2] = {70, 300}, [LEVEL_3] = {41, 1000},
    [LEVEL_MEDIUM] = {21, 2000}, [LEVEL_5] = {9, 4000}, [LEVEL_6] = {1, 12000},
    [LEVEL_7] = {0, 200000},
};

static Move careless_move(const UltimatePosition *position, uint64_t *random_state) {
    Move moves[NINE * NINE];
    const Move move = moves[random_below(random_state, position_list_moves(position, moves))];
    const Nine captures = capturing_cells(position, position->side, move >> 4);
    if (winning_move(position) != NO_MOVE) return winning_move(position);
    return captures ? move_of(move >> 4, nine_first(captures)) : move;
}

int ultimate_weaker_move(Engine *engine, const Question *question) {
    UltimateSearch *search = engine_ultimate(engine);
    uint64_t random_state = question->seed;
    const int symmetry = random_below(&random_state, SYMMETRIES);
    const UltimatePosition given = position_of(question);
    const UltimatePosition position = position_turned(&given, symmetry);
    const bool is_careless =
        random_below(&random_state, 100) < levels[question->level].careless_percent;
    return cell_of(is_careless ? careless_move(&position, &random_state)
                               : search_about(search, &position,
                                              (Reach){MAX_CELLS, levels[question->level].nodes})
                                     .move,
                   symmetry);
}

// For each move of the opening, this tries a few random moves, and keeps the first after which
// neither side is clearly ahead. If there is none, it keeps the last that it tried.
Moves ultimate_make_opening(Engine *engine, const Question *question, int count) {
    UltimateSearch *search = engine_ultimate(engine);
    uint64_t seed = question->seed;
    enum { TRIES = 6, NODES = 2000, EVEN_SCORE = SCORE_ONE };
    UltimatePosition position = {.playable = ALL_NINE};
    Moves opening = {0};
    while (opening.count < count) {
        Move moves[NINE * NINE];
        const int move_count = position_list_moves(&position, moves);
        Move move = NO_MOVE;
        UltimatePosition after = position;
        for (int tries = 0;
             tries == 0 ||
             (tries < TRIES &&
              abs(search_about(search, &after, (Reach){MAX_CELLS, NODES}).score) > EVEN_SCORE);
             tries++) {
            move = moves[random_below(&seed, move_count)];
            after = position;
            position_play(&after, move);
        }
        position = after;
        opening.cells[opening.count++] = (uint8_t)cell_of(move, 0);
    }
    return opening;
}
