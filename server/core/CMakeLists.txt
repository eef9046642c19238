# The layers, lowest first. Each may use those before it.
set(layers ${common})
macro(ttt_layer folder)
  ttt_library(ttt_${folder} FOLDER ${folder} SOURCES ${ARGN} USES ${layers} dep::crypto m)
  list(PREPEND layers ttt_${folder})
endmacro()

ttt_layer(txn batch.c codec.c journal.c timers.c transaction.c)
ttt_layer(base address.c config.c context.c errors.c jobs.c peers.c secrets.c shared_text.c
          tournament_rows.c)
ttt_layer(player glicko.c player.c sanctions.c)
ttt_layer(session input.c link.c output.c scheduler.c session.c)
ttt_layer(game chat.c computer.c game.c game_codec.c games.c holds.c offers.c registry.c rounds.c
          seats.c)
ttt_layer(tournament followers.c pairing.c schedule.c standings.c tournament.c)
ttt_layer(protocol call.c dispatch.c encode.c events.c help_text.c tournament_events.c)
ttt_layer(commands absence.c account.c commands.c connection.c entering.c entrants.c listings.c
          members.c moderation.c my_games.c new.c operating.c options.c organising.c play.c
          positions.c social.c solve.c standing.c targets.c tournament_lookup.c tournament_tables.c)

# Outside the core, only core.h and what it includes can be seen.
ttt_library(ttt_core FOLDER . SOURCES core.c USES ${layers}
  HEADERS base/address.h base/clock.h base/config.h base/counters.h base/errors.h base/history.h base/jobs.h
          base/tournament_rows.h session/link.h txn/batch.h txn/codec.h)
