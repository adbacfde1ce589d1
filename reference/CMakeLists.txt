file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(actionnet_reference STATIC ${sources})
add_library(actionnet::reference ALIAS actionnet_reference)
actionnet_portable_target(actionnet_reference)
target_include_directories(actionnet_reference PUBLIC include)
set_target_properties(actionnet_reference PROPERTIES POSITION_INDEPENDENT_CODE ON)

if(ACTIONNET_TESTS)
  file(GLOB_RECURSE tests CONFIGURE_DEPENDS tests/*.cpp)
  actionnet_test(reference-tests ${tests}
    ../conformance/generator/random_frames.cpp ../conformance/generator/random_worlds.cpp)
  target_include_directories(reference-tests PRIVATE tests ../conformance)
  target_link_libraries(reference-tests PRIVATE actionnet::reference)
endif()
