#pragma once

// See "Rules for packets" in spec/vectors.md.

#include <map>
#include <optional>
#include <string>

#include "adapter/layers/net/net_operations.hpp"
#include "runner/judging/mismatch.hpp"
#include "runner/judging/packet_facts.hpp"
#include "runner/vectors/vector_file.hpp"

namespace actionnet::kit {

/// Whether a layer, or the layer of an operation, settles every packet that a side sends.
inline bool has_policy(std::string_view layer_or_op) {
  const std::string_view layer = layer_or_op.substr(0, layer_or_op.find('.'));
  return layer == "tuning" || layer == "links";
}

bool are_packet_rules(const Json& rules);

/// Holds the packets of one case to its rules. It must be shown every step, in order.
class PacketJudge {
 public:
  std::optional<Mismatch> check(const Step& step, const Answer& answer);
  /// Of the last step that had rules.
  const std::vector<Json>& facts() const { return facts_; }
  /// Those of them that are decoded packets.
  const std::vector<Json>& packets() const { return packets_; }

 private:
  std::map<Json, PacketTracker> sides_;  // By handle.
  std::vector<Json> facts_;
  std::vector<Json> packets_;
};

/// The packets that the step gives to a port, a line each; empty if there are none.
std::string packets_given_by(const Step& step);

/// Those of a port's report. As in any answer, further keys are ignored.
bool read_packets(const Json& packets, std::vector<Datagram>& sent);

}  // namespace actionnet::kit
