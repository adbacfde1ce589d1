// Prints the table of behaviour, as Markdown. An argument chooses the scenes whose names contain
// it.

#include <fmt/core.h>

#include "behaviour/measures.hpp"

int main(int argc, char** argv) {
  using namespace actionnet::bench;
  std::vector<std::pair<const char*, EngineMaker>> engines{{"Reference", make_reference}};
#ifdef ACTIONNET_HAS_BOX2D_3
  engines.emplace_back("Box2D 3", make_box2d_3);
#else
  fmt::print(stderr, "Skipped: Box2D 3, which CMake did not find.\n");
#endif

  fmt::print("| Scene | Measure |");
  for (const auto& [name, make] : engines) fmt::print(" {} |", name);
  fmt::print("\n|---|---|{}\n", engines.size() == 1 ? "--:|" : "--:|--:|");
  for (const Trial& trial : behaviour_trials()) {
    if (argc > 1 && trial.scene.find(argv[1]) == std::string::npos) continue;
    std::vector<std::vector<Figure>> columns;
    columns.reserve(engines.size());
    for (const auto& [name, make] : engines) columns.push_back(trial.run(make));
    for (size_t row = 0; row < columns[0].size(); ++row) {
      fmt::print("| {} | {} |", row == 0 ? trial.scene : "", columns[0][row].measure);
      for (const std::vector<Figure>& column : columns) fmt::print(" {:.3g} |", column[row].value);
      fmt::print("\n");
    }
  }
}
