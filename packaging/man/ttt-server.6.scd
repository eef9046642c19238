ttt-server(6)

# NAME

ttt-server - serve games of tic-tac-toe

# SYNOPSIS

*ttt-server* [_OPTION_]...

# DESCRIPTION

Holds games on boards from 3x3 to 9x9, and judges every rule. Players connect
with *ttt-client*(6), with a browser, or with netcat, in which *HELP* lists the
commands. Every change is stored before anyone hears of it, so games outlast a
crash of the server, or a power cut.

The game port and the web port also take TLS, with a certificate that the server
makes for itself and keeps in its database. It prints the fingerprint.

Once ready it prints *listening on* _ADDRESS_*:*_PORT_ on standard output. The
log goes to standard error.

# OPTIONS

## Listening

*--port* _N_
	The port (default 7333; 0 picks a free one).

*--public*
	Let other machines in (default: only this one).

*--bind* _ADDRESS_
	Listen on that address alone.

*--tls-port* _N_
	Also listen for TLS on that port, with *--tls-cert* and *--tls-key*.

*--tls-cert* _FILE_
	The certificate chain, in PEM; SIGHUP reloads it.

*--tls-key* _FILE_
	Its private key, in PEM.

*--web-port* _N_
	Also serve the web page on that port.

*--https-port* _N_
	Also serve the web page over TLS on that port, with *--tls-cert* and
	*--tls-key*. *ttt-client* can play through its https link too.

*--web-url* _URL_
	Where outsiders reach the page, for invitation links.

*--trust-proxy* _CIDR_,...
	Take a web visitor's address and host from the X-Forwarded-For and
	X-Forwarded-Host headers of these proxies.

## Storage

*--db* _PATH_
	The database, or none (default: in the state folder).

*--sync* _MODE_
	full survives a power cut (default); normal, only a crash of the server.

*--keep-days* _N_
	Forget finished rounds after N days (default: never).

## Limits

*--grace* _SECONDS_
	Hold a dropped player's seat for that time (default 120).

*--idle* _SECONDS_
	Close idle connections outside a game (default 1800).

*--max-connections* _N_
	In all (default: what the descriptor limit allows).

*--max-per-address* _N_
	From one address (default 256).

*--max-held* _N_
	Games held for absent players (default 200000).

*--exempt* _CIDR_,...
	Addresses that are free of the limits on one address, or none (default:
	loopback, except on the web ports).

*--threads* _N_
	For searches (default: one fewer than the cores).

*--no-chat*
	Refuse SAY.

*--no-solve*
	Refuse SOLVE and ANALYSE.

*--members-only*
	Only the players that *ttt-admin add* has made may take a seat, open or
	enter a tournament, or chat. Anyone may still watch.

*--no-forget*
	A member cannot delete their own player, and so cannot take their name out
	of the results. *ttt-admin forget* still can.

## Logging

*--log-level* _LEVEL_
	error, warn, info (default) or debug.

## Other

*--help*
	Show this help.

*--version*
	Show the version.

# SIGNALS

*SIGTERM*, *SIGINT*
	Tell every client, and exit. Seats are held for the next start.

*SIGHUP*
	Reload the TLS certificate and key.

# FILES

_$XDG\_STATE\_HOME/ttt/server-PORT.db_
	The games, unless *--db* says otherwise or the port is 0. The folder is
	_~/.local/state_ if the variable is not set.

_/etc/default/ttt-server_
	*TTT\_FLAGS* here holds the flags of the systemd service.

# EXIT STATUS

0 on success, 1 on failure, and 2 on wrong usage.

# SEE ALSO

*ttt-client*(6), *ttt-admin*(6), and _protocol.md_ and _docs/running.md_ in _share/doc/ttt_
