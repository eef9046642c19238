# It may use nothing else of the project, so that no mistake can be common to it and the engine.
ttt_program(ttt-check-proof check_proof.c)
