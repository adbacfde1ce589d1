#include "actionnet/kit/adapter_main.hpp"
#ifdef ACTIONNET_HAS_SEALING
#include "adapter/sealing/sealing_layer.hpp"
#endif

int main(int argc, char** argv) {
#ifdef ACTIONNET_HAS_SEALING
  actionnet::kit::register_layer(actionnet::kit::sealing_layer());
#endif
  return actionnet::kit::adapter_main(argc, argv);
}
