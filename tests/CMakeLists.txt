add_compile_definitions(SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
add_compile_options(-Wall -Wextra)
# Tests may look inside anything.
include_directories("${PROJECT_SOURCE_DIR}")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
# It would assume that malloc is malloc, and optimise support/faults.c away.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)

add_library(test_rig STATIC support/faults.c support/rig.c)
target_link_libraries(test_rig PUBLIC ttt_store ttt_core ttt_engine)
target_link_options(test_rig PUBLIC LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

add_library(test_support STATIC support/naive.c support/peer.c support/process.c support/query.c
                                support/testing.c)
target_link_libraries(test_support PUBLIC ttt_os ${common} dep::cmocka dep::sqlite dep::ssl dep::crypto)

function(ttt_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE test_support ${arg_USES})
  add_dependencies(${name} ttt-server ttt-client ttt-admin)
endfunction()

# unit/board.c becomes the test unit.board.
function(ttt_test folder name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;USES")
  ttt_test_program(${folder}_${name} SOURCES ${folder}/${name}.c ${arg_SOURCES} USES ${arg_USES})
  add_test(NAME ${folder}.${name} COMMAND ${folder}_${name})
endfunction()

ttt_test(unit rules)
ttt_test(unit text USES ttt_link)
ttt_test(unit core SOURCES support/scene.c USES test_rig)
ttt_test(unit fairness SOURCES support/scene.c USES test_rig ttt_net)
ttt_test(unit players SOURCES support/scene.c USES test_rig)
ttt_test(unit link USES ttt_link)
target_link_options(unit_link PRIVATE LINKER:--wrap=getaddrinfo)
ttt_test(unit checkpointer USES ttt_store dep::sqlite)
target_link_options(unit_checkpointer PRIVATE LINKER:--wrap=sqlite3_wal_checkpoint_v2)
ttt_test(unit defence USES ttt_engine)
ttt_test(unit engine USES ttt_engine)
ttt_test(unit transaction USES ttt_txn)
ttt_test(unit workers USES ttt_workers)
ttt_test(unit migration USES test_rig)
ttt_test(unit model USES ttt_model)
ttt_test(sim simulation SOURCES sim/accounts.c sim/bot.c sim/ledger.c USES test_rig)

ttt_test(e2e client)
ttt_test(e2e damage)
ttt_test(e2e manual USES ttt_core)
ttt_test(e2e reconnect)
ttt_test(e2e search)
ttt_test(e2e server)
ttt_test(e2e storage USES ttt_store dep::sqlite)

ttt_test_program(transcript_runner
  SOURCES transcripts/memory_stage.c transcripts/real_stage.c transcripts/runner.c USES test_rig)
foreach(stage memory tcp)
  add_test(NAME transcripts.${stage} COMMAND transcript_runner ${stage})
endforeach()

if(TTT_TLS)
  add_test(NAME transcripts.tls COMMAND transcript_runner tls)
  ttt_test(e2e tls)
endif()

if(TTT_WEB)
  add_test(NAME transcripts.websocket COMMAND transcript_runner websocket)
  ttt_test(e2e web)
  add_test(NAME browser COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/web/run" "${PROJECT_BINARY_DIR}")
  set_tests_properties(browser PROPERTIES SKIP_RETURN_CODE 77)
endif()

if(TTT_SCREEN)
  ttt_test(unit keys USES ttt_screen)
  ttt_test(e2e screen)
endif()

# Far above what any test needs, even under a sanitizer: it only ends one that hangs.
get_directory_property(all_tests TESTS)
set_tests_properties(${all_tests} PROPERTIES TIMEOUT 300)

if(TTT_FUZZ)
  add_custom_target(fuzzers)
  function(ttt_fuzzer name library)
    add_executable(fuzz_${name} fuzz/${name}.c)
    target_link_libraries(fuzz_${name} PRIVATE ${library})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
  endfunction()
  ttt_fuzzer(board_string "${common}")
  ttt_fuzzer(command_stream test_rig)
  ttt_fuzzer(server_lines ttt_model)
  ttt_fuzzer(stored_entry test_rig)
  ttt_fuzzer(web_entry ttt_server)
endif()

add_subdirectory(bench)
add_dependencies(e2e_manual ttt-bench ttt-baseline)
