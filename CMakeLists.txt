cmake_minimum_required(VERSION 3.22)
project(cbf VERSION 1.0.0 DESCRIPTION "A kit for teaching counting Bloom filters" LANGUAGES CXX)

# A project that fetches this one gets the library alone.
option(CBF_TOOL "Build the cbf executable" ${PROJECT_IS_TOP_LEVEL})
set(CBF_SANITIZE "" CACHE STRING "A value for -fsanitize=, such as address,undefined")

# A static cbf starts faster, and runs on Gradescope's older glibc. Sanitizers cannot link one.
if(CBF_TOOL AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CBF_SANITIZE)
  set(CBF_STATIC ON)
  list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()

include(GNUInstallDirs)
add_subdirectory(src/cbf)
if(NOT CBF_TOOL)
  return()
endif()

option(BUILD_TESTING "Build the tests" ON)
option(CBF_BENCH "Build the benchmarks" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
# GCC 12 sees an overlap in its own std::string wherever a literal is added to the front of one.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
if(CBF_SANITIZE)
  add_compile_options(-fsanitize=${CBF_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${CBF_SANITIZE})
endif()

add_subdirectory(src)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
if(CBF_BENCH)
  add_subdirectory(tests/bench)
endif()
