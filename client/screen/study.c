#include "client/screen/study.h"

static void on_up(void *study, const Fingerprint *proved) {
    (void)study, (void)proved;
}

static void on_line(void *study, char *line) {
    review_receive(&((Study *)study)->review, line);
}

static void on_down(void *study, const char *cause) {
    (void)study, (void)cause; // only when memory has run out: the review then stays unfinished
}

bool study_start(Study *study, struct event_base *base, Problem *problem) {
    if (!study->link)
        study->link = link_local(base, (LinkEvents){study, on_up, on_line, on_down}, problem);
    return study->link != NULL;
}

void study_stop(Study *study) {
    if (study->link) study->link->close(study->link);
    study->link = NULL;
    study->review.is_waiting = study->review.is_stale = false;
}

void study_update(Study *study, const Board *board, const Moves *moves, int shown_ply) {
    if (!study->link) return;
    Buffer command = {0};
    review_set_round(&study->review, board->rules, moves);
    review_ask(&study->review, shown_ply, &command);
    if (command.length > 0) study->link->send(study->link, command.data, command.length);
    buffer_free(&command);
}
