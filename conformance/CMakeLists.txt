if(CMAKE_CROSSCOMPILING AND NOT nlohmann_json_DIR)
  # It is only headers, so the host's will do; but not the host's other headers beside them.
  find_path(ACTIONNET_JSON_DIR nlohmann/json.hpp PATHS /usr/include /usr/local/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/headers)
  file(CREATE_LINK ${ACTIONNET_JSON_DIR}/nlohmann ${CMAKE_CURRENT_BINARY_DIR}/headers/nlohmann SYMBOLIC)
  add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED GLOBAL)
  target_include_directories(nlohmann_json::nlohmann_json INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/headers)
else()
  find_package(nlohmann_json 3.10 REQUIRED)
endif()

file(GLOB_RECURSE adapter_sources CONFIGURE_DEPENDS adapter/*.cpp)
list(FILTER adapter_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(actionnet_adapter STATIC ${adapter_sources})
actionnet_target(actionnet_adapter)
actionnet_compile_together(actionnet_adapter)
set_target_properties(actionnet_adapter PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(actionnet_adapter PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(actionnet_adapter PUBLIC
  actionnet::reference $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_compile_definitions(actionnet_adapter PUBLIC ACTIONNET_VERSION="${PROJECT_VERSION}" PRIVATE
  ACTIONNET_PLATFORM="${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR}, ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

# What a game links: the library's code, and only the headers under include/.
function(actionnet_public_library name library)
  add_library(actionnet_public_${name} INTERFACE)
  add_library(actionnet::${name} ALIAS actionnet_public_${name})
  set_target_properties(actionnet_public_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(actionnet_public_${name} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(actionnet_public_${name} INTERFACE $<LINK_ONLY:${library}> actionnet::reference)
endfunction()
actionnet_public_library(adapter actionnet_adapter)

add_executable(actionnet-adapter adapter/main.cpp)
actionnet_target(actionnet-adapter)
target_link_libraries(actionnet-adapter PRIVATE actionnet::adapter)

add_executable(float-control EXCLUDE_FROM_ALL control/main.cpp)
actionnet_target(float-control)
target_link_libraries(float-control PRIVATE actionnet::reference)

if(NOT ACTIONNET_COMMAND)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

file(GLOB embedded CONFIGURE_DEPENDS spec/*.md runner/reports/*.html runner/reports/*.css
  matches/*.html matches/*.css
  replays/player/page/* cli/flags/shells/* mutants/signatures.json)
list(JOIN embedded "|" embedded_list)
add_custom_command(OUTPUT embedded_files.cpp DEPENDS ${embedded} embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=embedded_files.cpp "-DINPUTS=${embedded_list}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
set_source_files_properties(embedded_files.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)

# One library for each folder, each linked to the one before it.
set(previous actionnet_adapter)
foreach(part io runner replays generator matches fuzzer cli)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${part}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(actionnet_${part} STATIC ${sources})
  actionnet_target(actionnet_${part})
  actionnet_compile_together(actionnet_${part})
  if(NOT MSVC)
    # Their time goes into the reference, and this spares a third of the wait for a first build.
    target_compile_options(actionnet_${part} PRIVATE $<$<CONFIG:Release>:-Og>)
  endif()
  target_link_libraries(actionnet_${part} PUBLIC ${previous})
  set(previous actionnet_${part})
endforeach()
target_sources(actionnet_runner PRIVATE embedded_files.cpp)
target_include_directories(actionnet_runner SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(actionnet_io PUBLIC fmt::fmt actionnet::files Threads::Threads
  PRIVATE Iconv::Iconv)
target_link_libraries(actionnet_generator PRIVATE tomlplusplus::tomlplusplus)
target_link_libraries(actionnet_matches PUBLIC actionnet::enet)
target_link_libraries(actionnet_cli PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)

actionnet_public_library(command actionnet_cli)
# The installed package names its own folder instead.
target_compile_definitions(actionnet_public_command INTERFACE
  $<BUILD_INTERFACE:ACTIONNET_VECTORS="${PROJECT_SOURCE_DIR}/vectors/v1">)

add_executable(actionnet cli/main.cpp)
actionnet_target(actionnet)
target_link_libraries(actionnet PRIVATE actionnet::command)

if(ACTIONNET_TESTS)
  add_subdirectory(mutants)
  add_subdirectory(tests)
endif()
