#compdef ttt-match

_arguments \
  "--size=[the board's size]:n: " \
  "--k=[marks in a row to win]:n: " \
  "--rules=[the game]:rules:(standard ultimate)" \
  "--rounds=[rounds for each pair]:n: " \
  "--against=[a player whom all others meet]:player:_files" \
  "--sprt=[two Elo differences to decide between]:elo: " \
  "--with=[a file for every submission]:path:_files" \
  "--no-sandbox[do not confine the submissions]" \
  "--opening=[random first moves]:n: " \
  "--seed=[repeat the openings and the computer]:n: " \
  "--move-ms=[the time for a move]:n: " \
  "--start-ms=[the extra time for a first answer]:n: " \
  "--think-ms=[the time that computer level 8 takes]:n: " \
  "--kind=[the kind of the programs in a folder]:kind:(line codingame gomocup)" \
  "--jobs=[rounds played at once]:n: " \
  "--format=[of the standings]:format:(table csv json)" \
  "--out=[a folder for the rounds and the logs]:path:_files" \
  "--db=[a database to keep the tournament in]:path:_files" \
  "--help[show this help]" \
  "--version[show the version]" \
  "*:player:_files"
