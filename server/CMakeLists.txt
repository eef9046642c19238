add_subdirectory(core)

ttt_library(ttt_engine FOLDER engine
  SOURCES annealing.c attack.c defence.c defence_log.c defence_node.c defence_reply.c engine.c
          evaluation.c grid.c key_map.c levels.c needs.c opening.c paired_defence.c position.c
          proof.c proof_blocking.c search.c shapes.c solver.c team.c transposition.c weights.c
  USES ${common})
ttt_library(ttt_workers FOLDER workers SOURCES job_line.c workers.c
  USES ttt_core ttt_engine ttt_os ${common} dep::event)
ttt_library(ttt_store FOLDER store
  SOURCES connections.c database.c file_watch.c format_1.c history_reader.c
          journal_scan.c journal_table.c last_ids.c load.c migrations.c pruning.c queries.c
          saving.c schema.c sql.c store.c table.c
  USES ttt_core ttt_os ${common} dep::sqlite)

ttt_choose(tls_sources TTT_TLS tls.c tls_absent.c)
ttt_library(ttt_net FOLDER net
  SOURCES connection.c connection_limits.c listener.c operator_socket.c stream.c tasks.c tcp.c
          ${tls_sources}
  USES ttt_core ttt_os ${common} ${tls_libraries} dep::event)

if(TTT_WEB)
  file(GLOB page_paths CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/*.svg)
  list(TRANSFORM page_paths REPLACE ".*/" "" OUTPUT_VARIABLE page_names)
  list(JOIN page_names "," page_names)
  add_custom_command(OUTPUT page.c DEPENDS ${page_paths} ../cmake/EmbedPage.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/web -DFILES=${page_names}
            -DOUTPUT=page.c -P ${PROJECT_SOURCE_DIR}/cmake/EmbedPage.cmake)
  ttt_library(ttt_http FOLDER http SOURCES http.c qr.c routes.c upgrade.c websocket.c
    USES ttt_net ttt_core ttt_os ${common} dep::event_extra dep::event dep::wslay dep::crypto
         dep::qrencode)
  target_sources(ttt_http PRIVATE page.c)
else()
  ttt_library(ttt_http FOLDER http SOURCES http_absent.c USES ttt_net ttt_core ${common} dep::event)
endif()

set(edge ttt_http ttt_net ttt_store ttt_workers ttt_core ttt_os ${common} dep::event)
ttt_library(ttt_server FOLDER app SOURCES banner.c group_commit.c loop.c metrics.c options.c upkeep.c
  USES ${edge})
ttt_program(ttt-server app/main.c USES ttt_server ${edge})

ttt_library(ttt_admin FOLDER admin
  SOURCES backup.c console.c export.c inspect.c lists.c members.c operate.c roster.c salvage.c
  USES ttt_store ttt_core ttt_files ttt_os ${common} dep::sqlite dep::jansson)
ttt_program(ttt-admin admin/main.c USES ttt_admin ttt_os ${common})
