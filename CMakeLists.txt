cmake_minimum_required(VERSION 3.18)
project(ttt VERSION 1.3.0 DESCRIPTION "Networked tic-tac-toe" LANGUAGES C)

option(TTT_TLS "TLS, in the server and the client" ON)
option(TTT_SCREEN "The client's full-screen view" ON)
option(TTT_WEB "The web page and its WebSocket" ON)
option(TTT_TESTS "The tests and benchmarks, which need cmocka" OFF)
option(TTT_FUZZ "With TTT_TESTS and clang, the libFuzzer targets" OFF)
option(TTT_WERROR "Treat warnings as errors" OFF)
set(TTT_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

# Each folder is a library that names what it may use.
add_subdirectory(common)
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(tools)
add_subdirectory(packaging)

if(TTT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
