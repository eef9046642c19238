ttt_library(ttt_util FOLDER util
  SOURCES buffer.c fair_queue.c hash_table.c ip.c problem.c scan.c text.c
  USES dep::utf8proc)
ttt_library(ttt_rules FOLDER rules
  SOURCES board.c board_string.c drawing.c phrases.c position_status.c reasons.c review.c rules.c search.c series.c
          settings.c ultimate.c words.c
  USES ttt_util)
ttt_library(ttt_wire FOLDER wire SOURCES fields.c framer.c keys.c message.c names.c
  USES ttt_rules ttt_util)
set(common ttt_wire ttt_rules ttt_util)
set(common ${common} PARENT_SCOPE)

ttt_library(ttt_os FOLDER os SOURCES files.c flags.c log.c system.c thread.c USES ${common} Threads::Threads)
# For the client and ttt-admin. The server reads no such files.
ttt_library(ttt_files FOLDER files SOURCES csv_row.c lines.c USES ${common} dep::csv Iconv::Iconv)
ttt_library(ttt_programs FOLDER programs SOURCES child.c dialect.c program.c spec.c
  USES ttt_files ttt_os ${common} dep::event)
ttt_library(ttt_web FOLDER web SOURCES accept_key.c certificate.c USES ttt_util dep::crypto)

ttt_library(ttt_engine FOLDER engine
  SOURCES chances.c engine.c judge.c transposition.c
          play/evaluation.c play/levels.c play/opening.c play/position.c play/search.c play/shapes.c
          play/weights.c
          prove/attack.c prove/grid.c prove/proof.c prove/solver.c
          prove/defence/annealing.c prove/defence/defence.c prove/defence/defence_log.c
          prove/defence/defence_node.c prove/defence/defence_reply.c prove/defence/needs.c
          prove/defence/paired_defence.c
          ultimate/network.c ultimate/player.c ultimate/position.c ultimate/search.c ultimate/weights.c
  USES ${common} m)
