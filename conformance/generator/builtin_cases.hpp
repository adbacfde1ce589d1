#pragma once

// The suite's own cases, other than its scenarios. Each file `cases/LAYER/NAME_cases.cpp` defines a
// CaseMaker called `add_NAME_cases`, which the build finds.

#include <initializer_list>
#include <vector>

#include "generator/generate.hpp"
#include "generator/recorder.hpp"

namespace actionnet::kit {

using CaseMaker = void(VectorFiles& files);

/// The build generates it.
std::vector<CaseMaker*> built_in_case_makers();
/// Adds one that is not built in.
void register_cases(CaseMaker* maker);

/// Makes the file `LAYER/NAME.json` from each of the parts.
inline void add_files(VectorFiles& files, const std::string& layer,
                      std::initializer_list<std::pair<const char*, void (*)(Recorder&)>> parts) {
  for (const auto& [name, add] : parts) {
    Recorder recorder(layer);
    add(recorder);
    files[layer + "/" + name + ".json"] = recorder.take();
  }
}

}  // namespace actionnet::kit
