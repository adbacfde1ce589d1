#pragma once

#include <cstdint>
#include <vector>

#include "actionnet/rollback/replay_writer.hpp"

namespace actionnet {

/// [net.report] What a client knows of a mismatch before it is healed.
struct Evidence {
  struct Step {
    Frame frame;
    uint32_t hash = 0;
  };

  Tick tick{};
  State start;
  std::vector<Step> steps;
  State own;  ///< That they led to.
};

inline Bytes report_file(const Schema& schema, const Evidence& evidence, const State& servers) {
  Bytes file;
  ReplayWriter writer(schema, evidence.start, [&](std::span<const uint8_t> record) {
    file.insert(file.end(), record.begin(), record.end());
  });
  for (const auto& [frame, hash] : evidence.steps) writer.add(frame, hash);
  static_cast<void>(writer.finish(evidence.own, &servers));  // No tick can have been missed.
  return file;
}

}  // namespace actionnet
