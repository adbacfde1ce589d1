#pragma once

#include "actionnet/rooms/room.hpp"
#include "game/records.hpp"

namespace actionnet::godot {

/// The server's side of a room.
class RoomHandle : public OfAGame {
 public:
  static constexpr const char* class_name = "ActionNetRoom";
  explicit RoomHandle(std::shared_ptr<const Schema> schema) : shared_schema(std::move(schema)) {}

  const Schema& schema() const override { return *shared_schema; }
  const char* why_unusable() const override {
    return room != nullptr ? nullptr : "its server has closed";
  }

  std::shared_ptr<const Schema> shared_schema;
  Room* room = nullptr;
};

struct Application : Native {
  static constexpr const char* class_name = "ActionNetApplicant";
  void note_mistake() override { has_failed = true; }

  Applicant applicant;
  /// The word of the handler that is being asked, once it has given one.
  std::optional<Admission> admission;
  bool is_being_asked = false;  ///< That handler's `_admit` has not yet returned.
  /// It is denied, whatever the handler says. Its identity may still be only the claim.
  bool has_failed = false;
  uint32_t errors_before = 0;  ///< `errors_outside_rules()` when the handler was asked.
};

/// Nothing for null.
inline std::optional<Member> copy_of(const Member* member) {
  return member != nullptr ? std::optional(*member) : std::nullopt;
}

void describe_room();

}  // namespace actionnet::godot
