cmake_minimum_required(VERSION 3.22)
project(Sumo LANGUAGES CXX)

if(NOT TARGET actionnet::reference)
  set(ACTIONNET_DIR ../.. CACHE STRING "A checkout of the kit")
  set(ACTIONNET_ADAPTER ON CACHE BOOL "")
  set(ACTIONNET_COMMAND ON CACHE BOOL "")
  add_subdirectory(${ACTIONNET_DIR} actionnet EXCLUDE_FROM_ALL)
endif()

add_executable(sumo-play play.cpp)
target_link_libraries(sumo-play PRIVATE actionnet::reference)

add_executable(sumo-adapter adapter.cpp)
target_link_libraries(sumo-adapter PRIVATE actionnet::adapter)

if(ACTIONNET_COMMAND)
  add_executable(sumo-kit command.cpp)
  target_link_libraries(sumo-kit PRIVATE actionnet::command)
endif()
