// ttt-check-proof: accepts a proof that `ttt-client --proof` wrote only if it covers every move.
//
// It shares no code with the engine, and searches nothing: each lemma is checked on its own, from
// the rules of the game and the lemmas before it. docs/proofs.md has the format, and says why each
// kind of lemma is sound.
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_N = 9, MAX_CELLS = MAX_N * MAX_N, MAX_LINES = 4 * MAX_CELLS, WORD_SIZE = 128 };
enum { NO_CELL = -1, ONE = 1 << MAX_N }; // potentials are in units of 1 / ONE

typedef struct {
    uint64_t words[2];
} Set;

typedef enum { SIDE_X, SIDE_O } Side;

typedef struct {
    Set marks[2];
} Board;

typedef enum { KIND_WIN, KIND_HOLD, KIND_BLOCKED, KIND_CLAIM } Kind;

typedef struct {
    Kind kind;
    Board board;
} Lemma;

// For each line that is still open to a side, the cells that it lacks.
typedef struct {
    int count;
    Set each[MAX_LINES];
} Needs;

typedef struct {
    int count;
    Set each[MAX_CELLS / 2];
    Set cells;
} Pairs;

typedef struct {
    int reply;
    Pairs pairs;
    Lemma lemma; // with the step's symmetry already applied
} Step;

static FILE *file;
static long line_number = 1;
static int n, k;
static Set all_cells;
static Needs lines;
static Lemma *lemmas;
static size_t lemma_count, lemma_capacity;

static _Noreturn void refuse(const char *reason) {
    fprintf(stderr, "ttt-check-proof: refused at line %ld: %s.\n", line_number, reason);
    exit(EXIT_FAILURE);
}

static void require(bool holds, const char *otherwise) {
    if (!holds) refuse(otherwise);
}

// Sets of cells

static Set set_of(int cell) {
    Set set = {{0}};
    if (cell != NO_CELL) set.words[cell / 64] = UINT64_C(1) << cell % 64;
    return set;
}

static Set set_union(Set a, Set b) {
    return (Set){{a.words[0] | b.words[0], a.words[1] | b.words[1]}};
}

static Set minus(Set a, Set b) {
    return (Set){{a.words[0] & ~b.words[0], a.words[1] & ~b.words[1]}};
}

static bool is_empty(Set set) {
    return !set.words[0] && !set.words[1];
}

static bool intersects(Set a, Set b) {
    return (a.words[0] & b.words[0]) || (a.words[1] & b.words[1]);
}

static bool includes(Set whole, Set part) {
    return is_empty(minus(part, whole));
}

static bool includes_any(Set whole, const Set parts[], int count) {
    for (int i = 0; i < count; i++)
        if (includes(whole, parts[i])) return true;
    return false;
}

static int size_of(Set set) {
    return __builtin_popcountll(set.words[0]) + __builtin_popcountll(set.words[1]);
}

// The game

static void find_lines(void) {
    static const int directions[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (int cell = 0; cell < n * n; cell++) {
        all_cells = set_union(all_cells, set_of(cell));
        for (int d = 0; d < 4; d++) {
            Set line = {{0}};
            for (int i = 0; i < k; i++) {
                const int row = cell / n + i * directions[d][0];
                const int column = cell % n + i * directions[d][1];
                if (row < n && column >= 0 && column < n)
                    line = set_union(line, set_of(row * n + column));
            }
            if (size_of(line) == k) lines.each[lines.count++] = line;
        }
    }
}

static Set free_cells(Board board) {
    return minus(all_cells, set_union(board.marks[SIDE_X], board.marks[SIDE_O]));
}

static Side side_to_move(Board board) {
    const int lead = size_of(board.marks[SIDE_X]) - size_of(board.marks[SIDE_O]);
    require(lead == 0 || lead == 1, "the sides have not taken turns");
    return lead ? SIDE_O : SIDE_X;
}

static bool has_line(Board board, Side side) {
    return includes_any(board.marks[side], lines.each, lines.count);
}

static Board play(Board board, Side side, int cell) {
    require(intersects(free_cells(board), set_of(cell)), "a move is not on a free cell");
    board.marks[side] = set_union(board.marks[side], set_of(cell));
    return board;
}

static void find_needs(Board board, Side side, Needs *needs) {
    needs->count = 0;
    for (int i = 0; i < lines.count; i++)
        if (!intersects(lines.each[i], board.marks[!side]))
            needs->each[needs->count++] = minus(lines.each[i], board.marks[side]);
}

static bool can_complete_line(Board board, Side side) {
    Needs needs;
    find_needs(board, side, &needs);
    for (int i = 0; i < needs.count; i++)
        if (size_of(needs.each[i]) == 1) return true;
    return false;
}

// Whatever blocks a need also blocks those that include it.
static void keep_smallest(const Needs *needs, Needs *smallest) {
    smallest->count = 0;
    for (int size = 0; size <= k; size++)
        for (int i = 0; i < needs->count; i++)
            if (size_of(needs->each[i]) == size &&
                !includes_any(needs->each[i], smallest->each, smallest->count))
                smallest->each[smallest->count++] = needs->each[i];
}

static Board transformed(Board board, int symmetry) {
    Board image = {0};
    for (int cell = 0; cell < n * n; cell++) {
        const int row = symmetry & 1 ? n - 1 - cell / n : cell / n;
        const int column = symmetry & 2 ? n - 1 - cell % n : cell % n;
        const Set to = set_of(symmetry & 4 ? column * n + row : row * n + column);
        for (Side side = SIDE_X; side <= SIDE_O; side++)
            if (intersects(board.marks[side], set_of(cell)))
                image.marks[side] = set_union(image.marks[side], to);
    }
    return image;
}

// Reading

static void read_word(char word[WORD_SIZE]) {
    int byte = getc(file);
    size_t length = 0;
    for (; byte != EOF && byte <= ' '; byte = getc(file))
        if (byte == '\n') line_number++;
    for (; byte > ' '; byte = getc(file)) {
        require(length < WORD_SIZE - 1, "a word is too long");
        word[length++] = (char)byte;
    }
    word[length] = '\0';
    ungetc(byte, file);
    require(length > 0, ferror(file) ? strerror(errno) : "the proof is cut short");
}

static long read_number(long least, long most) {
    char word[WORD_SIZE];
    char *end = NULL;
    read_word(word);
    const long number = strtol(word, &end, 10);
    require(!*end && number >= least && number <= most, "a number is missing, or out of range");
    return number;
}

static Board board_of(const char *marks) {
    Board board = {0};
    require(strlen(marks) == (size_t)n * (size_t)n && !marks[strspn(marks, "XOB")],
            "a board is not n by n marks of X, O or B");
    for (int cell = 0; marks[cell]; cell++)
        if (marks[cell] != 'B') board = play(board, marks[cell] == 'X' ? SIDE_X : SIDE_O, cell);
    return board;
}

static void read_pairs(Pairs *pairs) {
    pairs->count = (int)read_number(0, n * n / 2);
    pairs->cells = (Set){{0}};
    for (int i = 0; i < pairs->count; i++) {
        const Set first = set_of((int)read_number(0, n * n - 1));
        pairs->each[i] = set_union(first, set_of((int)read_number(0, n * n - 1)));
        pairs->cells = set_union(pairs->cells, pairs->each[i]);
    }
    require(size_of(pairs->cells) == 2 * pairs->count, "a cell is paired twice");
}

static void read_step(Step *step) {
    step->reply = (int)read_number(NO_CELL, n * n - 1);
    read_pairs(&step->pairs);
    const long cited = read_number(0, (long)lemma_count);
    const int symmetry = (int)read_number(0, 7);
    // Lemma 0 is the blocking lemma whose board is all O.
    step->lemma = cited > 0 ? lemmas[cited - 1] : (Lemma){KIND_BLOCKED, {{{{0}}, all_cells}}};
    step->lemma.board = transformed(step->lemma.board, symmetry);
}

// The lemmas

// The reply, the pairs and the cited lemma must block all of the attacker's needs between them.
// Returns the cells that they use to do so.
static Set check_blocked(Board board, Side attacker, const Step *step, int reply) {
    Needs needs;
    Needs cited;
    require(step->lemma.kind == KIND_BLOCKED, "a step cites the wrong kind of lemma");
    const Set zone = free_cells(step->lemma.board);
    const Set used = set_union(set_union(zone, step->pairs.cells), set_of(reply));
    require(includes(free_cells(board), used), "a defence counts on a cell that is taken");
    require(size_of(used) == size_of(zone) + 2 * step->pairs.count + (reply != NO_CELL),
            "a defence counts on a cell twice");
    find_needs(board, attacker, &needs);
    find_needs(step->lemma.board, SIDE_X, &cited);
    for (int i = 0; i < needs.count; i++)
        require(intersects(needs.each[i], set_of(reply)) ||
                    includes_any(needs.each[i], step->pairs.each, step->pairs.count) ||
                    includes_any(needs.each[i], cited.each, cited.count),
                "a line is left open");
    return used;
}

static void check_potential(Board board) {
    Pairs pairs;
    Needs needs;
    Needs smallest;
    read_pairs(&pairs);
    require(includes(free_cells(board), pairs.cells), "a paired cell is taken");
    find_needs(board, SIDE_X, &needs);
    for (int i = needs.count; i-- > 0;)
        needs.each[i] = includes_any(needs.each[i], pairs.each, pairs.count)
                            ? needs.each[--needs.count]
                            : minus(needs.each[i], pairs.cells);
    keep_smallest(&needs, &smallest);
    for (int move = 0; move < n * n; move++) {
        int potential = 0;
        for (int i = 0; i < smallest.count; i++)
            potential += ONE >> size_of(minus(smallest.each[i], set_of(move)));
        require(potential < ONE, "the potential can reach 1");
    }
}

static void check_block(Board board) {
    Set answered = {{0}};
    for (long count = read_number(0, MAX_CELLS); count > 0; count--) {
        Step step;
        read_step(&step);
        answered = set_union(
            answered, minus(free_cells(board), check_blocked(board, SIDE_X, &step, step.reply)));
    }
    Needs needs;
    Needs smallest;
    find_needs(board, SIDE_X, &needs);
    keep_smallest(&needs, &smallest);
    require(!has_line(board, SIDE_X), "the attacker has a line");
    for (int move = 0; move < n * n; move++) {
        Set as_good = all_cells; // the cells that are in all of this move's needs
        for (int i = 0; i < smallest.count; i++)
            if (intersects(smallest.each[i], set_of(move)))
                as_good = minus(as_good, minus(all_cells, smallest.each[i]));
        require(smallest.count == 0 || intersects(as_good, answered), "a move has no answer");
    }
}

// Checks a step by `side`. Afterwards that side must have a line, or else the cited lemma must show
// that it reaches its goal with the other side to move.
static void check_step(Board board, Side side, Kind goal) {
    Step step;
    read_step(&step);
    if (side_to_move(board) == side) board = play(board, side, step.reply);
    if (has_line(board, side)) return;
    if (goal == KIND_HOLD && step.lemma.kind == KIND_BLOCKED) {
        check_blocked(board, !side, &step, NO_CELL);
        return;
    }
    require(step.lemma.kind == goal, "a step cites the wrong kind of lemma");
    require(memcmp(&step.lemma.board, &board, sizeof board) == 0, "a step cites another position");
}

static void check_game(Board board, Kind goal) {
    const Side mover = side_to_move(board);
    Set answered = {{0}};
    require(!has_line(board, SIDE_X) && !has_line(board, SIDE_O), "the game is already over");
    require(goal == KIND_HOLD || !is_empty(free_cells(board)), "a full board is not won");
    require(!can_complete_line(board, mover), "the other side wins at once");
    for (long count = read_number(0, MAX_CELLS); count > 0; count--) {
        const int move = (int)read_number(0, n * n - 1);
        check_step(play(board, mover, move), !mover, goal);
        answered = set_union(answered, set_of(move));
    }
    for (int move = 0; move < n * n; move++) {
        if (!intersects(minus(free_cells(board), answered), set_of(move))) continue;
        const Board after = play(board, mover, move);
        require(can_complete_line(after, !mover) ||
                    (goal == KIND_HOLD && is_empty(free_cells(after))),
                "a move has no answer");
    }
}

static Lemma check_lemma(const char *kind) {
    char marks[WORD_SIZE];
    read_word(marks);
    Lemma lemma = {KIND_BLOCKED, board_of(marks)};
    if (strcmp(kind, "potential") == 0) {
        check_potential(lemma.board);
    } else if (strcmp(kind, "block") == 0) {
        check_block(lemma.board);
    } else {
        require(strcmp(kind, "win") == 0 || strcmp(kind, "hold") == 0, "that is no kind of lemma");
        lemma.kind = kind[0] == 'w' ? KIND_WIN : KIND_HOLD;
        check_game(lemma.board, lemma.kind);
    }
    return lemma;
}

static void add_lemma(Lemma lemma) {
    if (lemma_count == lemma_capacity) {
        lemma_capacity = 2 * lemma_capacity + 1024;
        Lemma *grown = realloc(lemmas, lemma_capacity * sizeof *lemmas);
        if (!grown) refuse("out of memory");
        lemmas = grown;
    }
    lemmas[lemma_count++] = lemma;
}

static void check_value(Board board, const char *value) {
    const bool is_draw = strcmp(value, "DRAW") == 0;
    bool is_owed[2] = {is_draw || strcmp(value, "X_WIN") == 0,
                       is_draw || strcmp(value, "O_WIN") == 0};
    char word[WORD_SIZE];
    require(is_owed[SIDE_X] || is_owed[SIDE_O], "the value is not X_WIN, O_WIN or DRAW");
    require(!has_line(board, SIDE_X) && !has_line(board, SIDE_O) && !is_empty(free_cells(board)),
            "the game is already over");
    for (read_word(word); strcmp(word, "end") != 0; read_word(word)) {
        if (strcmp(word, "claim") != 0) {
            add_lemma(check_lemma(word));
            continue;
        }
        read_word(word);
        const Side side = strcmp(word, "X") == 0 ? SIDE_X : SIDE_O;
        require(is_owed[side] && strcmp(word, side == SIDE_X ? "X" : "O") == 0,
                "a claim is for the wrong side");
        check_step(board, side, is_draw ? KIND_HOLD : KIND_WIN);
        is_owed[side] = false;
        add_lemma((Lemma){.kind = KIND_CLAIM});
    }
    require(!is_owed[SIDE_X] && !is_owed[SIDE_O], "a claim is missing");
    require(fscanf(file, " %c", word) == EOF, "something follows the end");
}

int main(int argc, char **argv) {
    char marks[WORD_SIZE];
    char value[WORD_SIZE];
    if (argc < 2 || argc > 4 || argv[1][0] == '-') {
        const bool is_asked = argc == 2 && strcmp(argv[1], "--help") == 0;
        fputs("Usage: ttt-check-proof FILE [MARKS [K]]\n"
              "Checks a proof from ttt-client --proof; if given, also that it is for that board "
              "and k.\n",
              is_asked ? stdout : stderr);
        return is_asked ? EXIT_SUCCESS : 2;
    }
    file = fopen(argv[1], "r");
    if (!file) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    read_word(marks);
    require(strcmp(marks, "ttt-proof") == 0, "this is not a proof");
    require(read_number(1, INT32_MAX) == 1, "this proof is in a newer format");
    read_word(marks);
    for (n = 3; n < MAX_N && n * n < (int)strlen(marks);)
        n++;
    k = (int)read_number(3, n);
    read_word(value);
    require(argc < 3 || strcmp(argv[2], marks) == 0, "this proof is for another board");
    require(argc < 4 || (argv[3][0] == '0' + k && !argv[3][1]), "this proof is for another k");
    find_lines();
    check_value(board_of(marks), value);
    printf("%s with %d in a row is proven %s, by %zu lemmas.\n", marks, k, value, lemma_count);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
