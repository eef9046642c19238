#compdef ttt-client

_arguments \
  "--invite[open a private game, and show how a friend joins it]" \
  "--join=[take the free seat in a game]:code: " \
  "--computer=-[play the computer]::level:(easy medium best 1 2 3 4 5 6 7 8)" \
  "--local[no server]" \
  "--resume=-[take back a seat that was cut off, or a held game]::code: " \
  "--key=[be the player with that key]:key: " \
  "--history[list your held games and past series]" \
  "--guest[play as nobody]" \
  "--rated[play for a rating]" \
  "--watch=[watch a game]:code: " \
  "--replay=[step through a game's finished rounds]:code: " \
  "--list[list the public games]" \
  "--name=[your name]:text: " \
  "--size=[an N by N board, from 3 to 9]:n:(3 4 5 6 7 8 9)" \
  "--k=[marks in a row to win]:k:(3 4 5 6 7 8 9)" \
  "--rules=[the game]:rules:(standard ultimate)" \
  "--clock=[S seconds each a round, plus I for every move]:s: " \
  "--first=[who starts]:who:(me them random)" \
  "--seed=[repeat the computer's moves]:n: " \
  "--trace=[write every line sent and received]:file:_files" \
  "--plain[line by line, instead of the full screen]" \
  "--host=[its name or address]:host:_hosts" \
  "--port=[its port]:n: " \
  "--tls[connect over TLS, and verify the certificate]" \
  "--no-tls[do not encrypt]" \
  "--same-server[give your saved keys to its changed certificate]" \
  "--tls-ca=[the same, trusting the certificate in FILE]:file:_files" \
  "--state=[report on a board, as in XBXBOOOBX]:marks: " \
  "--last=[the latest move, in Ultimate]:cell: " \
  "--margin=[indent the report's board by N]:n: " \
  "--solve=[who wins with best play, and by which move]:marks: " \
  "--seconds=[search for at most so long]:n: " \
  "--from=[begin each round with those moves]:moves: " \
  "--bot=[a program makes the moves]:file:_files" \
  "--move-ms=[its time for a move]:n: " \
  "--rounds=[ask for so many rounds, and then leave]:n: " \
  "--all[the value of every free cell]" \
  "--format=[one line for each board]:format:(report line json)" \
  "--enter=[play in a tournament]:code: " \
  "--standings=[print a tournament's table]:code: " \
  "--proof=[with --solve, write a proof for ttt-check-proof]:file:_files" \
  "--table-mb=[MiB for the positions that --solve remembers]:n: " \
  "--threads=[threads for a long proof of a draw]:n: " \
  "--help[show this help]" \
  "--version[show the version]" \
  "::server:_hosts"
