// [rooms.schema] A game's declarations for its room.

#include "actionnet/rooms/room_game.hpp"

#include <algorithm>
#include <utility>

#include "actionnet/rooms/membership.hpp"
#include "actionnet/rooms/room.hpp"

namespace actionnet {

void RoomBot::act(Membership& me, const GameView& predicted, const Picture& /*drawn*/) {
  constexpr uint32_t patience_ticks = 60;
  const Tick tick = predicted.state().tick;
  if (me.self() == nullptr || me.self()->is_ready ||
      raw(tick) - raw(said_ready_) < patience_ticks) {
    return;
  }
  if (!me.set_ready(true)) said_ready_ = tick;
}

std::unique_ptr<LogicHandler> RoomGame::make_logic() const { return std::make_unique<Room>(*this); }

void RoomGame::list_audience(const AudienceDef& listed) {
  std::vector<AudienceDef>& all = declared().audiences;
  std::erase_if(all, [&](const AudienceDef& one) { return !(one < listed) && !(listed < one); });
  const bool is_usual =
      listed.audience == Audience::nearby ||
      (listed.subject == Subject::variable && listed.audience == Audience::everyone);
  if (!is_usual) {
    all.insert(std::partition_point(all.begin(), all.end(),
                                    [&](const AudienceDef& one) { return one < listed; }),
               listed);
  }
}

Choice RoomGame::add_choice(std::string name, uint8_t options) {
  const PlayerVariable variable = add_player_variable(std::move(name));
  declared().choices.push_back({raw(variable), options});
  return {static_cast<uint8_t>(schema().choices.size() - 1), variable};
}

MessageId RoomGame::add_message(MessageDef message, std::initializer_list<FieldDef> fields) {
  if (message.values.size() + fields.size() > limits::message_fields) {
    panic("message \"" + message.name + "\" has more than 16 fields");
  }
  for (const FieldDef& field : fields) message.values.push_back(field);
  declared().messages.push_back(std::move(message));
  return static_cast<MessageId>(schema().messages.size() - 1);
}

ItemId RoomGame::add_item(std::string name, int32_t stack) {
  declared().items.push_back({std::move(name), stack});
  return static_cast<ItemId>(schema().items.size());
}

// [rooms.slots]
int32_t RoomGame::add_inventories(int32_t slots, int32_t reach) {
  RoomSettings& room = declared().room;
  room.reach = reach;
  // One that is out of range stays so, for `start_match` to report.
  room.slots = static_cast<uint8_t>(slots >= 1 && slots < UINT8_MAX ? slots : UINT8_MAX);
  room.first = static_cast<uint16_t>(schema().variables.size());
  for (int32_t i = 1; i <= limits::open_inventories; ++i) {
    seen_by(Audience::owner, add_player_variable("open_" + std::to_string(i)));
  }
  seen_by(Audience::opener, add_body_variable("slots"));
  for (int32_t slot = 0; slot < room.slots; ++slot) {
    for (const char* part : {"_item", "_count"}) {
      seen_by(Audience::opener, add_body_variable("slot_" + std::to_string(slot) + part));
    }
  }
  return slots;
}

}  // namespace actionnet
