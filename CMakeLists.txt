cmake_minimum_required(VERSION 3.22)
project(ActionNet VERSION 1.0.0 LANGUAGES CXX
  DESCRIPTION "Deterministic 2D physics and netcode, and the kit that certifies a port of them")

option(ACTIONNET_ADAPTER "Build actionnet-adapter" ${PROJECT_IS_TOP_LEVEL})
option(ACTIONNET_COMMAND "Build the actionnet command (needs the adapter)" ${PROJECT_IS_TOP_LEVEL})
option(ACTIONNET_ENET "Build the ENet transport, even without the command" OFF)
option(ACTIONNET_SEALING "Build encryption (needs libsodium), even without the ENet transport" OFF)
set(ACTIONNET_SODIUM_SOURCE "" CACHE PATH "libsodium's source, to build it where it is not installed")
option(ACTIONNET_INSTALL "Offer what is built to cmake --install and CPack" ${PROJECT_IS_TOP_LEVEL})
option(ACTIONNET_TESTS "Build the tests (needs the command)" OFF)
option(ACTIONNET_FUZZ "Build the libFuzzer program (needs Clang and the command)" OFF)
option(ACTIONNET_BENCH "Build the benchmarks" OFF)
option(ACTIONNET_AVX2 "Build the AVX2 code path where the compiler can" ON)
set(ACTIONNET_GODOT "" CACHE FILEPATH "A Godot editor, to offer the target actionnet_godot (needs the adapter)")
option(ACTIONNET_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_CXX_EXTENSIONS OFF)
endif()

# The settings of every target in this project. They are private, so none reaches a user's code.
function(actionnet_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive- /constexpr:steps10000000)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
      -Wno-sign-conversion -Wno-missing-field-initializers $<$<BOOL:${ACTIONNET_WERROR}>:-Werror>)
  endif()
  # At -O3, GCC 12 warns wrongly inside its own std::string for "text" + string, and takes a
  # struct's padding for an uninitialised member.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC can rewrite an address in a loop as an offset from null. This analysis then takes the rest
    # of the function for dead, and its callers lose its stores.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-ipa-modref>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict $<$<CONFIG:Release>:-Wno-maybe-uninitialized>)
  endif()
endfunction()

# For code that has to cross-compile to targets without exceptions, such as WASI.
function(actionnet_portable_target target)
  actionnet_target(${target})
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-exceptions)
  endif()
endfunction()

# Most of the compiler's time goes into templates that every file instantiates again. So a unity
# build compiles a library as one file, or one for each UNITY_GROUP. Any other build precompiles the
# headers that are named after the target.
function(actionnet_compile_together target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  if(ARGN AND NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(${target} PRIVATE ${ARGN})
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # In kB. Below this GCC does not stop to collect its garbage.
    target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=700000)
  endif()
endfunction()

if(ACTIONNET_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  find_package(rapidcheck CONFIG REQUIRED)
  include(GoogleTest)

  function(actionnet_test target)
    add_executable(${target} ${ARGN})
    actionnet_target(${target})
    target_link_libraries(${target} PRIVATE GTest::gmock_main rapidcheck)
    # RapidCheck prints its seed; set RC_PARAMS and run the program directly to try others.
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST
      PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=300"
        ENVIRONMENT_MODIFICATION "ACTIONNET_KEYS=set:${PROJECT_BINARY_DIR}/keys" TIMEOUT 600 LABELS ${target})
  endfunction()
endif()

add_subdirectory(reference)
if(ACTIONNET_ADAPTER)
  add_subdirectory(conformance)
endif()
if(ACTIONNET_FUZZ OR ACTIONNET_TESTS)
  add_subdirectory(fuzz)
endif()
if(ACTIONNET_GODOT)
  add_subdirectory(godot_bridge)
endif()
if(ACTIONNET_BENCH)
  add_subdirectory(bench)
endif()
if(ACTIONNET_INSTALL)
  include(ci/packaging/install.cmake)
endif()
