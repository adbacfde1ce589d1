#include "actionnet/kit/command_main.hpp"
#include "sumo.hpp"

int main(int argc, char** argv) {
  const sumo::Sumo game;
  return actionnet::kit::command_main(argc, argv, {&game});
}
