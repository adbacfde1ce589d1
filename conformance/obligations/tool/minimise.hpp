#pragma once

#include "obligations/tool/trial.hpp"

namespace actionnet::kit {

struct Witness {
  Script script;
  std::string layer;
};

/// A smaller case that still shows the fault: with fewer steps and items, fields at their defaults,
/// the earliest stage and the earliest layer. Its other numbers are not rounded, since odd numbers
/// catch more mistakes. It still allows all the choices.
Witness minimised(Witness witness, const Fault& fault, const Faults& choices);

}  // namespace actionnet::kit
