if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# Assertions stay on.
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O1 -g")
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # At -O1, this pass of gcc 12.2 changes the engine's moves, and unit.engine fails.
  string(APPEND CMAKE_C_FLAGS_RELWITHDEBINFO " -fno-ivopts")
endif()

add_compile_options("SHELL:-include \"${PROJECT_SOURCE_DIR}/common/os/features.h\"")
add_compile_definitions(TTT_VERSION="${PROJECT_VERSION}")

if(TTT_SANITIZE)
  add_compile_options(-fsanitize=${TTT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${TTT_SANITIZE})
endif()

include(CheckCCompilerFlag)
include(CheckLinkerFlag)
include(CheckPIESupported)

# Adds each flag that this compiler takes without a word.
function(ttt_add_flags_if_known)
  set(CMAKE_REQUIRED_FLAGS -Werror)
  foreach(flag ${ARGN})
    string(MAKE_C_IDENTIFIER "knows${flag}" is_known)
    check_c_compiler_flag(${flag} ${is_known})
    if(${is_known})
      add_compile_options(${flag})
    endif()
  endforeach()
endfunction()

check_pie_supported()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(NOT TTT_SANITIZE AND NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  add_compile_options(-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2)
  ttt_add_flags_if_known(-fstack-protector-strong -fstack-clash-protection -fcf-protection -fno-plt)
  add_compile_options(-Wformat -Werror=format-security)
  check_linker_flag(C "LINKER:-z,relro,-z,now,--as-needed" knows_relro)
  if(knows_relro)
    add_link_options(LINKER:-z,relro,-z,now,--as-needed)
  endif()
endif()

# The layers are small functions in separate files, which only the linker can inline.
include(CheckIPOSupported)
check_ipo_supported(RESULT can_optimise_at_link)
if(can_optimise_at_link AND NOT TTT_SANITIZE)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
  if(TTT_TESTS AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # With ordinary code in the objects too, each test need not compile the whole core again.
    add_compile_options(-ffat-lto-objects)
    set(link_without_lto -fno-lto)
  endif()
endif()

if(TTT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

# For the product. Tests are held to less.
function(ttt_strict target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wpedantic -Wshadow
                         -Wstrict-prototypes -Wmissing-prototypes $<$<BOOL:${TTT_WERROR}>:-Werror>)
endfunction()

# A library of the SOURCES in one FOLDER, which may include and link only what it USES.
#
# Headers are named by their path from the project's root, but the root is not on the include path.
# Instead each library has a folder of one-line headers that lead to those beside its sources (and to
# any further HEADERS), and gives that to its direct users alone. So a wrong dependency fails to
# compile.
function(ttt_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER" "SOURCES;HEADERS;USES")
  get_filename_component(folder "${arg_FOLDER}" ABSOLUTE)
  list(TRANSFORM arg_SOURCES PREPEND "${folder}/")
  list(TRANSFORM arg_SOURCES REPLACE "[^/]+$" "" OUTPUT_VARIABLE header_patterns)
  list(REMOVE_DUPLICATES header_patterns)
  list(TRANSFORM header_patterns APPEND "*.h")
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${folder}" ${header_patterns})
  set(include_root "${PROJECT_BINARY_DIR}/include/${name}")
  foreach(header ${headers} ${arg_HEADERS})
    file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${folder}/${header}")
    file(CONFIGURE OUTPUT "${include_root}/${path}" CONTENT "#include \"${folder}/${header}\"\n")
  endforeach()
  add_library(${name} STATIC ${arg_SOURCES})
  target_include_directories(${name} PUBLIC "${include_root}")
  target_link_libraries(${name} PRIVATE ${arg_USES})
  ttt_strict(${name})
endfunction()

function(ttt_program name main)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "USES")
  add_executable(${name} ${main})
  target_link_libraries(${name} PRIVATE ${arg_USES})
  ttt_strict(${name})
endfunction()

# An optional part is one file or set of files, and its absence is another.
function(ttt_choose variable option present absent)
  if(${option})
    set(${variable} ${present} PARENT_SCOPE)
  else()
    set(${variable} ${absent} PARENT_SCOPE)
  endif()
endfunction()
