// Writes out what the solver has found, as docs/proofs.md describes. A lemma is written after those
// that it cites, and only once.
#pragma once

#include "common/engine/prove/key_map.h"
#include "common/engine/prove/provers.h"

// The engine must have solved the question just now, with a log.
bool proof_write(Engine *engine, const Question *question, const Answer *answer, FILE *file);

// The rest is shared by proof.c, which writes the lemmas about the real game, and proof_blocking.c.
typedef struct {
    Engine *engine;
    FILE *file;
    int64_t lemma_count;
    KeyMap positions; // that have a lemma
} ProofWriter;

typedef struct {
    int reply; // or NO_CELL
    Pairs pairs;
    int64_t lemma; // or 0
    int symmetry;  // turns the lemma's board into the position
} Step;

void proof_add_board(Buffer *line, const Grid *grid, Bits x, Bits o);
void proof_add_pairs(Buffer *line, const Pairs *pairs);
void proof_add_step(Buffer *line, const Step *step);

// Writes the line and frees it. Returns its number, or 0 if it had run out of memory.
int64_t proof_finish_lemma(ProofWriter *writer, Buffer *line);

// Makes a step of the cover, after writing the lemmas that it rests on.
bool proof_cite_cover(ProofWriter *writer, const Cover *cover, Step *step);
