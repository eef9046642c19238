ttt-admin(6)

# NAME

ttt-admin - look after the database of a ttt-server

# SYNOPSIS

*ttt-admin* [_OPTION_]... _VERB_ [_FILE_]

# VERBS

*backup* _FILE_
	Copy the database to _FILE_, which only its owner can read. This is safe
	while the server runs. An earlier backup there is replaced, but only once
	the new one has been checked.

*restore* _FILE_
	Put a backup in the database's place, with the same owner. The server must
	be stopped. What was there before is moved aside, not deleted.

*check*
	Check every page of the file, and every live game against the rules. This
	is safe while the server runs.

*salvage* _FILE_
	Copy what can be read of a damaged database to the new _FILE_, and name
	what could not be saved. The database is left as it is.

# OPTIONS

*--db* _PATH_
	The server's database.

*--port* _N_
	The default database of the server on that port (default 7333).

*--help*
	Show this help.

*--version*
	Show the version.

# EXIT STATUS

0 on success, 1 on failure, and 2 on wrong usage.

# SEE ALSO

*ttt-server*(6), and _docs/running.md_ in _share/doc/ttt_
