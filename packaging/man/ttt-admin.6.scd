ttt-admin(6)

# NAME

ttt-admin - look after a ttt-server and its database

# SYNOPSIS

*ttt-admin* [_OPTION_]... _VERB_ [_WORD_]...

# VERBS

*backup* _FILE_
	Copy the database to _FILE_, which only its owner can read. This is safe
	while the server runs. An earlier backup there is replaced, but only once
	the new one has been checked. Any other file is refused.

*restore* _FILE_
	Put a backup in the database's place, with the same owner. The server must
	be stopped. What was there before is moved aside, not deleted. It names the
	revoked keys, forgotten players and lifted bans that come back.

*check*
	Check every page and every row of the file, and every live game against the
	rules. If the file has never been pruned or salvaged, also compare the
	players' totals with the rounds. This is safe while the server runs.

*salvage* _FILE_
	Copy what can be read of a damaged database to the new _FILE_, and name
	what could not be saved. The database is left as it is.

*export*
	Print every finished round. A damaged one is left out and named, and the exit
	status is then 1. This is safe while the server runs.

*members*, *players*, *tournaments*, *bans*
	List them as CSV, with their ids or codes. This is safe too.

*add* _NAME_...
	Make members, who cannot rename themselves, and print their keys as CSV.
	Someone who is a member already gets no new key, and keeps their name. If
	the output is a file, it is made private.

*rekey* _PLAYER_
	Print a new key for a player, and only then set it and log them out.

*forget* _PLAYER_
	Delete a player who holds no seat, and take their name out of the history.

*tournament* _N_ [_OPTION_=_VALUE_]...
	Open a tournament, with the options of the protocol's TOURNAMENT, and print
	its code.

*begin* _CODE_
	Start a tournament.

*games*
	List the games that are going on, as CSV.

*status*
	Print the server's version, ports and counts. The exit status is 1 if it is
	not running.

*standings* _CODE_
	Print a tournament's table as CSV.

*who*
	List the connections. A _TARGET_ below is a player's id, a connection's
	number or an address.

*kick*, *mute*, *unmute*, *ban*, *unban* _TARGET_
	Close their connections; stop or allow their chat; keep them out or let them in.

*rename* _TARGET_ _NAME_
	Give them a name that they cannot change.

*close* _CODE_
	End a game or a tournament.

*announce* _TEXT_
	Tell everyone who is connected.

*set* chat|solve on|off
	Allow or refuse that, until the server restarts.

The verbs from *add* on reach the server through a socket beside its database.
Only *begin*, *status*, *who*, *kick*, *announce* and *set* need it to be running.

# OPTIONS

*--db* _PATH_
	The server's database.

*--port* _N_
	The default database of the server on that port. With neither flag, it is
	that of port 7333, or if there is none, the system service's.

*--file* _ROSTER_
	For add: a spreadsheet's CSV file, or - for standard input.

*--name-column* _HEADINGS_
	The roster's columns of names, separated by commas, and joined in that
	order. Give their headings or, for a file with no header, their numbers
	from 1.

*--id-column* _HEADING_
	The roster's column of ids, likewise.

*--encoding* _NAME_
	The roster's encoding, as *iconv*(1) names it, such as windows-1252. Without
	it, a roster is UTF-8, or UTF-16 with a byte-order mark.

*--dry-run*
	For add: print the name and id of whoever would be added, and change
	nothing.

*--with-ids*
	For add and standings: add the roster's id as a last column. The standings
	then also have a row for each member who never entered.

*--excel*
	Start CSV output with a byte-order mark, without which Excel misreads
	accents.

*--format* _FORMAT_
	For export: csv (default), json with an object a line, or sgf.

*--tournament* _CODE_
	For export: only the rounds of that tournament.

*--help*
	Show this help.

*--version*
	Show the version.

# EXIT STATUS

0 on success, 1 on failure, and 2 on wrong usage.

# SEE ALSO

*ttt-server*(6), and _docs/running.md_ and _docs/class.md_ in _share/doc/ttt_
