#include "actionnet/internal/net/ruleless_client.hpp"

#include <utility>

#include "actionnet/net/client.hpp"
#include "client_session_impl.hpp"

namespace actionnet {
namespace {

// Follows only the ticks.
class RulelessReplica : public Replica {
 public:
  RulelessReplica(const Layout& layout, std::function<Input()> next_input)
      : layout_(schema_with(layout)), next_input_(std::move(next_input)) {}

  void open(Seat /*seat*/, Replication /*replication*/) override {}
  std::optional<Tick> ghost_tick() const override { return ghost_; }
  std::optional<Tick> mismatch() const override { return std::nullopt; }

  bool has_use_for(Tick tick, uint16_t age) const override {
    return ghost_ ? ticks_between(*ghost_, tick) > 0 : age == 0;
  }
  Refusal take_snapshot(Tick tick, uint16_t /*age*/,
                        std::span<const uint8_t> /*content*/) override {
    confirm(tick);
    return std::nullopt;
  }
  void take(const packets::Frames& frames) override {
    const int32_t known = ticks_between(expand(frames.base, *ghost_), *ghost_);
    if (known >= 0 && known < frames.count) confirm(tick_after(*ghost_, frames.count - known));
  }
  void take(const packets::Hash& /*hash*/) override {}

  Tick front() const override { return front_; }
  bool jump_to(Tick tick) override {
    if (is_within_reach(tick)) front_ = tick;
    return is_within_reach(tick);
  }
  bool advance() override {
    if (!is_within_reach(front_)) return false;
    front_ = tick_after(front_);
    inputs_[raw(front_) % inputs_.size()] = clean_input(layout_, next_input_());
    return true;
  }
  const Input* input_for(Tick tick) const override { return &inputs_[raw(tick) % inputs_.size()]; }
  void finish_update() override {}

 private:
  bool is_within_reach(Tick tick) const {
    return ticks_between(*ghost_, tick) <
           within_limits(ClientOptions{}, layout_.settings.tick_rate).history;
  }
  void confirm(Tick tick) {
    if (!ghost_ || ticks_between(front_, tick) > 0) front_ = tick;
    ghost_ = tick;
  }

  Schema layout_;
  std::function<Input()> next_input_;
  std::optional<Tick> ghost_;
  Tick front_{};
  std::array<Input, 64> inputs_;
};

}  // namespace

RulelessClient::RulelessClient(const packets::Refusal& game, Time now,
                               std::function<Input()> next_input)
    : ClientSession(std::make_unique<Impl>(
          game.layout, game.game, game.schema,
          std::make_unique<RulelessReplica>(game.layout, std::move(next_input)), ClientOptions{},
          now)) {
  Impl::of(*this).connection().offer(second_revision_extension);  // It reads no state.
}

std::optional<packets::Refusal> refusal_of(const ClientSession& client) {
  return ClientSession::Impl::of(client).connection().refusal();
}

}  // namespace actionnet
