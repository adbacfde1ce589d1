#include "session/session.hpp"

#include <chrono>
#include <cmath>

#include "game/room.hpp"

namespace actionnet::godot {
namespace {

Error too_soon() { return mistake("it was called from a rule or a handler; defer the call"); }

// Not a number is 0.
int32_t scaled(double value, double low, double high, int32_t scale) {
  return std::isnan(value) ? 0 : narrow(std::llround(std::clamp(value, low, high) * scale));
}

void describe_network(Class<Session>& session) {
  session.enumeration<Stage>("STAGE_")
      .enumeration<Reason>("REASON_")
      .enumeration<Replication>("REPLICATE_")
      .method(
          "receive(peer, origin, bytes)",
          "A datagram. The origin is a number for its address, and 0 for loopback. A client's "
          "server is the peer 1.",
          +[](Session& self, PeerId peer, Origin origin, const Bytes& bytes) {
            self.transport.arrive(peer, origin, bytes);
          })
      .method(
          "set_key(peer, key)",
          "On a server, before the peer's first datagram: the key that its transport has "
          "authenticated, which then owns the identity that it uses. The host is the peer 1.",
          +[](Session& self, PeerId peer, const PublicKey& key) {
            self.transport.set_key(peer, key);
          })
      .method(
          "_wait_for_link(is_connecting)", "",
          +[](Session& self, bool is_connecting) {
            self.transport.is_link_connecting = is_connecting;
          })
      .method(
          "lose(peer)", "The connection is gone.",
          +[](Session& self, PeerId peer) { self.transport.lose(peer); })
      .method(
          "update(now_us)", "Runs the ticks that are due, and sends. Call it once a frame.",
          +[](Session& self, int64_t now_us) { return success_unless(self.update(now_us)); })
      .method(
          "leave(text)",
          "Says goodbye. Go on updating for a moment. A server's players are shown the text.",
          +[](Session& self, const std::string& text) { return success_unless(self.leave(text)); },
          std::string())
      .method(
          "take_notices()",
          "What has happened: for each, the name of a signal of the manager's, and its arguments.",
          +[](Session& self) { return self.take_notices(); })
      .method(
          "worsen_link(rtt_ms, jitter_ms, loss_percent)",
          "Adds delay to the round trip, and loss each way.",
          +[](Session& self, double rtt_ms, double jitter_ms, double loss_percent) {
            self.transport.set_conditions({scaled(rtt_ms, 0, 10'000, millisecond_us),
                                           scaled(jitter_ms, 0, 5000, millisecond_us),
                                           scaled(loss_percent, 0, 100, per_million / 100)});
          })
      .method(
          "stage()", "Of the handshake.", +[](Session& self) { return self.stage(); })
      .method(
          "statistics()", "Its figures, each with its unit in its name.",
          +[](Session& self) { return self.statistics(); });
}

void describe_play(Class<Session>& session) {
  session
      .method(
          "seat()", "Of the player on this machine, or 0.",
          +[](Session& self) { return self.seat(); })
      .method(
          "set_button(button, is_down)", "A tap between two ticks is exactly one press.",
          +[](Session& self, Button button, bool is_down) {
            self.sampler().set_button(button, is_down);
          })
      .method(
          "set_axis(axis, value)",
          "From -1 to 1. It is rounded to the axis's steps before it is simulated.",
          +[](Session& self, Axis axis, double value) {
            self.sampler().set_axis(axis, scaled(value, -1, 1, q20_one), q20_one);
          })
      .property(
          "predicted", "The present, as far as this machine can tell.",
          +[](Session& self) { return self.predicted; })
      .property(
          "confirmed", "The ghost: the latest that the server has confirmed.",
          +[](Session& self) { return self.confirmed; })
      .method(
          "draw()", "Where to draw each body in this frame. It is the same object each time.",
          +[](Session& self) {
            self.picture->show(self.draw());
            return self.picture;
          });
}

// Why it was not sent, or "".
std::string post(Session& self, auto send) {
  Membership* membership = self.membership();
  return membership != nullptr ? message_of(send(*membership)) : "nobody plays on this machine";
}

Result<std::string> choose(Session& self, PlayerVariable variable, uint8_t option) {
  const std::vector<ChoiceDef>& choices = self.schema().choices;
  const auto found = std::find_if(choices.begin(), choices.end(), [&](const ChoiceDef& one) {
    return one.variable == raw(variable);
  });
  if (found == choices.end()) return mistake("that variable is no choice");
  const Choice choice{static_cast<uint8_t>(found - choices.begin()), variable};
  return post(self, [&](Membership& me) { return me.choose(choice, option); });
}

Result<std::string> send(Session& self, MessageId id, const std::vector<Variant>& values,
                         Identity to) {
  const Result<Arguments> arguments = arguments_for(self.schema(), id, values);
  if (!arguments) return arguments.error();
  return post(self, [&](Membership& me) { return me.send(id, *arguments, to); });
}

uint32_t request(Session& self, const Transaction& steps) {
  if (self.membership() == nullptr) return 0;
  const Result<uint32_t> number = self.membership()->request(steps);
  return number ? *number : 0;
}

void describe_membership(Class<Session>& session) {
  session
      .method(
          "members()",
          "As the player on this machine knows them. There are none if the server has no room.",
          +[](Session& self) {
            const Membership* me = self.membership();
            return me != nullptr ? std::vector(me->roster().begin(), me->roster().end())
                                 : std::vector<Member>{};
          })
      .method(
          "own_member()", "Or null.",
          +[](Session& self) {
            return copy_of(self.membership() != nullptr ? self.membership()->self() : nullptr);
          })
      .method(
          "round_number()", "0 is the lobby.",
          +[](Session& self) {
            return self.membership() != nullptr ? self.membership()->round().number : 0;
          })
      .method(
          "ticks_until_round()", "Until one that has been announced, or -1.",
          +[](Session& self) {
            const std::optional<Round> next =
                self.membership() != nullptr ? self.membership()->next_round() : std::nullopt;
            return next ? std::max(ticks_between(self.confirmed->state().tick, next->tick), 0) : -1;
          })
      .method("choose(choice, option)", "Gives why it was not sent, or \"\".", &choose)
      .method(
          "set_ready(is_ready)", "Gives why it was not sent, or \"\".",
          +[](Session& self, bool is_ready) {
            return post(self, [&](Membership& me) { return me.set_ready(is_ready); });
          })
      .method("send(message, values, to)", "Gives why it was not sent, or \"\".", &send,
              std::vector<Variant>{}, Identity::server)
      .method("request(steps)",
              "Asks for a transaction. Gives the number that its answer will have, or 0.",
              &request);
}

}  // namespace

Session::Session(std::shared_ptr<ScriptGame> game, const Variant& link)
    : transport(link, 1),
      predicted(Ref<View>::make(game->shared_schema(),
                                [this]() -> const State& { return predicted_state(); })),
      confirmed(Ref<View>::make(game->shared_schema(),
                                [this]() -> const State& { return confirmed_state(); })),
      picture(Ref<PictureView>::make(game->shared_schema())),
      game_(std::move(game)) {}

Session::~Session() { predicted->source = confirmed->source = no_state; }

Refusal Session::update(int64_t now_us) {
  if (std::exchange(is_updating_, true)) return too_soon();
  now_ = time_from_us(now_us);
  transport.advance(now_us);
  pump();
  is_updating_ = false;
  return std::nullopt;
}

Refusal Session::leave(const std::string& text) {
  if (is_updating_) return too_soon();
  say_goodbye(text);
  return std::nullopt;
}

void Session::notify_of(const EffectNotice& effect) {
  constexpr std::array signals{"effect_played", "effect_confirmed", "effect_cancelled"};
  notify(signals[raw(effect.status)], effect);
}

RoomListeners Session::room_listeners() {
  return {[this](const Member& member) { notify("member_changed", member); },
          [this](const Member& member, Reason reason) { notify("member_left", member, reason); },
          [this](const Round& round) { notify("round_began", round.number, round.level); },
          [this](const Message& message) { notify("message_received", message); },
          [this](const InventoryNews& news) {
            for (const BodyId body : news.changed) notify("inventory_changed", body);
            for (const ItemAnswer& answer : news.answers) {
              notify("request_answered", answer.number, answer.outcome);
            }
          }};
}

Dictionary figures_of(const LineStats& line) {
  return Dictionary()
      .with("rtt_ms", line.rtt_us / 1000.0)
      .with("jitter_ms", line.jitter_us / 1000.0)
      .with("incoming_loss_percent", line.incoming_loss_per_mille / 10.0)
      .with("outgoing_loss_percent", line.outgoing_loss_per_mille / 10.0)
      .with("sent_bytes_per_s", line.sent_bytes_per_s)
      .with("received_bytes_per_s", line.received_bytes_per_s)
      .with("allowed_bytes_per_s", line.allowed_bytes_per_s)
      .with("queue_ms", line.queue_us / 1000.0)
      .with("is_stalled", line.is_stalled);
}

uint64_t engine_entropy() {
  static const LastingName function("get_entropy");
  const Variant os = Variant::of_object(engine.global_get_singleton(Name("OS").get()));
  Bytes bytes;
  if (from_variant(call(os, function, 8), bytes) || bytes.size() != 8) {
    panic("this platform has no secure generator, which a server needs for its tokens");
  }
  return ByteReader(bytes).read<uint64_t>();
}

int64_t engine_stopwatch() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void describe_session() {
  Class<Session> session(
      "One end of a match, with no socket and no clock. The manager drives one for you; use it "
      "yourself only for a transport that is no [MultiplayerPeer], or for a test on virtual time.");
  describe_network(session);
  describe_play(session);
  describe_membership(session);
}

}  // namespace actionnet::godot
