// A review beside the replayed board: the verdict on the next move, and the graph of the chances.

#include "client/screen/pages/pages.h"

const char *review_sign(const Study *study, int ply) {
    static const char *const signs[] = {"", "", "?!", "?", "??"};
    return study->is_ready ? signs[study->round.judged[ply].verdict] : "";
}

// One column for each move, as high as X's chance after it. A long round scrolls.
static void paint_graph(const Review *review, int ply, Area *rest) {
    static const char *const bars[2][9] = {{" ", "_", "_", ".", "-", "-", "=", "#", "#"},
                                           {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"}};
    enum { ROWS = 2, LABEL = 2, EIGHTHS = 8 };
    if (rest->height <= ROWS) return;
    const int count = review->moves.count;
    const int room = rest->width - LABEL;
    const int each = (int)larger(room / count, 1);
    const int first = (int)larger(smaller(ply - room / 2, count - room), 0);
    for (int x = 0; x < room && first + x / each < count; x++) {
        const int index = first + x / each;
        const int height = review->judged[index].after * ROWS * EIGHTHS / 100;
        for (int row = 0; row < ROWS; row++)
            paint_text(
                rest->y + ROWS - 1 - row, rest->x + LABEL + x, 1, paint_style_of(MARK_X),
                bars[paint_has_unicode()][larger(smaller(height - row * EIGHTHS, EIGHTHS), 0)]);
        paint_text(rest->y + ROWS, rest->x + LABEL + x, 1, A_BOLD,
                   x % each != each / 2                           ? " "
                   : index == ply                                 ? "^"
                   : review->judged[index].verdict > VERDICT_GOOD ? "?"
                                                                  : " ");
    }
    paint_text(rest->y, rest->x, 1, paint_style_of(MARK_X), "X");
    paint_text(rest->y + ROWS - 1, rest->x, 1, paint_style_of(MARK_O), "O");
    rest->y += ROWS + 1;
    rest->height -= ROWS + 1;
}

static void add_verdict(Buffer *text, const Study *study, int ply) {
    const Review *attempt = &study->attempt;
    const Judgement *judged = &study->round.judged[ply];
    if (study->line_length > 0) {
        buffer_add_text(text, "The better line:");
        for (int i = 0; i < study->line_length; i++)
            buffer_printf(text, " %s %s", mark_words[mover_at(ply + i)],
                          cell_text(judged->pv.cells[i], study->round.rules).text);
        buffer_add_text(text, ". Press b to go on.");
    } else if (attempt->moves.count > 0 && study->awaited) {
        buffer_add_text(text, "Judging your move...");
    } else if (attempt->moves.count > 0) {
        const bool is_good = attempt->judged[ply].verdict <= VERDICT_GOOD &&
                             attempt->moves.cells[ply] != study->round.moves.cells[ply];
        buffer_add_text(text, is_good ? "Yes! Press p to play on. " : "Try another, or press b. ");
        review_describe_move(text, attempt, ply, true);
    } else if (ply < study->round.moves.count) {
        review_describe_move(text, &study->round, ply, study->hides_best);
        if (study->hides_best)
            buffer_add_text(text, " Type or click a better move, or press b to see it.");
    }
}

void review_paint(Screen *screen, Area *rest) {
    const Study *study = &screen->play.study;
    const Review *review = &study->round;
    const int ply = screen->model->replay.shown_moves;
    if (!study->is_ready) {
        table_paint_text(rest, A_NORMAL,
                         study->awaited ? "Judging every move..." : "There is no move to judge.");
        return;
    }
    if (ply < review->moves.count && study_side_line(study, ply).count == 0) {
        const bool is_blamed = review->judged[ply].verdict > VERDICT_GOOD;
        char sign[8];
        snprintf(sign, sizeof sign, is_blamed ? "%s%s" : "<%s>%s", mark_words[mover_at(ply)],
                 review_sign(study, ply));
        board_paint_sign(screen->play.grid, review->rules, review->moves.cells[ply], sign);
        if (is_blamed && !study->hides_best)
            board_paint_sign(screen->play.grid, review->rules, review->judged[ply].best,
                             ply % 2 ? "O! " : "X! ");
    }
    add_verdict(screen_text(screen), study, ply);
    table_paint_text(rest, A_NORMAL, buffer_text(&screen->text));
    paint_graph(review, ply, rest);
    buffer_printf(screen_text(screen), "Accuracy: X %d%%, O %d%%", review_accuracy(review, MARK_X),
                  review_accuracy(review, MARK_O));
    table_paint_text(rest, A_NORMAL, buffer_text(&screen->text));
}
