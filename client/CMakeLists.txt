ttt_library(ttt_model FOLDER model
  SOURCES event_handlers.c game_choice.c game_state.c listings.c model.c narration.c notices.c
          people.c reply_handlers.c requests.c tables.c tournaments.c
  USES ${common})

ttt_choose(secure_sources TTT_TLS secure.c secure_absent.c)
ttt_choose(websocket_sources TTT_WEB websocket.c websocket_absent.c)
ttt_library(ttt_link FOLDER link
  SOURCES address.c local.c lookup.c remote.c ${secure_sources} ${websocket_sources}
  USES ttt_embedded ttt_web ttt_os ${common} ${tls_libraries} $<$<BOOL:${TTT_WEB}>:dep::wslay> dep::crypto
       dep::event_extra dep::event)

ttt_library(ttt_boards FOLDER boards
  SOURCES csv_boards.c formats.c found.c grid.c json_boards.c reader.c
  USES ttt_files ${common} dep::jansson)

set(below_app ttt_boards ttt_programs ttt_files ttt_model ttt_link ttt_web ttt_os ${common} dep::event)
ttt_library(ttt_app FOLDER app
  SOURCES app.c directions.c identity.c options.c records.c report.c saved.c trace.c
  USES ${below_app} ttt_engine)

ttt_library(ttt_plain FOLDER plain SOURCES console.c interview.c plain.c printing.c turns.c
  USES ttt_app ${below_app})

ttt_library(ttt_bot FOLDER bots SOURCES bot.c USES ttt_app ${below_app})

if(TTT_SCREEN)
  ttt_library(ttt_screen FOLDER screen
    SOURCES screen.c study.c
            pages/game_page.c pages/game_paint.c pages/games_page.c pages/invitation_paint.c
            pages/listing.c pages/profile_page.c pages/rankings_page.c pages/replay_page.c pages/review_paint.c
            pages/standings_page.c pages/start_page.c pages/start_paint.c pages/table_paint.c
            widgets/board_paint.c widgets/feed.c widgets/keys.c widgets/paint.c widgets/prompt.c
            widgets/terminal.c widgets/text_field.c widgets/ultimate_paint.c
    USES ttt_app ${below_app} ${curses_libraries} dep::qrencode dep::utf8proc)
else()
  ttt_library(ttt_screen FOLDER screen SOURCES absent.c USES ttt_app ${below_app})
endif()

ttt_program(ttt-client main.c USES ttt_bot ttt_plain ttt_screen ttt_app ${below_app})
