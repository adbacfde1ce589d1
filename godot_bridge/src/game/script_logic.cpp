#include "game/script_logic.hpp"

namespace actionnet::godot {
namespace {

// For a built-in game that has no room.
class PlainLogic : public RoomLogic {
 public:
  explicit PlainLogic(std::unique_ptr<LogicHandler> handler) : handler_(std::move(handler)) {}

  void server_tick(Room& /*room*/, Authority& server, std::span<const Event> events) override {
    if (handler_) handler_->server_tick(server, events);
  }

 private:
  std::unique_ptr<LogicHandler> handler_;
};

std::unique_ptr<RoomLogic> logic_of(const Game* built_in) {
  if (built_in == nullptr) return std::make_unique<RoomLogic>();
  if (const RoomGame* room = room_game_of(*built_in)) return room->make_room_logic();
  return std::make_unique<PlainLogic>(built_in->make_logic());
}

}  // namespace

ScriptLogic::ScriptLogic(const ScriptGame& game, std::vector<Variant> handlers, bool is_whole)
    : game_(game),
      first_(logic_of(game.built_in())),
      handlers_(std::move(handlers)),
      is_whole_(is_whole),
      admission_(game.faults()),
      room_(Ref<RoomHandle>::make(game.shared_schema())),
      server_(Ref<AuthorityHandle>::make(game.shared_schema())),
      view_(Ref<View>::make(game.shared_schema())),
      second_view_(Ref<View>::make(game.shared_schema())) {}

const Ref<RoomHandle>& ScriptLogic::handle_of(Room& room) {
  static const LastingName function("_actionnet_enter_room");
  if (std::exchange(room_->room, &room) == nullptr) tell(function, room_);
  return room_;
}

ScopedView ScriptLogic::lend(Room& room, Authority& server) {
  handle_of(room);
  server_->authority = &server;
  return {*server_, server.state()};
}

void ScriptLogic::tell(const LastingName& function, const auto&... args) {
  for (const Variant& handler : handlers_) try_call(game_.faults(), handler, function, args...);
}

Admission ScriptLogic::admit(const Room& room, Applicant& applicant) {
  if (!is_whole_) return {Admission::Verdict::denied};
  const Admission first = first_->admit(room, applicant);
  return first.verdict == Admission::Verdict::admitted ? admission_.decide(handlers_, applicant)
                                                       : first;
}

void ScriptLogic::build_level(Room& room, Authority& server, int32_t level) {
  static const LastingName function("_build_level");
  first_->build_level(room, server, level);
  const ScopedView lending = lend(room, server);
  tell(function, server_, level);
}

void ScriptLogic::entered(Room& room, Authority& server, const Member& member) {
  static const LastingName function("_entered");
  first_->entered(room, server, member);
  const ScopedView lending = lend(room, server);
  tell(function, server_, member);
}

void ScriptLogic::begin_round(Room& room, Authority& server) {
  static const LastingName function("_begin_round");
  first_->begin_round(room, server);
  const ScopedView lending = lend(room, server);
  tell(function, server_);
}

void ScriptLogic::retiring(Room& room, Authority& server, const Member& member) {
  static const LastingName function("_retiring");
  first_->retiring(room, server, member);
  const ScopedView lending = lend(room, server);
  tell(function, server_, member);
}

bool ScriptLogic::on_message(Room& room, Authority& server, const Message& message) {
  static const LastingName function("_on_message");
  bool goes_on = first_->on_message(room, server, message);
  const ScopedView lending = lend(room, server);
  for (const Variant& handler : handlers_) {
    goes_on = try_ask(game_.faults(), handler, function, server_, message) && goes_on;
  }
  return goes_on;
}

bool ScriptLogic::allows(const GameView& view, Seat seat, const Transaction& steps) {
  static const LastingName function("_allows");
  bool is_allowed = first_->allows(view, seat, steps);
  const ScopedView lending(*view_, view.state());
  for (const Variant& handler : handlers_) {
    is_allowed = try_ask(game_.faults(), handler, function, view_, seat, steps, is_allowed);
  }
  return is_allowed;
}

void ScriptLogic::server_tick(Room& room, Authority& server, std::span<const Event> events) {
  static const LastingName function("_server_tick");
  first_->server_tick(room, server, events);
  const ScopedView lending = lend(room, server);
  tell(function, server_, std::vector(events.begin(), events.end()));
}

void ScriptLogic::client_update(const GameView& predicted, const GameView& confirmed, Seat own) {
  static const LastingName function("_client_update");
  first_->client_update(predicted, confirmed, own);
  const ScopedView first(*view_, predicted.state());
  const ScopedView second(*second_view_, confirmed.state());
  tell(function, view_, second_view_, own);
}

}  // namespace actionnet::godot
