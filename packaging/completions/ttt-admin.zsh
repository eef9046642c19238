#compdef ttt-admin

_arguments \
  "--db=[the server's database]:path:_files" \
  "--port=[the default database of the server on that port]:n: " \
  "--file=[for add, a CSV file]:roster:_files" \
  "--name-column=[the roster's columns of names]:headings: " \
  "--id-column=[the roster's column of ids]:heading: " \
  "--dry-run[for add, only print who would be added]" \
  "--with-ids[add the roster's ids]" \
  "--excel[mark CSV output as UTF-8]" \
  "--format=[for export]:format:(csv json sgf)" \
  "--tournament=[for export, only its rounds]:code: " \
  "--help[show this help]" \
  "--version[show the version]" \
  "1:verb:(backup restore check salvage export members players games tournaments bans status tournament begin add rekey forget standings who kick mute ban unban rename close announce set)" \
  "*::word:_files"
