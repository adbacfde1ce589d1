#pragma once

// Which of the reference's packets every port must send too, whatever its policy. The clauses of
// spec/net.md and spec/rooms.md are the authority. Where they leave a choice, no rule is made.

#include <map>
#include <set>

#include "runner/vectors/step_list.hpp"

namespace actionnet::kit {

/// Whether it gives its side a pong. What a pong means depends on the pings that a policy sends.
bool gives_a_pong(const Step& step);

class RequiredPackets {
 public:
  /// Is shown each step of a conversation, with the facts of the reference's packets. If
  /// `needs_rules`, it gives the step its rules. False if the reference's answers now depend on its
  /// policy.
  bool follow(Step& step, const std::vector<Json>& facts, bool needs_rules);

 private:
  struct Peer {
    int64_t stream_allowance = 1000;  // Bytes that no port may hold back. [rooms.stream]
    bool was_dropped = false;
    std::set<uint32_t> states;  // The ticks of those that it was sent.
    Json identity;
    std::optional<uint16_t> ack;
    bool has_gone_back = false;  // Its `ack` has, so the baseline may be either. [net.state]
  };

  bool hear(const Json& datagram);
  void require(const Json& fact, Json& some);
  Json forbidden(const std::vector<Json>& facts, const Json& report) const;
  bool is_about_a_member(const Step& step) const;

  bool is_client_ = false;
  bool has_room_ = false;
  bool is_past_measuring_ = false;
  bool is_updated_each_tick_ = true;
  uint32_t now_us_ = 0;
  int64_t elapsed_us_ = 0;
  std::optional<uint32_t> first_snapshot_;
  std::map<Json, Peer> peers_;
  std::set<Json> members_;
};

}  // namespace actionnet::kit
