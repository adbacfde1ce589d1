#include "game/records.hpp"

#include "actionnet/world/text.hpp"

namespace actionnet::godot {
namespace {

void describe_event() {
  using Self = Boxed<Event>;
  Class<Self>(
      "Two bodies have begun or ceased to touch or overlap, or their joint has broken. Either may "
      "be gone by now.")
      .enumeration<EventKind>("")
      .property(
          "kind", "What happened.", +[](Self& self) { return self.value.kind; })
      .property(
          "a", "The sensor, or the body that is not dynamic, or else the lower id.",
          +[](Self& self) { return self.value.pair.a; })
      .property(
          "b", "The other body.", +[](Self& self) { return self.value.pair.b; })
      .property(
          "collider_a", "Which of a's colliders, or 0 if it has a plain shape.",
          +[](Self& self) { return self.value.pair.collider_a; })
      .property(
          "collider_b", "The same for b.", +[](Self& self) { return self.value.pair.collider_b; })
      .property(
          "joint", "The joint that has broken, or 0.", +[](Self& self) { return self.value.joint; })
      .property(
          "point", "Where a contact began.", +[](Self& self) { return self.value.point; })
      .property(
          "normal", "The direction from a to b, where a contact began.",
          +[](Self& self) { return raw(self.value.normal); })
      .property(
          "speed", "How fast they were closing, when a contact began.",
          +[](Self& self) { return self.value.speed; })
      .method(
          "other(body)", "The body that this one met, or 0 if the event is not about it.",
          +[](Self& self, BodyId body) {
            const auto [a, b] = self.value.pair;
            return body == a ? b : body == b ? a : BodyId::none;
          });
}

void describe_ray_hit() {
  using Self = Boxed<RayHit>;
  Class<Self>("Where a ray enters a body, or a shape that is cast meets one.")
      .property(
          "body", "Its id. The walls are 1 to 4.", +[](Self& self) { return self.value.body; })
      .property(
          "collider", "Which of its colliders, or 0 if it has a plain shape.",
          +[](Self& self) { return self.value.collider; })
      .property(
          "distance", "From the ray's start.", +[](Self& self) { return self.value.distance; })
      .property(
          "point", "On its outline.", +[](Self& self) { return self.value.point; })
      .property(
          "normal", "The direction out of it there.",
          +[](Self& self) { return raw(self.value.normal); });
}

void describe_effect() {
  using Self = Boxed<EffectNotice>;
  Class<Self>(
      "A sound or a spark that a rule has emitted. It plays once, however often its tick is run.")
      .property(
          "kind", "What [method ActionNetSchema.add_effect] gave.",
          +[](Self& self) { return self.value.effect.kind; })
      .property(
          "key", "Tells it from others of its kind: usually a seat or a body.",
          +[](Self& self) { return self.value.effect.key; })
      .property(
          "position", "As the rule gave it.",
          +[](Self& self) { return self.value.effect.position; })
      .property(
          "strength", "As the rule gave it.",
          +[](Self& self) { return self.value.effect.strength; })
      .property(
          "tick", "That emitted it.", +[](Self& self) { return self.value.tick; })
      .property(
          "serial", "It is the same when the effect is confirmed or cancelled.",
          +[](Self& self) { return self.value.serial; });
}

void describe_member() {
  using Self = Boxed<Member>;
  Class<Self>("What everyone knows of one who is in a room. It is a copy, which does not change.")
      .constant("SERVER", static_cast<int64_t>(raw(Identity::server)), "The server's identity.")
      .constant("EVERYONE", static_cast<int64_t>(raw(Identity::everyone)),
                "In place of an identity, it sends a message to all.")
      .property(
          "identity", "It lasts from match to match.",
          +[](Self& self) { return self.value.identity; })
      .property(
          "display_name", "A stranger's text, so never show it as BBCode.",
          +[](Self& self) { return made_printable(self.value.display_name); })
      .property(
          "seat", "0 for a spectator.", +[](Self& self) { return self.value.seat; })
      .property(
          "is_playing", "Its player is in the world.",
          +[](Self& self) { return self.value.is_playing; })
      .property(
          "is_away", "It has dropped, and may come back.",
          +[](Self& self) { return self.value.is_away; })
      .property(
          "is_ready", "In the lobby.", +[](Self& self) { return self.value.is_ready; })
      .property(
          "is_bot", "Or a guest, such as a load test.",
          +[](Self& self) { return self.value.is_bot; })
      .property(
          "choices", "What it has picked, in the order in which the choices are declared.",
          +[](Self& self) {
            return Numbers(self.value.choices.begin(), self.value.choices.end());
          });
}

void describe_message() {
  using Self = Boxed<Message>;
  Class<Self>("One of the game's own messages. Its values are within their declared limits.")
      .property(
          "kind", "What [method ActionNetSchema.add_message] gave.",
          +[](Self& self) { return self.value.id; })
      .property(
          "from", "The sender's identity, as the server knows it.",
          +[](Self& self) { return self.value.from; })
      .property(
          "to", "Only the server and the sender know it.",
          +[](Self& self) { return self.value.to; })
      .property(
          "values", "One for each field.", +[](Self& self) {
            std::vector<Variant> values;
            for (const Argument& value : self.value.values) {
              values.push_back(std::visit([](const auto& one) { return to_variant(one); }, value));
            }
            return values;
          });
}

void describe_item_step() {
  using Self = Boxed<ItemStep>;
  Class<Self>(
      "One step of a transaction on inventories. Each names the item that it expects, so "
      "that one which comes too late cannot take something else.")
      .enumeration<Action>("")
      .enumeration<Outcome>("")
      .property(
          "action", "What it does.", +[](Self& self) { return self.value.action; })
      .property(
          "body", "Whose inventory it acts on, or takes from.",
          +[](Self& self) { return self.value.body; })
      .property(
          "to_body", "Whose it gives to.", +[](Self& self) { return self.value.to_body; })
      .property(
          "item", "Or 0.", +[](Self& self) { return self.value.item; })
      .property(
          "count", "How many.", +[](Self& self) { return self.value.count; })
      .function(
          "add(body, item, count)", "Makes items.",
          +[](BodyId body, ItemId item, int32_t count) {
            return ItemStep::add(body, {item, count});
          })
      .function(
          "remove(body, item, count)", "Destroys items.",
          +[](BodyId body, ItemId item, int32_t count) {
            return ItemStep::remove(body, {item, count});
          })
      .function(
          "transfer(from, to, item, count)", "Moves items to wherever they fit in another body.",
          +[](BodyId from, BodyId to, ItemId item, int32_t count) {
            return ItemStep::transfer(from, to, {item, count});
          })
      .function(
          "move(from, slot, to, to_slot, item)", "Swaps a stack with whatever is there.",
          +[](BodyId from, uint8_t slot, BodyId to, uint8_t to_slot, ItemId item) {
            return ItemStep::move({from, slot}, {to, to_slot}, item);
          })
      .function(
          "merge(from, slot, to, to_slot, item)", "Adds a stack to another, as far as it fits.",
          +[](BodyId from, uint8_t slot, BodyId to, uint8_t to_slot, ItemId item) {
            return ItemStep::merge({from, slot}, {to, to_slot}, item);
          })
      .function(
          "split(from, slot, to, to_slot, item, count)", "Moves part of a stack to an empty slot.",
          +[](BodyId from, uint8_t slot, BodyId to, uint8_t to_slot, ItemId item, int32_t count) {
            return ItemStep::split({from, slot}, {to, to_slot}, {item, count});
          })
      .function("open(body)", "Lets the player see and touch an inventory that is in reach.",
                &ItemStep::open)
      .function("close(body)", "Walking away does the same.", &ItemStep::close);
}

void describe_input() {
  using Self = HeldInput;
  Class<Self>(
      "The buttons and axes that a bot or a test holds. They stay as they are until it sets them "
      "again.")
      .method(
          "set_button(button, is_down)", "Holds or releases it.",
          +[](Self& self, Button button, bool is_down) {
            self.input.buttons &= ~bit_of(button);
            self.input.buttons |= is_down ? bit_of(button) : 0;
          })
      .method(
          "set_axis(axis, value)", "In its declared steps, to which it is clamped.",
          +[](Self& self, Axis axis, int64_t value) {
            self.input.axes[raw(axis)] =
                static_cast<int16_t>(clamp_to(value, self.schema().axes[raw(axis)].steps));
          })
      .method(
          "release_all()", "Lets go of every button, and centres every axis.",
          +[](Self& self) { self.input = {}; });
}

template <class T>
ConversionError read_as(const Variant& variant, Argument& argument) {
  return from_variant(variant, argument.emplace<T>());
}

}  // namespace

Result<Arguments> arguments_for(const Schema& schema, MessageId id,
                                const std::vector<Variant>& values) {
  constexpr std::array readers{read_as<int32_t>, read_as<std::string>, read_as<Bytes>,
                               read_as<Identity>, read_as<Moment>};
  const MessageDef& message = schema.messages[raw(id)];
  if (values.size() != message.values.size()) {
    return mistake("the message \"" + message.name + "\" has " +
                   std::to_string(message.values.size()) + " values, not " +
                   std::to_string(values.size()));
  }
  Arguments arguments(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    const FieldDef& field = message.values[i];
    if (const ConversionError complaint = readers[raw(field.type)](values[i], arguments[i])) {
      return mistake("\"" + field.name + "\"" + *complaint);
    }
  }
  return arguments;
}

void describe_records() {
  describe_event();
  describe_ray_hit();
  describe_effect();
  describe_member();
  describe_message();
  describe_item_step();
  describe_input();
}

}  // namespace actionnet::godot
