#pragma once

// What libFuzzer runs, with no libFuzzer in it, so that the tests can replay its findings anywhere.

#include <string>
#include <string_view>
#include <vector>

#include "fuzzer/random/draws.hpp"
#include "generator/random/checksummed_files.hpp"
#include "runner/vectors/suite.hpp"

namespace actionnet::kit::targets {

struct Target {
  std::string_view name;
  size_t most_bytes;
  /// It ends the program if a property does not hold.
  void (*run)(const Bytes& input);
  /// `change` is the fuzzer's own, which knows nothing of the structure.
  Bytes (*mutate)(Rng& rng, const Bytes& input, const Change& change);
  std::vector<Bytes> (*seeds)();
};

const std::vector<Target>& all_targets();

Target packet_target();
Target snapshot_target();
Target state_target();
Target world_target();
Target replay_target();
Target vault_target();
Target scenario_target();
Target vectors_target();
Target reply_target();
Target server_target();
Target client_target();
Target sealing_target();
Target stamp_target();
Target rpc_target();

inline void expect(bool holds, const char* property) {
  if (!holds) panic(std::string("this does not hold: ") + property);
}

inline Bytes bytes_of(std::string_view text) { return {text.begin(), text.end()}; }
inline std::string text_of(const Bytes& bytes) { return {bytes.begin(), bytes.end()}; }

}  // namespace actionnet::kit::targets
