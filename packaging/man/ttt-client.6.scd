ttt-client(6)

# NAME

ttt-client - play tic-tac-toe

# SYNOPSIS

*ttt-client* [_HOST_[*:*_PORT_] | _LINK_] [_OPTION_]...

# DESCRIPTION

Plays through a *ttt-server*(6), or with no server at one keyboard or against
the computer. On a terminal it takes the full screen, where *?* lists the keys.
Otherwise it asks line by line, where *help* lists the commands, such as *draw*
and *undo*, and piped moves wait for their turn.

During a round on the full screen, no letter resigns or quits by itself: it asks,
*y* or *n* chooses, and Enter confirms. Between rounds, keys act at once. If you
move the cursor with *h*, *j*, *k* or *l*, press Enter twice to play, because those
letters may also begin a word. Text that is typed or pasted at the board is set
aside, and *c* offers it as chat. Text lines take a shell's editing keys. The
screen stays after a game ends, until you leave it.

A move is _row_*,*_column_, both counted from 0. Quitting, Ctrl-C and the end of
input leave the game. A closed terminal or a lost link keeps the seat: the
client reconnects by itself for five minutes, and a new client offers to take
the seat back.

The client registers a player the first time that a name sits down at a server.
A second terminal asks for a name if a running client has the saved one.
To rename a player and keep their games, use the profile. On the full screen, an
untimed, unrated game with a friend or the computer is held for a week: quitting
asks whether to finish it later, and Ctrl-C keeps it. On boards above 3×3, a
round that nobody can win is agreed drawn. The window needs 40×16.

In place of a host, give an invitation's link to join its game. The client then
plays over the page's WebSocket, and uses no other port, so it works through a
proxy or a tunnel. An https link's certificate is verified, and *--tls-ca*
applies. With *--port* or *--tls*, only the link's host and code are used.
A key that is typed for a login link is not saved.

The connection is encrypted with the server's own certificate, which the client
remembers. A saved key goes only to the server that issued it: see
_docs/friends.md_ in _share/doc/ttt_. In the profile, *c* changes your key.

A board string has one mark a cell, row by row: *X*, *O*, or *B* for a blank.
Grids, JSON and CSV are read too: see _docs/study.md_ in _share/doc/ttt_.

# OPTIONS

## What to do (default: play whoever asks for the same game)

*--invite*
	Open a private game, and show how a friend joins it.

*--challenge* _PLAYER_
	Open a game for one player: an id, or the name of somebody you have played.

*--join* _CODE_
	Take the free seat in a game, or your own if you have one there.

*--computer*[=_LEVEL_]
	Play the computer, at a level from 1 to 8, or easy (1), medium (4) or
	best (8, the default).

*--local*
	No server: two at one keyboard, or with --computer.

*--resume*[=_CODE_]
	Go back to the game of a client that was cut off, to your tournament, or
	to the held game with that code.

*--watch* _CODE_
	Watch a game. On the full screen, n and p go to the next and the previous
	one of its tournament, or of the public games.

*--replay* [_CODE_]
	Step through a game's finished rounds, up to the last 20,000. Without a
	code, your latest series.

*--list*
	List the public games, with their scores.

*--history*
	List your held games and past series, up to 1,000.

*--enter* _CODE_
	Play in a tournament, or come back to it. Each round starts by itself.

*--standings* _CODE_
	Print a tournament's table, with the code of each running game.

## The game

*--name* _TEXT_
	Your name. Each name is a player of its own.

*--key* _KEY_
	Be the player with that key, as the profile shows it. With *-*, the client
	asks for the key, and saves it in place of any other of that name.

*--guest*
	Play as nobody, with no history.

*--rated*
	Play for a rating.

*--size* _N_
	An N by N board, from 3 to 9.

*--k* _K_
	Marks in a row to win (default: the size).

*--rules* *standard*|*ultimate*
	With *ultimate*, play on nine small boards, in place of a size. It also
	applies to *--state* and *--solve*.

*--clock* _S_[+_I_]
	S seconds each a round, plus I for every move.

*--first* _WHO_
	Who starts: me, them or random (default).

*--from* _MOVES_
	Begin each round with those moves, as in "1,1 0,0". Not in a quick match
	or a rated game.

*--seed* _N_
	With *--computer*: the toss, and the moves of levels 1 to 7, depend only on
	_N_ and on the moves so far.

*--trace* _FILE_
	Write every line that is sent to the server or received from it to _FILE_,
	with keys and tokens masked.

*--plain*
	Line by line, instead of the full screen.

## A program as the player

*--bot* _PROGRAM_
	A program makes the moves. It is named as in *ttt-match*(6). It resigns a
	round in which it ends, plays illegally, or is silent for twice its time
	and two seconds; its first answer may take 30 seconds more.

*--move-ms* _N_
	Its time for a move (default 5000).

*--rounds* _N_
	Ask for _N_ rounds, and then leave. By default it plays the computer
	once, and a person as often as they ask.

*--stay*
	Open the same game again whenever the opponent leaves.

## The server

*--host* _HOST_
	Its name or address (default localhost).

*--port* _N_
	Its port (default 7333).

*--tls*
	For a server's *--tls-port*: verify its certificate and its name.

*--tls-ca* _FILE_
	The same, trusting the certificate in FILE.

*--no-tls*
	Do not encrypt, for a server that cannot. Without this, a key that you
	give is never sent to another machine in the clear.

*--same-server*
	The address has another certificate than before, and you know that it is
	the same server: give it the keys and seats of that address.

## Board strings (no server needed)

*--state* _MARKS_
	Report on a board, as in XBXBOOOBX; - reads standard input.

*--last* _R_*,*_C_
	With *--rules ultimate*: the latest move on that board. Without it, any
	open small board may be played.

*--encoding* _NAME_
	The encoding of standard input, as *iconv*(1) names it. Without it, the input
	is UTF-8, or UTF-16 with a byte-order mark.

*--margin* _N_
	Indent the report's board by N (default 12).

*--solve* _MARKS_
	Who wins with best play, and by which move; - reads standard input.

*--review* _MOVES_
	Judge each move of a round, as in "1,1 0,1 0,0". It needs *--size* or *--rules*.

*--all*
	With --solve, the value of every free cell.

*--proof* _FILE_
	With *--solve*, write the strategy behind the value to _FILE_, which
	*ttt-check-proof* _FILE_ checks without the engine.

*--seconds* _N_
	Search each board for at most _N_ seconds (default 2, or 3600 with *--proof*).

*--table-mb* _N_
	With *--solve*, the size in MiB of the table of positions, from 1 to
	1048576. The default is 512. A smaller table makes a long search slower.
	*--proof* takes more besides, up to half of the machine's memory.

*--threads* _N_
	With *--solve*, the threads that a long proof of a draw uses, from 1 to
	256. The default is one for each core.

*--format* _FORMAT_
	report (default); or for scripts, line or json: one line for each board,
	errors included.

## Other

*--help*
	Show this help.

*--version*
	Show the version.

# ENVIRONMENT

*TTT\_KEY*
	As *--key*, but out of sight of other users of the machine.

*NO\_COLOR*
	If set, no colour is used.

*LANG*, *LC\_ALL*, *LC\_CTYPE*
	Outside a UTF-8 locale the full screen is drawn in ASCII.

# FILES

_$XDG\_STATE\_HOME/ttt/_
	Saved seats, a key for each server and name, the certificate of each
	address, and the name and terms last
	chosen on the start page. The folder is _~/.local/state_
	if the variable is not set.

# EXIT STATUS

0 on success, 1 on failure, and 2 on wrong usage.

# SEE ALSO

*ttt-server*(6)
