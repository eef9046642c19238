ttt_library(ttt_util FOLDER util
  SOURCES buffer.c fair_queue.c hash_table.c ip.c problem.c scan.c text.c
  USES dep::utf8proc)
ttt_library(ttt_rules FOLDER rules
  SOURCES board.c board_string.c drawing.c names.c opening.c phrases.c position_status.c search.c series.c
          settings.c words.c
  USES ttt_util)
ttt_library(ttt_wire FOLDER wire SOURCES fields.c framer.c message.c USES ttt_rules ttt_util)
# For the client and ttt-admin. The server reads no such files.
ttt_library(ttt_files FOLDER files SOURCES csv_row.c lines.c USES ttt_wire ttt_rules ttt_util dep::csv)

set(common ttt_wire ttt_rules ttt_util PARENT_SCOPE)
