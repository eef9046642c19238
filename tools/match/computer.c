#include "tools/match/computer.h"

#include <stdatomic.h>

#include "common/engine/engine.h"
#include "common/os/system.h"
#include "common/os/thread.h"

struct Computer {
    Engine *engine;
    int think_ms;
    int pipe[2]; // gets a byte when the move is chosen
    struct event *chosen;
    pthread_t thread;
    bool has_thread;
    bool has_move;
    atomic_bool is_cancelled;
    // These are the thread's while it runs.
    Question question;
    int64_t deadline_ns;
    int cell;
};

static bool is_spent(void *context, uint64_t nodes UNUSED) {
    const Computer *computer = context;
    return computer->is_cancelled || monotonic_ns() >= computer->deadline_ns;
}

static void *think(void *context) {
    Computer *computer = context;
    computer->cell =
        engine_play(computer->engine, &computer->question, (Budget){is_spent, computer}).best;
    if (write(computer->pipe[1], "", 1) != 1) abort(); // the pipe is empty, so this cannot fail
    return NULL;
}

static void on_chosen(evutil_socket_t fd, short what UNUSED, void *context) {
    Computer *computer = context;
    char byte = 0;
    computer->has_move = read(fd, &byte, 1) == 1;
    if (computer->has_thread) pthread_join(computer->thread, NULL);
    computer->has_thread = false;
}

Computer *computer_new(struct event_base *base, int think_ms) {
    Computer *computer = malloc(sizeof *computer);
    if (!computer) return NULL;
    *computer = (Computer){.engine = engine_new(ENGINE_SMALL_BYTES), .think_ms = think_ms};
    if (computer->engine && pipe(computer->pipe) == 0)
        computer->chosen =
            event_new(base, computer->pipe[0], EV_READ | EV_PERSIST, on_chosen, computer);
    if (computer->chosen && event_add(computer->chosen, NULL) == 0) return computer;
    engine_free(computer->engine);
    free(computer);
    return NULL;
}

void computer_stop(Computer *computer) {
    computer->is_cancelled = true;
    if (computer->has_thread) on_chosen(computer->pipe[0], EV_READ, computer);
    computer->is_cancelled = computer->has_move = false;
}

void computer_ask(Computer *computer, const Board *board, Level level, uint64_t seed) {
    computer->question = (Question){.board = *board};
    computer->question.level = level;
    computer->question.seed = seed;
    computer->deadline_ns = monotonic_ns() + (int64_t)computer->think_ms * 1000000;
    computer->has_thread = thread_start(&computer->thread, think, computer);
    if (!computer->has_thread) think(computer);
}

int computer_take_move(Computer *computer) {
    if (!computer->has_move) return NO_CELL;
    computer->has_move = false;
    return computer->cell;
}
