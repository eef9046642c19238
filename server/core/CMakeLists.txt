# The layers, lowest first. Each may use those before it.
set(layers ${common})
macro(ttt_layer folder)
  ttt_library(ttt_${folder} FOLDER ${folder} SOURCES ${ARGN} USES ${layers} dep::crypto m)
  list(PREPEND layers ttt_${folder})
endmacro()

ttt_layer(txn batch.c codec.c journal.c timers.c transaction.c)
ttt_layer(rows standings.c tournament_rows.c)
ttt_layer(limits address.c peers.c)
ttt_layer(context context.c jobs.c secrets.c shared_text.c)
ttt_layer(player glicko.c player.c sanctions.c)
ttt_layer(session input.c link.c listeners.c output.c scheduler.c session.c)
list(APPEND layers ttt_engine)
ttt_layer(game chat.c computer.c game.c game_codec.c games.c holds.c registry.c rounds.c seats.c)
ttt_layer(tournament followers.c pairing.c schedule.c tournament.c)
ttt_layer(protocol call.c dispatch.c encode.c events.c help_text.c tournament_events.c)
ttt_layer(commands commands.c connection.c history_job.c options.c subscribe.c
          game/absence.c game/challenges.c game/listings.c game/new.c game/play.c game/positions.c game/seating.c
          game/review.c game/social.c game/solve.c
          account/account.c account/my_games.c account/people.c account/ratings.c account/rekey.c
          tournament/lookup.c tournament/organising.c tournament/tables.c tournament/taking_part.c
          operator/members.c operator/moderation.c operator/server.c operator/targets.c)

# Outside the core, only core.h and what it includes can be seen.
ttt_library(ttt_core FOLDER . SOURCES core.c USES ${layers}
  HEADERS context/errors.h context/jobs.h limits/address.h limits/clock.h
          limits/config.h rows/history.h rows/standings.h rows/tournament_rows.h session/link.h
          txn/batch.h txn/codec.h)
