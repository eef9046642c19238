ttt_library(ttt_admin FOLDER admin
  SOURCES console.c export.c lists.c headings.c layout.c members.c newcomers.c operate.c
          roster.c sheet.c standings.c
  USES ttt_embedded ttt_files ttt_os ${common} dep::event dep::jansson dep::utf8proc)
ttt_program(ttt-admin admin/main.c USES ttt_admin ttt_embedded ttt_files ttt_os ${common})

ttt_library(ttt_handed_in FOLDER match/handed_in
  SOURCES languages.c platforms.c recipe.c submissions.c tree.c zip.c
  USES ttt_os ${common} dep::archive)
ttt_choose(confinement_sources is_linux "calls.c;confinement.c;files.c;usage.c" confinement_absent.c)
ttt_library(ttt_sandbox FOLDER match/sandbox SOURCES sandbox.c ${confinement_sources}
  USES ttt_handed_in ttt_programs ${common} dep::event $<$<BOOL:${is_linux}>:dep::seccomp>)
set(below_match ttt_sandbox ttt_handed_in ttt_embedded ttt_programs ttt_engine ttt_files ttt_os ${common}
    dep::event)
ttt_library(ttt_match FOLDER match
  SOURCES computer.c lineup.c logs.c options.c play.c record.c report.c seat.c strength.c trial.c
  USES ${below_match} dep::jansson dep::utf8proc m)
ttt_program(ttt-match match/main.c USES ttt_match ${below_match})

# The checker uses nothing else of the project, so that it cannot share a mistake with the engine.
ttt_program(ttt-check-proof check_proof/check_proof.c)

if(TTT_TESTS)
  add_executable(ttt-engine-train train/train.c)
  target_link_libraries(ttt-engine-train PRIVATE ttt_engine ${common} m)
  target_compile_options(ttt-engine-train PRIVATE -O3 -ffast-math)
  add_executable(ttt-ultimate-train train/train_ultimate.c)
  target_link_libraries(ttt-ultimate-train PRIVATE ttt_engine ttt_os ${common} m)
  target_compile_options(ttt-ultimate-train PRIVATE -O3 -ffast-math)
endif()
