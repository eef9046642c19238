ttt-check-proof(6)

# NAME

ttt-check-proof - check a proof of who wins a tic-tac-toe position

# SYNOPSIS

*ttt-check-proof* _FILE_ [_MARKS_ [_K_]]

# DESCRIPTION

Checks a proof that *ttt-client --solve* _MARKS_ *--proof* _FILE_ wrote, and
prints what it proves. It shares no code with the engine, and searches nothing.

Given _MARKS_, as X, O and B, and _K_, it refuses a proof of anything else.

# EXIT STATUS

0 if the proof holds, 1 if it is refused, and 2 on wrong usage.

# SEE ALSO

*ttt-client*(6), and _docs/proofs.md_ in _share/doc/ttt_
