# The addon's extension. ACTIONNET_GODOT names a Godot editor for this machine, which writes the
# header of its interface. The library goes straight into the addon.
set(header ${CMAKE_CURRENT_BINARY_DIR}/gdextension_interface.h)
add_custom_command(OUTPUT ${header} VERBATIM
  COMMAND ${ACTIONNET_GODOT} --headless --quiet --dump-gdextension-interface)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(actionnet_godot MODULE EXCLUDE_FROM_ALL ${sources} ${header}
  ../conformance/io/file_kind.cpp ../conformance/replays/requests.cpp
  ../conformance/runner/vectors/step_list.cpp ../conformance/runner/vectors/vector_format.cpp)
actionnet_target(actionnet_godot)
target_include_directories(actionnet_godot PRIVATE src)
target_include_directories(actionnet_godot SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(actionnet_godot PRIVATE actionnet_sealing_layer actionnet::keys)

# Godot's names, as in ActionNet.gdextension.
string(TOLOWER "${CMAKE_SYSTEM_NAME}.${CMAKE_SYSTEM_PROCESSOR}" platform)
string(REPLACE aarch64 arm64 platform ${platform})
string(REPLACE amd64 x86_64 platform ${platform})
string(REPLACE darwin macos platform ${platform})
set_target_properties(actionnet_godot PROPERTIES
  PREFIX "" OUTPUT_NAME actionnet.${platform} CXX_VISIBILITY_PRESET hidden UNITY_BUILD_BATCH_SIZE 6
  LIBRARY_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_SOURCE_DIR}/addons/ActionNet/bin>)

if(NOT MSVC)
  # The glue is mostly templates that run once; the time goes into the reference.
  target_compile_options(actionnet_godot PRIVATE -fno-exceptions -O1)
endif()
# A player's machine need not have this compiler's runtime, and only the entry is exported.
if(MINGW)
  target_link_options(actionnet_godot PRIVATE -static $<$<CONFIG:Release>:-s>)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(actionnet_godot PRIVATE -static-libstdc++ -static-libgcc
    LINKER:--exclude-libs,ALL,--no-undefined,--gc-sections $<$<CONFIG:Release>:-s>)
  # Nor need it have libsodium. The archive comes first, so the shared library is not needed.
  if(NOT ACTIONNET_SODIUM_SOURCE)
    target_link_options(actionnet_godot PRIVATE LINKER:--whole-archive,-l:libsodium.a,--no-whole-archive,--as-needed)
  endif()
endif()
