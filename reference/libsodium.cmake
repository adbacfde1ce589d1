# Sets ACTIONNET_SODIUM to a target for libsodium, if this build has or needs it.
set(ACTIONNET_SODIUM none)
if(ACTIONNET_SODIUM_SOURCE)
  # Its portable code needs no configuration. That has no SIMD, which small packets hardly miss.
  enable_language(C)
  set(root ${ACTIONNET_SODIUM_SOURCE}/src/libsodium)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/sodium)
  configure_file(${ACTIONNET_SODIUM_SOURCE}/builds/msvc/version.h ${generated}/sodium/version.h COPYONLY)
  file(GLOB_RECURSE sodium_sources ${root}/*.c)
  add_library(actionnet_sodium STATIC ${sodium_sources})
  target_include_directories(actionnet_sodium SYSTEM
    PUBLIC ${root}/include ${generated} ${root}/include/sodium PRIVATE ${generated}/sodium)
  target_compile_definitions(actionnet_sodium PUBLIC SODIUM_STATIC PRIVATE CONFIGURED=1)
  set_target_properties(actionnet_sodium PROPERTIES
    POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF C_VISIBILITY_PRESET hidden)
  if(NOT MSVC)
    target_compile_options(actionnet_sodium PRIVATE -w -O2 -fno-strict-aliasing -fno-strict-overflow)
  endif()
  set(ACTIONNET_SODIUM actionnet_sodium)
elseif(ACTIONNET_SEALING OR ACTIONNET_ENET OR ACTIONNET_COMMAND OR ACTIONNET_GODOT)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(ACTIONNET_SODIUM REQUIRED IMPORTED_TARGET GLOBAL libsodium)
  set(ACTIONNET_SODIUM PkgConfig::ACTIONNET_SODIUM)
endif()
