ttt_library(ttt_model
  SOURCES model/game_choice.c model/reply_handlers.c model/listings.c model/model.c model/narration.c
          model/notices.c model/requests.c model/game_state.c
  USES ttt_common)

ttt_choose(secure_sources TTT_TLS link/secure.c link/secure_absent.c)
ttt_library(ttt_link
  SOURCES link/address.c link/local.c link/remote.c ${secure_sources}
  USES ttt_store ttt_workers ${tls_libraries} dep::event)

ttt_library(ttt_app SOURCES app.c lines.c options.c report.c saved.c USES ttt_model ttt_link)

ttt_library(ttt_plain
  SOURCES plain/console.c plain/interview.c plain/plain.c plain/printing.c plain/turns.c
  USES ttt_app)

if(TTT_SCREEN)
  ttt_library(ttt_screen
    SOURCES screen/board_paint.c screen/paint.c screen/play.c screen/play_paint.c screen/prompt.c
            screen/screen.c screen/start.c screen/start_paint.c screen/terminal.c
    USES ttt_app ${curses_libraries})
else()
  ttt_library(ttt_screen SOURCES screen/absent.c USES ttt_app)
endif()

add_executable(ttt-client main.c)
target_link_libraries(ttt-client PRIVATE ttt_plain ttt_screen)
ttt_strict(ttt-client)
