// [rooms.parlour]

#include "actionnet/internal/games/parlour.hpp"

#include <array>

namespace actionnet {
namespace {

Schema drill_as_parlour() {
  Schema schema = Drill().schema();
  schema.name = "parlour";
  schema.room = {.radius = 100 * pixel, .margin = 20 * pixel};
  return schema;
}

class ParlourLogic : public RoomLogic {
 public:
  explicit ParlourLogic(const Parlour& game) : game_(game) {}

  Admission admit(const Room& /*room*/, Applicant& applicant) override {
    applicant.is_vouched_for = applicant.ticket == Bytes{2};  // [identities.join]
    return {applicant.ticket == Bytes{0} ? Admission::Verdict::denied
                                         : Admission::Verdict::admitted};
  }

  void build_level(Room& /*room*/, Authority& server, int32_t level) override {
    const Vec2 spot{clamp_to(int64_t{level} * 20 * pixel, limits::position), 20 * pixel};
    give_slots(server, server.spawn({game_.crate, Seat::none, spot}));
  }

  void entered(Room& /*room*/, Authority& server, const Member& member) override {
    give_slots(server, server.player(member.seat)->body);
  }

  bool on_message(Room& /*room*/, Authority& /*server*/, const Message& message) override {
    return message.id != game_.say || message.get<std::string>(0) != "no";
  }

 private:
  void give_slots(Authority& server, BodyId body) const {
    game_.inventories().set_slots(server, body, game_.schema().room.slots);
  }

  const Parlour& game_;
};

// [rooms.annexes]
class AnnexeLogic : public ParlourLogic {
 public:
  explicit AnnexeLogic(const Parlour& game) : ParlourLogic(game), code_(game.code) {}

  Admission admit(const Room& room, Applicant& applicant) override {
    if (applicant.ticket == Bytes{1}) return {Admission::Verdict::undecided};
    return ParlourLogic::admit(room, applicant);
  }

  void build_level(Room& room, Authority& server, int32_t level) override {
    note(server, 1);
    ParlourLogic::build_level(room, server, level);
  }

  void entered(Room& room, Authority& server, const Member& member) override {
    note(server, 2);
    ParlourLogic::entered(room, server, member);
  }

  void begin_round(Room& /*room*/, Authority& server) override { note(server, 3); }

  bool on_message(Room& room, Authority& server, const Message& message) override {
    note(server, 4);
    return ParlourLogic::on_message(room, server, message);
  }

  void server_tick(Room& /*room*/, Authority& server, std::span<const Event> /*events*/) override {
    note(server, 5);
  }

  void retiring(Room& /*room*/, Authority& server, const Member& /*member*/) override {
    note(server, 6);
  }

 private:
  void note(Authority& server, int32_t kind) const {
    server.set(code_, narrow(rem_floor(7 * int64_t{server.get(code_)} + kind, 1'000'003)));
  }

  WorldVariable code_;
};

}  // namespace

Parlour::Parlour() : RoomGame(drill_as_parlour()) {
  seen_by(Audience::everyone, drill.post);
  seen_by(Audience::owner, drill.cooldown);
  seen_by(Audience::owner, drill.life);
}

BlueprintId Parlour::add_prop(const char* name, Audience audience, BodyType type) {
  return seen_by(audience, add_blueprint(name, SpawnWhen::by_command,
                                         {.type = type, .shape = Shape::circle(5 * pixel)}));
}

std::unique_ptr<RoomLogic> Parlour::make_room_logic() const {
  return std::make_unique<ParlourLogic>(*this);
}

Annexe::Annexe(Kind kind) {
  Schema& own = declared();
  own.name = std::array{"porch", "attic", "landing", "cellar"}[raw(kind)];
  own.room.radius = kind == Kind::cellar ? 20 * pixel : 0;
  if (kind == Kind::attic) own.room.slots = 1;
  if (kind == Kind::porch) own.room = {};
  std::erase_if(own.audiences, [kind](const AudienceDef& listed) {
    if (kind == Kind::porch) return listed.audience != Audience::everyone;
    return kind != Kind::landing && listed.subject == Subject::blueprint;
  });
}

std::unique_ptr<RoomLogic> Annexe::make_room_logic() const {
  return std::make_unique<AnnexeLogic>(*this);
}

}  // namespace actionnet
