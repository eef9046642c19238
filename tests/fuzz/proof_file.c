// Whatever the checker accepts about a 3x3 board is what minimax says.
#include <setjmp.h>
#include <stdio.h>

#include "tests/fuzz/fuzz.h"
#include "tests/support/naive.h"

// The checker is one file with no library, so it is compiled in, and made to read from memory and
// to return where it would exit.
static jmp_buf on_refusal;
static FILE *input;
#define main check_proof
#define exit(status) longjmp(on_refusal, 1)
#define fopen(path, mode) input
#include "../../tools/check_proof/check_proof.c" // NOLINT(bugprone-suspicious-include)

static void compare_with_minimax(void) {
    char marks[WORD_SIZE];
    char value[WORD_SIZE];
    Naive board = naive_empty(3, 3);
    rewind(input);
    for (int i = 0; i < 3; i++)
        read_word(marks);
    read_word(value);
    read_word(value);
    memcpy(board.cells, marks, 9);
    const int score = naive_minimax(&board) * (naive_mover(&board) == 'X' ? 1 : -1);
    assert(strcmp(value, score == 0 ? "DRAW" : score > 0 ? "X_WIN" : "O_WIN") == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0;
    input = fmemopen((void *)data, size, "r");
    all_cells = (Set){{0}};
    lines.count = 0;
    lemma_count = 0;
    if (!setjmp(on_refusal) && check_proof(2, (char *[]){"", "proof"}) == EXIT_SUCCESS && n == 3)
        compare_with_minimax();
    fclose(input);
    return 0;
}
