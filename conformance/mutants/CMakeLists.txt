# Ports with one deliberate mistake each, for the tests of the reports. Each is the reference built
# from a patched copy of one file, so the reference itself has no switch for them.
function(actionnet_mutant name file right wrong)
  set(reference ${PROJECT_SOURCE_DIR}/reference)
  set(copy ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${reference}/${file})
  file(READ ${reference}/${file} text)
  string(REPLACE "${right}" "${wrong}" patched "${text}")
  if(patched STREQUAL text)
    message(FATAL_ERROR "The mutant ${name} no longer applies: ${file} does not contain: ${right}")
  endif()
  file(CONFIGURE OUTPUT ${copy}/${file} CONTENT "${patched}" @ONLY)

  get_target_property(sources actionnet_reference SOURCES)
  list(FILTER sources EXCLUDE REGEX "/src/physics/avx2/")
  list(TRANSFORM sources REPLACE "^.*/${file}$" ${copy}/${file})
  if(file MATCHES "^include/")
    # The adapter has the header's functions inlined too.
    get_target_property(adapter_sources actionnet_adapter SOURCES)
    list(APPEND sources ${adapter_sources})
  endif()
  add_executable(mutant-${name} ../adapter/main.cpp ${sources})
  set_target_properties(mutant-${name} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(mutant-${name} BEFORE PRIVATE ${copy}/include)
  target_compile_definitions(mutant-${name} PRIVATE ACTIONNET_PLATFORM="mutant")
  target_compile_options(mutant-${name} PRIVATE -O0 -fno-sanitize=all)
  target_link_libraries(mutant-${name} PRIVATE actionnet_adapter)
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
actionnet_mutant(unread-cache src/physics/stages/contacts.cpp
  "contact.impulses[i] = point.impulse;"
  "contact.impulses[i] = 0;")
