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

# Defines the function `list`, which returns one function of the C++ type `type` for each path that
# matches `glob`. Its name is `pattern`, with the path's last name in place of the *. So a new
# layer, or a new file of cases, is named nowhere else.
function(actionnet_list_functions target header type list glob pattern group)
  file(GLOB paths CONFIGURE_DEPENDS ${glob})
  set(functions "")
  foreach(path IN LISTS paths)
    get_filename_component(name ${path} NAME_WE)
    string(REPLACE * ${name} name ${pattern})
    list(APPEND functions ${name})
  endforeach()
  list(JOIN functions ", " functions)
  configure_file(function_list.cpp.in ${list}.cpp @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${list}.cpp)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${list}.cpp PROPERTIES UNITY_GROUP ${group})
endfunction()

file(GLOB_RECURSE adapter_sources CONFIGURE_DEPENDS adapter/*.cpp)
list(FILTER adapter_sources EXCLUDE REGEX "/main\\.cpp$|/adapter/sealing/")
add_library(actionnet_adapter STATIC ${adapter_sources})
actionnet_target(actionnet_adapter)
actionnet_compile_together(actionnet_adapter <nlohmann/json.hpp>)
if(NOT MSVC)
  target_compile_options(actionnet_adapter PRIVATE $<$<CONFIG:Release>:-O1>)
endif()
actionnet_list_functions(actionnet_adapter adapter/layer_list.hpp LayerMaker built_in_layers
  adapter/layers/* *_layer adapter)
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

# This layer needs libsodium, which a game's own adapter should not. So each program adds it itself.
if(TARGET actionnet::sealing)
  file(GLOB sealing_layer_sources CONFIGURE_DEPENDS adapter/sealing/*.cpp)
  add_library(actionnet_sealing_layer STATIC ${sealing_layer_sources})
  actionnet_target(actionnet_sealing_layer)
  set_target_properties(actionnet_sealing_layer PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(NOT MSVC)
    target_compile_options(actionnet_sealing_layer PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  target_link_libraries(actionnet_sealing_layer PUBLIC actionnet_adapter actionnet::sealing)
  target_link_libraries(actionnet-adapter PRIVATE actionnet_sealing_layer)
  target_compile_definitions(actionnet-adapter PRIVATE ACTIONNET_HAS_SEALING)
endif()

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
  replays/player/page/* cli/flags/shells/* mutants/signatures.json obligations/fault-signatures.txt)
list(JOIN embedded "|" embedded_list)
add_custom_command(OUTPUT embedded_files.cpp DEPENDS ${embedded} embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=embedded_files.cpp "-DINPUTS=${embedded_list}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
set_source_files_properties(embedded_files.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -Wno-overlength-strings)

# All of the command. A unity build compiles the folders of each group as one file.
add_library(actionnet_kit STATIC embedded_files.cpp)
actionnet_target(actionnet_kit)
actionnet_compile_together(actionnet_kit <nlohmann/json.hpp> <fmt/format.h> <filesystem>)
set_target_properties(actionnet_kit PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(group "runner;io;replays;matches;cli" "generator;fuzzer"
    "generator/cases/shapes;generator/cases/joints;generator/cases/character")
  list(GET group 0 name)
  get_filename_component(name ${name} NAME)
  list(TRANSFORM group APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${group})
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
  target_sources(actionnet_kit PRIVATE ${sources})
endforeach()
actionnet_list_functions(actionnet_kit generator/builtin_cases.hpp CaseMaker
  built_in_case_makers generator/cases/*/*_cases.cpp add_* generator)
actionnet_list_functions(actionnet_kit fuzzer/families/families.hpp FamilyMaker
  built_in_family_makers fuzzer/families/*_families.cpp * generator)
target_include_directories(actionnet_kit SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(actionnet_kit
  PUBLIC actionnet_sealing_layer actionnet::enet actionnet::files fmt::fmt Threads::Threads
  PRIVATE Iconv::Iconv tomlplusplus::tomlplusplus $<BUILD_INTERFACE:CLI11::CLI11>)

# The fuzzer and the runner spend their time on JSON. More optimisation mostly lengthens the build.
if(NOT MSVC)
  target_compile_options(actionnet_kit PRIVATE $<$<CONFIG:Release>:-O1>)
endif()

actionnet_public_library(command actionnet_kit)
# The installed package names its own folder instead.
target_compile_definitions(actionnet_public_command INTERFACE
  $<BUILD_INTERFACE:ACTIONNET_VECTORS="${PROJECT_SOURCE_DIR}/vectors/v1">)

add_executable(actionnet cli/main.cpp)
actionnet_target(actionnet)
target_link_libraries(actionnet PRIVATE actionnet::command)

if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(obligations)
endif()
if(ACTIONNET_TESTS)
  add_subdirectory(mutants)
  add_subdirectory(tests)
endif()
