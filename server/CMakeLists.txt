add_subdirectory(core)

ttt_library(ttt_workers FOLDER workers SOURCES job_line.c workers.c
  USES ttt_core ttt_engine ttt_os ${common} dep::event)
ttt_library(ttt_store FOLDER store
  SOURCES connections.c database.c file_watch.c load.c migrations.c sql.c store.c
          journal/format_1.c journal/journal_scan.c journal/journal_table.c
          tables/last_ids.c tables/pruning.c tables/queries.c tables/saving.c tables/schema.c tables/table.c
  USES ttt_core ttt_os ${common} dep::sqlite)

ttt_library(ttt_offline FOLDER offline SOURCES archive.c backup.c changes.c inspect.c lists.c salvage.c
  HEADERS ../embedded.h
  USES ttt_store ttt_core ttt_os ${common} dep::event dep::sqlite)
# Of all the server's headers, the client and the tools can see only embedded.h and what it includes.
ttt_library(ttt_embedded FOLDER . SOURCES embedded.c
  HEADERS core/rows/history.h core/rows/standings.h core/rows/tournament_rows.h
  USES ttt_offline ttt_store ttt_workers ttt_core ttt_os ${common} dep::event)

ttt_choose(tls_sources TTT_TLS tls.c tls_absent.c)
ttt_library(ttt_net FOLDER net
  SOURCES connection.c connection_limits.c listener.c stream.c tasks.c tcp.c
          ${tls_sources}
  USES ttt_core ttt_web ttt_os ${common} ${tls_libraries} dep::event)

if(TTT_WEB)
  set(page ${PROJECT_SOURCE_DIR}/client/web)
  file(GLOB_RECURSE page_names CONFIGURE_DEPENDS RELATIVE ${page}
       ${page}/*.html ${page}/*.css ${page}/*.js ${page}/*.svg)
  list(TRANSFORM page_names PREPEND ${page}/ OUTPUT_VARIABLE page_paths)
  list(JOIN page_names "," page_names)
  add_custom_command(OUTPUT page.c DEPENDS ${page_paths} ../cmake/EmbedPage.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${page} -DFILES=${page_names}
            -DOUTPUT=page.c -P ${PROJECT_SOURCE_DIR}/cmake/EmbedPage.cmake)
  ttt_library(ttt_http FOLDER http SOURCES http.c routes.c upgrade.c websocket.c
    USES ttt_net ttt_core ttt_web ttt_os ${common} dep::event_extra dep::event dep::wslay
         dep::qrencode)
  target_sources(ttt_http PRIVATE page.c)
else()
  ttt_library(ttt_http FOLDER http SOURCES http_absent.c USES ttt_net ttt_web ttt_core ${common} dep::event)
endif()

set(edge ttt_http ttt_net ttt_store ttt_workers ttt_core ttt_web ttt_os ${common} dep::event)
ttt_library(ttt_server FOLDER app SOURCES group_commit.c loop.c metrics.c options.c
  USES ${edge})
ttt_program(ttt-server app/main.c USES ttt_server ${edge})
