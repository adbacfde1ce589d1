file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB avx2_sources CONFIGURE_DEPENDS src/physics/avx2/*.cpp)
file(GLOB file_sources CONFIGURE_DEPENDS src/transport/files/*.cpp)
file(GLOB enet_sources CONFIGURE_DEPENDS src/transport/enet/*.cpp)
file(GLOB sealing_sources CONFIGURE_DEPENDS src/sealing/*.cpp src/transport/sealed/*.cpp)
file(GLOB key_sources CONFIGURE_DEPENDS src/transport/keys/*.cpp)
list(REMOVE_ITEM sources
  ${avx2_sources} ${file_sources} ${enet_sources} ${sealing_sources} ${key_sources})
add_library(actionnet_reference STATIC ${sources})
add_library(actionnet::reference ALIAS actionnet_reference)
actionnet_portable_target(actionnet_reference)
target_include_directories(actionnet_reference PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
set_target_properties(actionnet_reference PROPERTIES POSITION_INDEPENDENT_CODE ON)

# A unity build has three files: the plain physics, its AVX2 code path, and all the rest.
actionnet_compile_together(actionnet_reference)
set_target_properties(actionnet_reference PROPERTIES UNITY_BUILD_MODE GROUP)
set(physics_sources ${sources})
list(FILTER physics_sources INCLUDE REGEX "/src/(math|physics)/")
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP netcode)
set_source_files_properties(${physics_sources} PROPERTIES UNITY_GROUP physics)
set_source_files_properties(${avx2_sources} PROPERTIES UNITY_GROUP avx2)

# The AVX2 code path is for GCC and Clang on x86-64. GCC for Windows does not align its stack for it.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles([[
#if !defined(__x86_64__) || !defined(__GNUC__) || (defined(_WIN32) && !defined(__clang__))
#error
#endif
int main() { return __builtin_cpu_supports("avx2"); }
]] ACTIONNET_CAN_BUILD_AVX2)
if(ACTIONNET_AVX2 AND ACTIONNET_CAN_BUILD_AVX2)
  target_sources(actionnet_reference PRIVATE ${avx2_sources})
  target_compile_definitions(actionnet_reference PRIVATE ACTIONNET_HAS_AVX2)
  target_compile_options(actionnet_reference PRIVATE -fno-fast-math)
endif()

# All that touches files. It is built only for what links it.
add_library(actionnet_files STATIC EXCLUDE_FROM_ALL ${file_sources})
add_library(actionnet::files ALIAS actionnet_files)
actionnet_target(actionnet_files)
target_link_libraries(actionnet_files PUBLIC actionnet::reference)
set_target_properties(actionnet_files PROPERTIES POSITION_INDEPENDENT_CODE ON)

if(WIN32)
  target_compile_definitions(actionnet_files PRIVATE NOMINMAX)
endif()

include(libsodium.cmake)
if(TARGET ${ACTIONNET_SODIUM})
  # Encryption, with no socket, clock or file.
  add_library(actionnet_sealing STATIC ${sealing_sources})
  add_library(actionnet::sealing ALIAS actionnet_sealing)
  actionnet_portable_target(actionnet_sealing)
  actionnet_compile_together(actionnet_sealing)
  # GCC 12 warns falsely where a map compares two vectors of bytes.
  target_compile_options(actionnet_sealing PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overread>)
  target_link_libraries(actionnet_sealing PUBLIC actionnet::reference PRIVATE ${ACTIONNET_SODIUM})

  # The files that keys are kept in.
  add_library(actionnet_keys STATIC EXCLUDE_FROM_ALL ${key_sources})
  add_library(actionnet::keys ALIAS actionnet_keys)
  actionnet_target(actionnet_keys)
  target_link_libraries(actionnet_keys PUBLIC actionnet::sealing actionnet::files)
  set_target_properties(actionnet_sealing actionnet_keys PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()

# All that touches sockets or clocks.
if(ACTIONNET_ENET OR ACTIONNET_COMMAND)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(ACTIONNET_SOCKETS REQUIRED IMPORTED_TARGET GLOBAL libenet)
  add_library(actionnet_enet STATIC ${enet_sources})
  add_library(actionnet::enet ALIAS actionnet_enet)
  actionnet_target(actionnet_enet)
  target_link_libraries(actionnet_enet PUBLIC actionnet::keys PRIVATE PkgConfig::ACTIONNET_SOCKETS)
  if(WIN32)
    target_compile_definitions(actionnet_enet PRIVATE NOMINMAX)
    target_link_libraries(actionnet_enet PRIVATE ws2_32 winmm)
  elseif(APPLE)
    target_compile_definitions(actionnet_enet PRIVATE __APPLE_USE_RFC_3542)
  endif()
  set_target_properties(actionnet_enet PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()

if(ACTIONNET_TESTS)
  file(GLOB_RECURSE tests CONFIGURE_DEPENDS tests/*.cpp)
  if(NOT (ACTIONNET_AVX2 AND ACTIONNET_CAN_BUILD_AVX2))
    list(FILTER tests EXCLUDE REGEX "/tests/physics/avx2/")
  endif()
  list(FILTER tests EXCLUDE REGEX "/tests/soak/")
  set(scenes ../conformance/generator/scenes/parlour_scenes.cpp
    ../conformance/generator/random/random_frames.cpp ../conformance/generator/random/random_worlds.cpp
    ../conformance/generator/random/random_shapes.cpp)
  actionnet_test(reference-tests ${tests} ${scenes})
  target_include_directories(reference-tests PRIVATE tests src ../conformance)
  target_link_libraries(reference-tests PRIVATE actionnet::enet actionnet::files PkgConfig::ACTIONNET_SOCKETS)

  add_executable(soak EXCLUDE_FROM_ALL tests/soak/main.cpp ${scenes})
  actionnet_target(soak)
  target_include_directories(soak PRIVATE tests ../conformance)
  target_link_libraries(soak PRIVATE actionnet::sealing GTest::gmock rapidcheck)
endif()
