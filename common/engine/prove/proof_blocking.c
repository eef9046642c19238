// The lemmas about the game in which the defender only blocks, straight from the log.
#include "common/engine/prove/proof.h"

static int64_t write_defence(ProofWriter *writer, const LoggedDefence *defence) {
    const Bits useful = bits_or(defence->given, defence->zone);
    const char *packed = defence->covers;
    Buffer line = {0};
    buffer_add_text(&line, defence->is_searched ? "block " : "potential ");
    proof_add_board(&line, &writer->engine->grid, defence->given,
                    (Bits){~useful.low, ~useful.high});
    if (defence->is_searched) buffer_printf(&line, " %d", defence->cover_count);
    for (int i = 0; i < defence->cover_count && !line.failed; i++) {
        Cover cover;
        Step step;
        packed = covers_unpack(packed, &cover);
        if (!defence->is_searched) {
            proof_add_pairs(&line, &cover.pairs);
        } else if (proof_cite_cover(writer, &cover, &step)) {
            buffer_add_text(&line, "\n ");
            proof_add_step(&line, &step);
        } else {
            line.failed = true;
        }
    }
    return proof_finish_lemma(writer, &line);
}

bool proof_cite_cover(ProofWriter *writer, const Cover *cover, Step *step) {
    LoggedDefence *rest = cover->rest;
    if (rest && !rest->lemma) rest->lemma = write_defence(writer, rest);
    *step = (Step){cover->reply, cover->pairs, rest ? rest->lemma : 0, cover->symmetry};
    return !rest || rest->lemma > 0;
}
