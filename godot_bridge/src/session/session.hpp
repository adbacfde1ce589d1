#pragma once

#include "actionnet/rooms/membership.hpp"
#include "game/script_game.hpp"
#include "session/script_transport.hpp"

namespace actionnet::godot {

/// What a script may say of its player.
struct PlayerOptions : Profile {
  static constexpr auto fields() {
    return field_list(
        Field{"identity", &Profile::identity}, Field{"display_name", &Profile::display_name},
        Field{"is_spectator", &Profile::is_spectator}, Field{"ticket", &Profile::ticket});
  }
};

/// What a server and a client have in common, as a script sees them.
class Session : public OfAGame {
 public:
  static constexpr const char* class_name = "ActionNetSession";

  Session(std::shared_ptr<ScriptGame> game, const Variant& link);
  ~Session() override;

  const Schema& schema() const override { return game_->schema(); }
  bool calls_scripts() const override { return true; }
  bool is_updating() const { return is_updating_; }

  Refusal update(int64_t now_us);
  Refusal leave(const std::string& text);
  /// Each is an Array of a signal's name and its arguments.
  std::vector<Variant> take_notices() { return std::exchange(notices_, {}); }

  virtual InputSampler& sampler() = 0;
  virtual Seat seat() const = 0;
  virtual Stage stage() const = 0;
  /// Null for a server on which nobody plays.
  virtual Membership* membership() = 0;
  virtual const Picture& draw() = 0;
  virtual Dictionary statistics() const = 0;

  ScriptTransport transport;
  const Ref<View> predicted;
  const Ref<View> confirmed;
  const Ref<PictureView> picture;

 protected:
  virtual void pump() = 0;
  virtual void say_goodbye(const std::string& text) = 0;
  virtual const State& predicted_state() const = 0;
  virtual const State& confirmed_state() const = 0;

  // A signal's handler may do anything, so it is not run in the middle of the reference's work.
  void notify(const char* signal, const auto&... args) {
    notices_.push_back(
        to_variant(std::vector{to_variant<std::string>(signal), to_variant(args)...}));
  }
  void notify_of(const EffectNotice& effect);
  RoomListeners room_listeners();

  std::shared_ptr<ScriptGame> game_;
  Time now_{};

 private:
  bool is_updating_ = false;
  std::vector<Variant> notices_;
};

Dictionary figures_of(const LineStats& line);
/// From Godot's secure generator.
uint64_t engine_entropy();
int64_t engine_stopwatch();

void describe_session();
void describe_server();
void describe_client();

}  // namespace actionnet::godot
