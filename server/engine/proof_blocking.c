// The lemmas about the game in which the defender only blocks. The log has each defence's zone and
// exchanges; the pairs and the positions that they lead to are worked out again as defence.c did.
#include "server/engine/pairing.h"
#include "server/engine/proof.h"

typedef struct {
    const Needs *needs;
    const Survey *survey;
    LoggedDefence *logged;
} Defence;

// The attacker is given every useful cell outside the zone, and the defender the useless ones.
static void add_board(Buffer *line, const Grid *grid, const Defence *defence) {
    const Bits zone = defence->logged->zone;
    const Bits useful = bits_or(defence->needs->held, defence->survey->cells);
    proof_add_board(line, grid, bits_without(useful, zone), (Bits){~useful.low, ~useful.high});
}

static int64_t write_potential(ProofWriter *writer, const Defence *defence) {
    Buffer line = {0};
    Pairs pairs = {0};
    Bits unused;
    pairing_danger(defence->needs, defence->survey, (Bits){0}, &unused, &pairs);
    buffer_add_text(&line, "potential ");
    add_board(&line, &writer->engine->grid, defence);
    proof_add_pairs(&line, &pairs);
    return proof_finish_lemma(writer, &line);
}

static bool find_step(ProofWriter *writer, const Needs *needs, Exchange exchange, Step *step,
                      Bits *used) {
    Needs after;
    Survey survey;
    Bits zone = {0};
    *step = (Step){.reply = exchange.reply};
    needs_give(needs, exchange.move, &after);
    *used = needs_simplify(&after, &survey, &step->pairs);
    if (step->reply == NO_CELL) return true;
    needs_block(&after, step->reply, &after);
    if (!proof_cite_defence(writer, &after, step, &zone)) return false;
    *used = bits_or(bits_or(*used, zone), bits_of(step->reply));
    return true;
}

static void add_image(Buffer *steps, const Grid *grid, Step step, int symmetry) {
    if (step.reply != NO_CELL) step.reply = grid->images[step.reply][symmetry];
    for (int i = 0; i < step.pairs.count; i++)
        step.pairs.cells[i] = grid_image(grid, step.pairs.cells[i], symmetry);
    step.symmetry = symmetry;
    buffer_add_text(steps, "\n ");
    proof_add_step(steps, &step);
}

static int64_t write_block(ProofWriter *writer, const Defence *defence) {
    const Grid *grid = &writer->engine->grid;
    const unsigned symmetries = 1 | needs_symmetries(defence->needs, grid);
    const Bits zone = defence->logged->zone;
    Bits unanswered = zone;
    Buffer steps = {0};
    int count = 0;
    for (size_t i = 0; i < defence->logged->exchange_count && !steps.failed; i++) {
        const Exchange exchange = defence_log_exchange(writer->engine->log, defence->logged, i);
        Step step;
        Bits used;
        steps.failed = !find_step(writer, defence->needs, exchange, &step, &used);
        for (int symmetry = 0; symmetry < SYMMETRIES && !steps.failed; symmetry++) {
            if (!(symmetries >> symmetry & 1)) continue;
            const Bits image = grid_image(grid, used, symmetry);
            if (!bits_within(image, zone) || bits_within(unanswered, image)) continue;
            unanswered = bits_and(unanswered, image);
            add_image(&steps, grid, step, symmetry);
            count++;
        }
    }
    Buffer line = {0};
    buffer_add_text(&line, "block ");
    add_board(&line, grid, defence);
    buffer_printf(&line, " %d%s", count, buffer_text(&steps));
    line.failed |= steps.failed;
    buffer_free(&steps);
    return proof_finish_lemma(writer, &line);
}

bool proof_cite_defence(ProofWriter *writer, Needs *needs, Step *step, Bits *zone) {
    Survey survey;
    const Bits paired = needs_simplify(needs, &survey, &step->pairs);
    const Key key = needs_key(needs, &writer->engine->grid, 0);
    const Defence defence = {needs, &survey, defence_log_find(writer->engine->log, key)};
    if (!defence.logged) return false;
    if (!defence.logged->lemma)
        defence.logged->lemma = defence.logged->exchange_count ? write_block(writer, &defence)
                                                               : write_potential(writer, &defence);
    step->lemma = defence.logged->lemma;
    *zone = bits_or(paired, defence.logged->zone);
    return step->lemma > 0;
}
