find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
# Both versions of Box2D call their package and their library box2d, so the older is found by path.
find_library(BOX2D_2_LIBRARY box2d NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH REQUIRED)
find_package(box2d 3.2 CONFIG QUIET)

add_executable(actionnet-bench
  main.cpp chart.cpp collector.cpp interest.cpp quality.cpp scenes.cpp server.cpp table.cpp
  reference_engine.cpp chipmunk_engine.cpp box2d_2_engine.cpp
  ../conformance/generator/random/random_worlds.cpp)
actionnet_target(actionnet-bench)
target_include_directories(actionnet-bench PRIVATE ../conformance)
target_link_libraries(actionnet-bench PRIVATE
  actionnet::reference benchmark::benchmark fmt::fmt ${CHIPMUNK_LIBRARY} ${BOX2D_2_LIBRARY})
# The peers' headers do not all get on with one another.
set_target_properties(actionnet-bench PROPERTIES UNITY_BUILD OFF)

add_executable(actionnet-behaviour
  behaviour/main.cpp behaviour/measures.cpp behaviour/scenes.cpp reference_engine.cpp
  ../conformance/generator/random/random_worlds.cpp ../conformance/generator/random/random_shapes.cpp)
actionnet_target(actionnet-behaviour)
target_include_directories(actionnet-behaviour PRIVATE . ../conformance)
target_link_libraries(actionnet-behaviour PRIVATE actionnet::reference benchmark::benchmark fmt::fmt)

if(box2d_FOUND)
  add_library(actionnet_bench_box2d_3 STATIC box2d_3_engine.cpp)
  actionnet_target(actionnet_bench_box2d_3)
  target_link_libraries(actionnet_bench_box2d_3 PRIVATE actionnet::reference box2d::box2d)
  foreach(program actionnet-bench actionnet-behaviour)
    target_link_libraries(${program} PRIVATE actionnet_bench_box2d_3)
    target_compile_definitions(${program} PRIVATE ACTIONNET_HAS_BOX2D_3)
  endforeach()
endif()
