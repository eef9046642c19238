#include "client/screen/study.h"
#include "common/wire/message.h"

static void on_line(void *context, char *line) {
    Study *study = context;
    Message message;
    if (!study->awaited || !message_read(line, &message)) return;
    if (message_is(&message, MESSAGE_EVENT, "JUDGED")) message_judgement(&message, study->awaited);
    if (message.kind != MESSAGE_OK && message.kind != MESSAGE_ERR) return;
    study->is_ready |= message.kind == MESSAGE_OK;
    study->awaited = NULL;
}

static void on_down(void *study, const char *cause) {
    (void)study, (void)cause; // only when memory has run out: the review then stays unfinished
}

bool study_start(Study *study, struct event_base *base, Problem *problem) {
    if (!study->link)
        study->link = link_local(base, (LinkEvents){study, NULL, on_line, on_down}, problem);
    return study->link != NULL;
}

void study_stop(Study *study) {
    if (study->link) study->link->close(study->link);
    *study = (Study){0};
}

static void ask(Study *study, Review *review) {
    LOCAL Buffer command = {0};
    buffer_add_text(&command, "REVIEW");
    field_rules_words(&command, review->rules);
    field_cells(&command, "moves", review->moves.cells, review->moves.count, review->rules.n);
    field_number(&command, "skip", (uint64_t)review->first);
    if (status_is_final(review->result))
        field_word(&command, "result", status_words[review->result]);
    buffer_add_char(&command, '\n');
    study->awaited = review;
    study->link->send(study->link, command.data, command.length);
}

void study_update(Study *study, Rules rules, const Moves *moves, Status result) {
    const Moves *known = &study->round.moves;
    if (!study->link ||
        (known->count == moves->count && memcmp(known->cells, moves->cells, moves->count) == 0))
        return;
    study->is_ready = false;
    if (study->awaited) return;
    study->round = (Review){.rules = rules, .moves = *moves, .result = result};
    if (moves->count > 0) ask(study, &study->round);
}

void study_try(Study *study, int ply, int cell) {
    if (study->awaited) return;
    study->line_length = 0;
    study->attempt =
        (Review){.rules = study->round.rules, .moves = study->round.moves, .first = ply};
    study->attempt.moves.cells[ply] = (uint8_t)cell;
    study->attempt.moves.count = (uint8_t)(ply + 1);
    ask(study, &study->attempt);
}

void study_return(Study *study) {
    study->attempt.moves.count = 0;
    study->line_length = 0;
}

Moves study_side_line(const Study *study, int ply) {
    if (study->line_length == 0) return study->attempt.moves;
    Moves moves = study->round.moves;
    moves.count = (uint8_t)smaller(ply + study->line_length, MAX_CELLS);
    memcpy(moves.cells + ply, study->round.judged[ply].pv.cells, (size_t)(moves.count - ply));
    return moves;
}
