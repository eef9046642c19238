ttt_library(ttt_core
  SOURCES core/protocol/events.c core/txn/transaction.c core/game/computer.c core/core.c core/deadlines.c core/protocol/encode.c core/protocol/dispatch.c
          core/base/errors.c core/game/game.c core/protocol/help_text.c core/session/input.c core/base/jobs.c core/game/registry.c
          core/name.c core/session/output.c core/game/records.c core/game/restore.c core/game/rounds.c core/game/seats.c
          core/base/secrets.c core/session/session.c core/txn/timers.c core/world.c
          core/protocol/call.c core/commands/commands.c core/commands/connection.c
          core/commands/listings.c core/commands/new.c core/commands/play.c
          core/commands/positions.c core/commands/entering.c core/commands/social.c
          core/commands/solve.c
  USES ttt_common dep::crypto)

ttt_library(ttt_engine
  SOURCES engine/attack.c engine/defence.c engine/engine.c engine/grid.c engine/transposition.c
          engine/needs.c engine/pairing.c engine/solver.c
  USES ttt_common)
ttt_library(ttt_workers SOURCES workers/workers.c USES ttt_core ttt_engine ttt_os dep::event)

# Apart, so that the client's games without a server need no SQLite.
ttt_library(ttt_store SOURCES store/memory.c store/store.c USES ttt_core)
ttt_library(ttt_sqlite
  SOURCES store/checkpointer.c store/database.c store/codec.c store/sqlite.c
  USES ttt_store ttt_os dep::sqlite)

ttt_choose(tls_sources TTT_TLS net/tls.c net/tls_absent.c)
ttt_library(ttt_net
  SOURCES net/connection.c net/connection_limits.c app/group_commit.c net/listener.c app/log.c app/loop.c net/stream.c
          net/tcp.c ${tls_sources}
  USES ttt_core ttt_os ttt_store ttt_workers ${tls_libraries} dep::event)

if(TTT_WEB)
  file(GLOB page_paths CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/*.svg)
  list(TRANSFORM page_paths REPLACE ".*/" "" OUTPUT_VARIABLE page_names)
  list(JOIN page_names "," page_names)
  add_custom_command(OUTPUT page.c DEPENDS ${page_paths} ../cmake/EmbedPage.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/web -DFILES=${page_names}
            -DOUTPUT=page.c -P ${PROJECT_SOURCE_DIR}/cmake/EmbedPage.cmake)
  ttt_library(ttt_http SOURCES http/http.c app/metrics.c http/routes.c http/websocket.c page.c
              USES ttt_net dep::event_extra dep::event dep::wslay)
else()
  ttt_library(ttt_http SOURCES http/http_absent.c USES ttt_net)
endif()

add_executable(ttt-server app/banner.c app/main.c app/options.c)
target_link_libraries(ttt-server PRIVATE ttt_http ttt_net ttt_sqlite)
ttt_strict(ttt-server)
