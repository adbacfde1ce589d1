#include "game/view.hpp"

#include "actionnet/world/encoding.hpp"
#include "adapter/json.hpp"
#include "game/rigid_body/body_bindings.hpp"

namespace actionnet::godot {
namespace {

Player player_in(const View& view, Seat seat) {
  const Player* player = find_player(view.state(), seat);
  return player != nullptr ? *player : Player{};
}

void describe_players(Class<View>& view) {
  view.method(
          "seats()", "Those that have a player, in order. They count from 1.",
          +[](View& self) {
            Numbers seats;
            for (const Player& player : self.state().players) seats.push_back(raw(player.seat));
            return seats;
          })
      .method(
          "has_player(seat)", "Whether the seat is taken.",
          +[](View& self, Seat seat) { return self.game().player(seat) != nullptr; })
      .method(
          "body_of(seat)",
          "The first body that was spawned for the player, which may be gone; or 0.",
          +[](View& self, Seat seat) { return player_in(self, seat).body; })
      .method(
          "is_pressed(seat, button)", "Whether the player holds it in this tick.",
          +[](View& self, Seat seat, Button button) {
            return player_in(self, seat).pressed(button);
          })
      .method(
          "is_just_pressed(seat, button)",
          "True for exactly one tick of each press, however short that was.",
          +[](View& self, Seat seat, Button button) {
            return player_in(self, seat).just_pressed(button);
          })
      .method(
          "is_just_released(seat, button)", "True for the first tick after a press.",
          +[](View& self, Seat seat, Button button) {
            return player_in(self, seat).just_released(button);
          })
      .method(
          "axis(seat, axis)", "Within its declared steps either side of 0.",
          +[](View& self, Seat seat, Axis axis) { return player_in(self, seat).axis(axis); })
      .method(
          "button_axis(seat, negative, positive)", "-1, 0 or 1, from a pair of opposed buttons.",
          +[](View& self, Seat seat, Button negative, Button positive) {
            return player_in(self, seat).axis(negative, positive);
          });
}

void describe_variables(Class<View>& view) {
  view.method(
          "world_var(variable)", "The value of a world variable.",
          +[](View& self, WorldVariable variable) { return self.game().get(variable); })
      .method(
          "player_var(variable, seat)", "The value of a player variable.",
          +[](View& self, PlayerVariable variable, Seat seat) {
            return self.game().get(variable, seat);
          })
      .method(
          "body_var(variable, body)", "The value of a body variable.",
          +[](View& self, BodyVariable variable, BodyId id) {
            return self.game().get(variable, id);
          });
}

Stack stack_in(const View& view, BodyId id, int64_t slot) {
  const Stacks stacks = Inventories(view.schema()).stacks_of(view.game(), id);
  return slot >= 0 && slot < std::ssize(stacks) ? stacks[slot] : Stack{};
}

void describe_inventories(Class<View>& view) {
  view.method(
          "slot_count(body)", "Of its inventory; 0 if that is hidden.",
          +[](View& self, BodyId id) {
            return Inventories(self.schema()).slots_of(self.game(), id);
          })
      .method(
          "item_at(body, slot)", "0 for an empty slot. Slots count from 0.",
          +[](View& self, BodyId id, int64_t slot) { return stack_in(self, id, slot).item; })
      .method(
          "count_at(body, slot)", "How many are in the slot.",
          +[](View& self, BodyId id, int64_t slot) { return stack_in(self, id, slot).count; })
      .method(
          "count_of(body, item)", "How many are in all its slots.",
          +[](View& self, BodyId id, ItemId item) {
            return Inventories(self.schema()).count_of(self.game(), id, item);
          })
      .method(
          "opened_by(seat)", "The bodies whose inventories the player has open.",
          +[](View& self, Seat seat) {
            Numbers ids = numbers_of(Inventories(self.schema()).open_by(self.game(), seat));
            std::erase(ids, 0);
            return ids;
          });
}

void describe_picture() {
  using Self = PictureView;
  Class<Self, View> picture(
      "The bodies as somebody sees them, between two ticks. It has no players and no variables.");
  picture.method(
      "moment()", "Names this picture. Send it with a shot, for [method ActionNetRoom.as_seen_by].",
      +[](Self& self) { return self.moment(); });
  describe_body_poses(picture);
}

}  // namespace

const State& no_state() {
  static const State empty;
  return empty;
}

void PictureView::show(const Picture& picture) {
  if (!(picture.world.statics == shown_.world.statics)) ++level_edits_;
  shown_.world = picture.world;
  shown_.sections = picture.sections;
  shown_.tick = picture.moment.tick;
  moment_ = picture.moment;
}

void describe_views() {
  Class<View> view(
      "Reads the state of a match. Players are seats, bodies are ids, and everything is an integer "
      "in the units of [Physics]. What does not exist, or is hidden, reads as 0.");
  view.method(
          "tick()", "How many ticks have been simulated. It wraps at 2^32.",
          +[](View& self) { return self.state().tick; })
      .method(
          "state_hash()", "As the kit's reports show it.",
          +[](View& self) { return kit::hash_text(hash_state(self.state())); });
  describe_players(view);
  describe_variables(view);
  describe_body_view(view);
  describe_inventories(view);
  describe_picture();
}

}  // namespace actionnet::godot
