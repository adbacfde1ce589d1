add_executable(faulty-port faulty_port/main.cpp)
actionnet_target(faulty-port)
target_link_libraries(faulty-port PRIVATE actionnet_adapter)

add_executable(faulty-server faulty_server/main.cpp)
actionnet_target(faulty-server)
target_link_libraries(faulty-server PRIVATE actionnet::enet)

# A program of its own, since it adds a layer to the kit.
file(GLOB toy_tests CONFIGURE_DEPENDS toy/*.cpp)
actionnet_test(toy-tests ${toy_tests})
target_include_directories(toy-tests PRIVATE ${PROJECT_SOURCE_DIR}/reference/src)
target_link_libraries(toy-tests PRIVATE actionnet_kit)
target_compile_definitions(toy-tests PRIVATE
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BIN_DIR="$<TARGET_FILE_DIR:actionnet>")

file(GLOB tests CONFIGURE_DEPENDS */*_test.cpp)
list(REMOVE_ITEM tests ${toy_tests})
actionnet_test(conformance-tests ${tests})
target_include_directories(conformance-tests PRIVATE ${PROJECT_SOURCE_DIR}/docs/sumo)
target_link_libraries(conformance-tests PRIVATE actionnet_kit)
target_compile_definitions(conformance-tests PRIVATE
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BIN_DIR="$<TARGET_FILE_DIR:actionnet>")
get_property(mutants GLOBAL PROPERTY ACTIONNET_MUTANTS)
add_dependencies(conformance-tests actionnet actionnet-adapter faulty-port faulty-server ${mutants}
  sumo-play sumo-adapter sumo-kit)

find_package(Python3 3.11 REQUIRED)
add_test(NAME Mutants.TheToolsOwnTests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/conformance/mutants
  COMMAND Python3::Interpreter -B -m unittest)
foreach(name Ask Manual Outputs Promises Reproductions Schemas Sealing Servers Verdicts)
  string(TOLOWER test_${name} module)
  add_test(NAME ${name}.All WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND ${CMAKE_COMMAND} -E env BIN_DIR=$<TARGET_FILE_DIR:actionnet>
            ${Python3_EXECUTABLE} -B -m unittest --verbose ${module})
endforeach()
# The longest, so it should not start last.
set_tests_properties(Manual.All Servers.All PROPERTIES COST 100)
set_tests_properties(Schemas.All PROPERTIES SKIP_REGULAR_EXPRESSION "Ajv is not installed")

# As its author would build it: with none of this project's flags.
add_executable(release-1-program promises/release-1/program.cpp)
set_target_properties(release-1-program PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(release-1-program PRIVATE actionnet::enet actionnet::files)

# The documentation's examples, as a user would build them.
add_subdirectory(${PROJECT_SOURCE_DIR}/docs/sumo sumo)
foreach(name library prediction netcode rooms encryption)
  file(READ ${PROJECT_SOURCE_DIR}/docs/${name}.md page)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/${name}.md)
  string(REGEX MATCH "```cpp\n([^`]*)```" example "${page}")
  file(CONFIGURE OUTPUT ${name}_example.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)
  add_executable(${name}-example ${CMAKE_CURRENT_BINARY_DIR}/${name}_example.cpp)
  actionnet_target(${name}-example)
  target_link_libraries(${name}-example PRIVATE actionnet::reference)
  add_test(NAME Docs.TheExampleRuns/${name} COMMAND ${name}-example)
endforeach()
target_link_libraries(encryption-example PRIVATE actionnet::sealing)
