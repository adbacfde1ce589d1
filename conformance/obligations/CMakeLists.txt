# The program behind ci/obligations. It is the kit on a copy of the reference that has probes.
add_library(obligation_tool OBJECT EXCLUDE_FROM_ALL)
file(GLOB sources CONFIGURE_DEPENDS tool/*.cpp probe/*.cpp)
target_sources(obligation_tool PRIVATE ${sources})
actionnet_target(obligation_tool)
actionnet_compile_together(obligation_tool)
target_link_libraries(obligation_tool PUBLIC actionnet_kit tomlplusplus::tomlplusplus CLI11::CLI11)
target_compile_options(obligation_tool PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties(probe/probe.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-O2;-fwrapv")

# `derive` has written the copy by now, if it is wanted.
set(probed ${PROJECT_BINARY_DIR}/probed/reference)
if(NOT EXISTS ${probed})
  return()
endif()
file(GLOB_RECURSE probed_sources CONFIGURE_DEPENDS ${probed}/src/*.cpp)
list(FILTER probed_sources EXCLUDE REGEX "/src/physics/avx2/|/src/transport/(files|enet|keys)/")
set(physics_sources ${probed_sources})
list(FILTER physics_sources INCLUDE REGEX "/src/(math|physics)/")
set(room_sources ${probed_sources})
list(FILTER room_sources INCLUDE REGEX "/src/(net|rooms|sealing)/")
# The adapter has the functions of the reference's headers compiled into it.
get_target_property(adapter_sources actionnet_adapter SOURCES)
get_target_property(sealing_layer_sources actionnet_sealing_layer SOURCES)
list(APPEND adapter_sources ${sealing_layer_sources})
set_source_files_properties(${probed_sources} PROPERTIES UNITY_GROUP world)
set_source_files_properties(${physics_sources} PROPERTIES UNITY_GROUP physics)
set_source_files_properties(${room_sources} PROPERTIES UNITY_GROUP netcode)
set_source_files_properties(${adapter_sources} PROPERTIES UNITY_GROUP adapter)

add_executable(actionnet-obligations EXCLUDE_FROM_ALL ${probed_sources} ${adapter_sources})
set_target_properties(actionnet-obligations PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_MODE GROUP EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(actionnet-obligations BEFORE PRIVATE ${probed}/include ${probed}/src)
target_compile_definitions(actionnet-obligations PRIVATE ACTIONNET_PLATFORM="probed")
# An index past the end of a list is a crash, as it is in most languages. A fault may overflow.
target_compile_options(actionnet-obligations PRIVATE -O1 -w -fwrapv -DNDEBUG -D_GLIBCXX_ASSERTIONS
  -include ${CMAKE_CURRENT_SOURCE_DIR}/probe/probe.hpp)
target_link_libraries(actionnet-obligations PRIVATE obligation_tool PkgConfig::ACTIONNET_SODIUM)
