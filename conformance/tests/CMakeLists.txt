add_executable(faulty-port faulty_port/main.cpp)
actionnet_target(faulty-port)
target_link_libraries(faulty-port PRIVATE actionnet_adapter)

file(GLOB tests CONFIGURE_DEPENDS *.cpp)
actionnet_test(conformance-tests ${tests})
target_link_libraries(conformance-tests PRIVATE actionnet_cli)
target_compile_definitions(conformance-tests PRIVATE
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BIN_DIR="$<TARGET_FILE_DIR:actionnet>")
get_property(mutants GLOBAL PROPERTY ACTIONNET_MUTANTS)
add_dependencies(conformance-tests actionnet actionnet-adapter faulty-port ${mutants})

# The documentation's example, as a user would build it.
file(READ ${PROJECT_SOURCE_DIR}/docs/library.md page)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/library.md)
string(REGEX MATCH "```cpp\n([^`]*)```" example "${page}")
file(CONFIGURE OUTPUT library_example.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)
add_executable(library-example ${CMAKE_CURRENT_BINARY_DIR}/library_example.cpp)
actionnet_target(library-example)
target_link_libraries(library-example PRIVATE actionnet::reference)
add_test(NAME Docs.TheLibraryExampleRuns COMMAND library-example)
