#include "replays/near_miss.hpp"

#include <algorithm>

#include "actionnet/world/encoding.hpp"

namespace actionnet::kit {
namespace {

constexpr int32_t largest_slip = 8;
constexpr size_t most_tries = 400'000;
// Each try hashes every mover, so this bounds the time.
constexpr size_t most_movers_hashed = 20'000'000;

// Each function leaves the state changed if it returns true, and otherwise as it was.
class NearMissSearch {
 public:
  NearMissSearch(State& state, uint32_t hash)
      : state_(state),
        hash_(hash),
        tries_left_(std::min(most_tries, most_movers_hashed / (state.world.awake.size() + 1))) {}

  bool in_motion(Body& body) {
    const Body known = body;
    // Every mix of -1, 0 and 1, since a slip in the velocity may also move the body.
    for (int32_t mix = 0; mix < 81; ++mix) {
      body.position = known.position + Vec2{mix % 3 - 1, mix / 3 % 3 - 1};
      body.velocity = known.velocity + Vec2{mix / 9 % 3 - 1, mix / 27 - 1};
      if (matches()) return true;
    }
    body = known;
    for (int32_t* field :
         {&body.position.x, &body.position.y, &body.velocity.x, &body.velocity.y, &body.spin}) {
      if (in_number(*field, [field](int32_t value) { *field = value; })) return true;
    }
    return in_number(0, [&](int32_t turn) { body.angle = turned(known.angle, turn); });
  }

  bool in_variable(ValueKey key) {
    return in_number(read_variable(state_.values, key),
                     [&](int32_t value) { write_variable(state_.values, key, value); });
  }

 private:
  bool matches() {
    if (tries_left_ == 0) return false;
    --tries_left_;
    return hash_state(state_) == hash_;
  }

  bool in_number(int32_t known, auto set) {
    for (int64_t value = int64_t{known} - largest_slip; value <= int64_t{known} + largest_slip;
         ++value) {
      set(static_cast<int32_t>(value));
      if (matches()) return true;
    }
    set(known);
    return false;
  }

  State& state_;
  uint32_t hash_;
  size_t tries_left_;
};

std::vector<uint32_t> holders_of(const State& state, Scope scope) {
  std::vector<uint32_t> holders;
  if (scope == Scope::world) holders.push_back(0);
  for (const Player& player : state.players) {
    if (scope == Scope::player) holders.push_back(raw(player.seat));
  }
  for (const Body& body : all_movers(state.world)) {
    if (scope == Scope::body) holders.push_back(raw(body.id));
  }
  return holders;
}

}  // namespace

std::optional<State> near_miss(State known, const Schema& schema, uint32_t hash) {
  NearMissSearch search(known, hash);
  for (Body& body : known.world.awake) {
    if (search.in_motion(body)) return known;
  }
  for (size_t i = 0; i < schema.variables.size(); ++i) {
    const Scope scope = schema.variables[i].scope;
    for (const uint32_t holder : holders_of(known, scope)) {
      if (search.in_variable({scope, holder, static_cast<uint16_t>(i)})) return known;
    }
  }
  return std::nullopt;
}

}  // namespace actionnet::kit
