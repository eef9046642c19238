#compdef ttt-admin

_arguments \
  "--db=[the server's database]:path:_files" \
  "--port=[the default database of the server on that port]:n: " \
  "--help[show this help]" \
  "--version[show the version]" \
  "1:verb:(backup restore check salvage)" \
  "2::file:_files"
