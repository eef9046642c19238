ttt_library(ttt_model FOLDER model
  SOURCES event_handlers.c game_choice.c game_state.c listings.c model.c narration.c notices.c
          people.c reply_handlers.c requests.c review.c tables.c tournaments.c
  USES ${common})

ttt_choose(secure_sources TTT_TLS secure.c secure_absent.c)
ttt_library(ttt_link FOLDER link SOURCES address.c local.c lookup.c remote.c web_link.c ${secure_sources}
  USES ttt_store ttt_workers ttt_core ttt_os ${common} ${tls_libraries} dep::event)

ttt_library(ttt_boards FOLDER boards
  SOURCES csv_boards.c formats.c found.c grid.c json_boards.c reader.c
  USES ttt_files ${common} dep::jansson)

set(below_app ttt_boards ttt_files ttt_model ttt_link ttt_os ${common} dep::event)
ttt_library(ttt_app FOLDER . SOURCES app.c directions.c options.c report.c saved.c saved_keys.c
  USES ${below_app} ttt_engine)

ttt_library(ttt_plain FOLDER plain SOURCES console.c interview.c plain.c printing.c turns.c
  USES ttt_app ${below_app})

ttt_library(ttt_brain FOLDER brain SOURCES brain.c gomocup.c USES ttt_app ${below_app})

if(TTT_SCREEN)
  ttt_library(ttt_screen FOLDER screen
    SOURCES board_paint.c feed.c game_page.c game_paint.c games_page.c invitation_paint.c keys.c
            listing.c paint.c profile_page.c prompt.c rankings_page.c replay_page.c screen.c
            standings_page.c start_page.c start_paint.c study.c table_paint.c terminal.c text_field.c
    USES ttt_app ${below_app} ${curses_libraries} dep::qrencode dep::utf8proc)
else()
  ttt_library(ttt_screen FOLDER screen SOURCES absent.c USES ttt_app ${below_app})
endif()

ttt_program(ttt-client main.c USES ttt_brain ttt_plain ttt_screen ttt_app ${below_app})
