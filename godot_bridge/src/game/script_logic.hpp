#pragma once

#include "game/room.hpp"
#include "game/script_admission.hpp"
#include "game/script_game.hpp"

namespace actionnet::godot {

/// Runs a built-in game's own logic, if there is one, and then each of the scripts' LogicHandlers.
class ScriptLogic : public RoomLogic {
 public:
  /// `is_whole` is false if the game could not make its own handler. Then nobody is admitted.
  ScriptLogic(const ScriptGame& game, std::vector<Variant> handlers, bool is_whole);
  ~ScriptLogic() override { room_->room = nullptr; }

  /// `room` is the one that owns this.
  const Ref<RoomHandle>& handle_of(Room& room);
  /// None of them is called again. Not during a call to one.
  void dismiss_handlers() { handlers_.clear(); }
  bool is_whole() const { return is_whole_; }

  Admission admit(const Room& room, Applicant& applicant) override;
  void build_level(Room& room, Authority& server, int32_t level) override;
  void entered(Room& room, Authority& server, const Member& member) override;
  void begin_round(Room& room, Authority& server) override;
  void retiring(Room& room, Authority& server, const Member& member) override;
  bool on_message(Room& room, Authority& server, const Message& message) override;
  bool allows(const GameView& view, Seat seat, const Transaction& steps) override;
  void server_tick(Room& room, Authority& server, std::span<const Event> events) override;
  void client_update(const GameView& predicted, const GameView& confirmed, Seat own) override;

 private:
  [[nodiscard]] ScopedView lend(Room& room, Authority& server);
  void tell(const LastingName& function, const auto&... args);

  const ScriptGame& game_;
  std::unique_ptr<RoomLogic> first_;
  std::vector<Variant> handlers_;
  bool is_whole_;
  ScriptAdmission admission_;
  Ref<RoomHandle> room_;
  Ref<AuthorityHandle> server_;
  Ref<View> view_;
  Ref<View> second_view_;
};

}  // namespace actionnet::godot
