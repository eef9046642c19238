ttt-match(6)

# NAME

ttt-match - play a round robin between tic-tac-toe programs

# SYNOPSIS

*ttt-match* [_OPTION_]... _PLAYER_...

# DESCRIPTION

A _PLAYER_ is a folder or a zip file of submissions, *computer:*_LEVEL_ from 1 to
8, or one program, named as [_NAME_*=*][_KIND_*:*]_COMMAND_. The command runs in a
shell with your own rights, once for each round. A match has 2 to 128 players,
and needs no server.

_docs/class.md_ says how submissions are found, built and confined, and
_docs/students.md_ what a program of each kind reads and prints.

A program loses a round if it cannot be run, ends, is too slow, or answers with
no legal move. One that fails three times on an empty board before the match
loses all of its rounds. Ctrl-C stops every program, and prints the results so
far.

# OPTIONS

*--size* _N_
	An _N_ by _N_ board, from 3 (the default) to 9.

*--k* _K_
	Marks in a row to win. The default is the size.

*--rules* *standard*|*ultimate*
	The game. Ultimate has its own board, and needs no size.

*--rounds* _R_
	The rounds that each pair plays, swapping marks: 2 by default, at most 100000.

*--against* _PLAYER_
	Each other player meets only this one. It may be repeated. The ranks then go
	by *percent*.

*--sprt* _ELO0_,_ELO1_
	With two players: stop once a sequential test accepts that the first is
	_ELO0_ or _ELO1_ stronger, with both error rates 0.05. The rounds are counted
	in pairs, and are then 100000 by default.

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
	The kind of the submissions' programs.

*--with* _FILE_
	Give every submission a copy of that file or folder. It may be repeated.

*--no-sandbox*
	Run the submissions' copies with your own rights, on a system that cannot
	confine them.

*--jobs* _N_
	How many rounds are played at once (default: one for each core). A player is
	in one round at a time.

*--format* *table*|*csv*|*json*
	Of the standings. JSON is an array with an object for each player. With two
	players it has *elo*, *elo_low* and *elo_high* (95%), or null where unbounded.

*--out* _DIR_
	Write _standings.csv_ there, _rounds.csv_ as the rounds end, and _NAME.log_ for
	each program. A round that both programs lost has the result *none*.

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

*ttt-client*(6), and the pages in _share/doc/ttt_
