// Where Godot enters the extension.

#include "adapter/sealing/sealing_layer.hpp"
#include "game/controls.hpp"
#include "game/declarations.hpp"
#include "game/rigid_body/physics.hpp"
#include "game/room.hpp"
#include "sealing/sealed_side.hpp"
#include "session/session.hpp"
#include "tools/tools.hpp"

#ifdef _WIN32
#define ACTIONNET_EXPORT __declspec(dllexport)
#else
#define ACTIONNET_EXPORT __attribute__((visibility("default")))
#endif

namespace actionnet::godot {
namespace {

GDExtensionInterfaceGetProcAddress find_in_engine = nullptr;

void load_help() {
  const auto load = reinterpret_cast<GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars>(
      find_in_engine("editor_help_load_xml_from_utf8_chars"));
  if (load == nullptr) return;
  for (const ClassInfo& info : described_classes()) load(help_xml(info).c_str());
}

void initialize(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_EDITOR) load_help();
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  kit::register_layer(kit::sealing_layer());
  describe_physics();
  describe_records();
  describe_views();
  describe_controls();
  describe_declarations();
  describe_room();
  describe_session();
  describe_server();
  describe_client();
  describe_sealing();
  describe_match();
  describe_kit();
  register_classes();
}

void deinitialize(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE) unregister_classes();
}

}  // namespace

extern "C" ACTIONNET_EXPORT GDExtensionBool
actionnet_library_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                       GDExtensionInitialization* initialization) {
  find_in_engine = find;
  *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};
  return load_engine(find, library) ? 1 : 0;
}

}  // namespace actionnet::godot
