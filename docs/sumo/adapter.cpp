#include "actionnet/kit/adapter_main.hpp"
#include "sumo.hpp"

int main(int argc, char** argv) {
  const sumo::Sumo game;
  return actionnet::kit::adapter_main(argc, argv, {&game});
}
