# Ports with one deliberate change each, for the tests of the reports. Each is the reference built
# from a patched copy of one file, so the reference itself has no switch for them.
set(reference ${PROJECT_SOURCE_DIR}/reference)
set(patched_sources src/physics/constraint.cpp src/physics/stages/narrow_phase.cpp
  src/world/world_manager.cpp src/net/client/connection_manager.cpp
  src/net/client/sequence_adjuster.cpp src/net/server/replicator.cpp)
list(TRANSFORM patched_sources PREPEND ${reference}/)
get_target_property(other_sources actionnet_reference SOURCES)
list(FILTER other_sources EXCLUDE REGEX "/src/physics/avx2/|/src/transport/")
list(REMOVE_ITEM other_sources ${patched_sources})

function(actionnet_mutant_target target)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
  target_compile_options(${target} PRIVATE -O0 -fno-sanitize=all)
  target_include_directories(${target} PRIVATE ${reference}/src)
  target_link_libraries(${target} PRIVATE actionnet_adapter)
endfunction()

# What no mutant patches is compiled once.
add_library(mutant-base OBJECT ../adapter/main.cpp ${other_sources})
actionnet_mutant_target(mutant-base)

function(actionnet_mutant name file right wrong)
  set(copy ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${reference}/${file})
  file(READ ${reference}/${file} text)
  string(REPLACE "${right}" "${wrong}" patched "${text}")
  if(patched STREQUAL text)
    message(FATAL_ERROR "The mutant ${name} no longer applies: ${file} does not contain: ${right}")
  endif()
  file(CONFIGURE OUTPUT ${copy}/${file} CONTENT "${patched}" @ONLY)

  set(sources ${patched_sources})
  if(file MATCHES "^include/")
    # Everything has the header's functions inlined, the adapter too.
    get_target_property(adapter_sources actionnet_adapter SOURCES)
    list(APPEND sources ../adapter/main.cpp ${other_sources} ${adapter_sources})
  elseif(${reference}/${file} IN_LIST sources)
    list(TRANSFORM sources REPLACE "^.*/${file}$" ${copy}/${file})
    list(APPEND sources $<TARGET_OBJECTS:mutant-base>)
  else()
    message(FATAL_ERROR "The mutant ${name} needs ${file} in patched_sources")
  endif()
  add_executable(mutant-${name} ${sources})
  actionnet_mutant_target(mutant-${name})
  get_filename_component(folder ${reference}/${file} DIRECTORY)
  target_include_directories(mutant-${name} BEFORE PRIVATE ${copy}/include ${folder})
  target_compile_definitions(mutant-${name} PRIVATE ACTIONNET_PLATFORM="mutant")
  set_property(GLOBAL APPEND PROPERTY ACTIONNET_MUTANTS mutant-${name})
endfunction()

# Python's // and a right shift both round down.
actionnet_mutant(floor-division include/actionnet/math/integer.hpp
  "div_trunc(int64_t a, int64_t b) { return a / b; }"
  "div_trunc(int64_t a, int64_t b) { return a / b - (a % b != 0 && (a < 0) != (b < 0)); }")

# An engine's own vector type is often made of floats.
actionnet_mutant(float-solver src/physics/constraint.cpp
  "shift_round(impulse * push.y, 28)"
  "shift_round(static_cast<int64_t>(static_cast<float>(impulse) * static_cast<float>(push.y)), 28)")

# A cache looks like something that a snapshot could do without.
actionnet_mutant(unsaved-cache src/world/world_manager.cpp
  "copy_state(snapshot, state_);"
  "copy_state(snapshot, state_); snapshot.world.contacts.clear();")

# Or it is written, and never read.
actionnet_mutant(unread-cache src/physics/stages/narrow_phase.cpp
  "contact.impulses[i] = point.impulse;"
  "contact.impulses[i] = 0;")

# A delta against the last snapshot that was sent works until one is lost.
actionnet_mutant(unacknowledged-baseline src/net/server/replicator.cpp
  "sent_.append() = state;"
  "sent_.append() = baseline_ = state;")

# No mistake: the released layers must not depend on the revision that new worlds get.
actionnet_mutant(newer-default include/actionnet/physics/world.hpp
  "newest_solver_revision = 2;\ninline constexpr uint8_t default_solver_revision = 2;"
  "newest_solver_revision = 3;\ninline constexpr uint8_t default_solver_revision = 3;")

# These two are no mistakes, but other policies: net must pass them.
actionnet_mutant(slower-handshake src/net/client/connection_manager.cpp
  "stage_ <= Stage::spawning ? 15 : 30"
  "50")
actionnet_mutant(longer-lead src/net/client/sequence_adjuster.cpp
  "slack_us = 15 *"
  "slack_us = 200 *")
