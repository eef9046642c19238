ttt-match(6)

# NAME

ttt-match - play a round robin between tic-tac-toe programs

# SYNOPSIS

*ttt-match* [_OPTION_]... _PLAYER_...

# DESCRIPTION

A _PLAYER_ is a folder of programs, *computer:*_LEVEL_ from 1 to 8, or one
program, named as [_NAME_*=*][_KIND_*:*]_COMMAND_. The command runs in a shell,
once for each round. A match has 2 to 128 players, and needs no server.

In a folder, each entry is a player, apart from hidden files, \_\_MACOSX,
\_\_pycache\_\_ and the match's own output. It may be an
executable file, a _.py_ file, or a subfolder with an executable _run_. Any other
entry loses its rounds as *no_start*.

A program of the kind *line* reads one line on its turn: the board string, its
mark, k, and every legal cell. It prints one of those cells, and flushes. The
kinds *codingame* and *gomocup* speak those protocols.

A program loses a round if it cannot be run, ends, is too slow, or answers with
no legal move. One that fails three times on an empty board before the match
loses all of its rounds. Ctrl-C stops every program, and prints the results so
far.

The programs run with your own rights. This is no sandbox.

# OPTIONS

*--size* _N_
	An _N_ by _N_ board, from 3 (the default) to 9.

*--k* _K_
	Marks in a row to win. The default is the size.

*--rules* *standard*|*ultimate*
	The game. Ultimate has its own board, and needs no size.

*--rounds* _R_
	The rounds that each pair plays, swapping marks: 2 by default, at most 100.

*--opening* _M_
	Start each two rounds from _M_ random moves, the same for every pair.

*--seed* _N_
	Repeat the openings, and the moves of the computer's levels 1 to 7. The seed
	that was used is printed on standard error.

*--move-ms* _N_
	A program's time for a move (default 1000).

*--start-ms* _N_
	Its extra time for a round's first answer (default 5000).

*--think-ms* _N_
	The time that *computer:8* takes for a move (default 600).

*--kind* *line*|*codingame*|*gomocup*
	The kind of the programs in a folder.

*--jobs* _N_
	How many rounds are played at once (default: one for each core). A player is
	in one round at a time.

*--format* *table*|*csv*|*json*
	Of the standings. JSON is an array with an object for each player.

*--out* _DIR_
	Write _rounds.csv_ there, and _NAME.log_ for each program, with up to 1 MiB of
	its standard error and each round that it lost by a fault. A round that both
	programs lost has the result *none*.

*--db* _FILE_
	Keep the tournament in that database, for *ttt-server* to show. Nothing may
	be going on in it.

*--help*
	Show this help.

*--version*
	Show the version.

# ENVIRONMENT

*TTT_PYTHON*
	The interpreter for _.py_ files (default *python3*).

# EXIT STATUS

0 if the match ran to its end, whatever the programs did; 1 on failure; 2 on
wrong usage; and 130 if it was stopped early.

# SEE ALSO

*ttt-client*(6), and _docs/class.md_ and _docs/students.md_ in _share/doc/ttt_
