#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "actionnet/internal/physics/shapes/piece_set.hpp"
#include "io/text.hpp"
#include "runner/reports/reports.hpp"

namespace actionnet::kit {
namespace {

constexpr double canvas_width = 880;
constexpr double canvas_height = 440;
constexpr size_t most_bodies_drawn = 1500;

// From the world to the canvas.
struct View {
  double centre_x;
  double centre_y;
  double zoom;

  double x(double world_x) const { return (world_x - centre_x) * zoom + canvas_width / 2; }
  double y(double world_y) const { return (world_y - centre_y) * zoom + canvas_height / 2; }
};

// About its position.
double reach_of(const World& world, const Body& body) {
  const Compound* compound = find_compound(world, body);
  return compound != nullptr ? compound->radius : outer_radius(body.shape);
}

// Frames the first body that differs, in both worlds, with a margin around it.
View view_of(const BothStates& states) {
  const BodyId id = states.differences.front().body;
  const Body* expected = find_body(states.expected.world, id);
  const Body* actual = find_body(states.actual.world, id);
  const std::vector<Body> movers = all_movers(states.expected.world);
  const Body fallback = movers.empty() ? Body{} : movers.front();
  const Body& a = *(expected != nullptr ? expected : actual != nullptr ? actual : &fallback);
  const Body& b = actual != nullptr ? *actual : a;
  const double apart =
      std::hypot(1.0 * a.position.x - b.position.x, 1.0 * a.position.y - b.position.y);
  const double height = std::max(8.0 * reach_of(states.expected.world, a), 120.0 * pixel) + apart;
  return {a.position.x / 2.0 + b.position.x / 2.0, a.position.y / 2.0 + b.position.y / 2.0,
          canvas_height / height};
}

bool is_in_view(const World& world, const Body& body, const View& view) {
  const double reach = reach_of(world, body) * view.zoom;
  return std::abs(view.x(body.position.x) - canvas_width / 2) < canvas_width / 2 + reach &&
         std::abs(view.y(body.position.y) - canvas_height / 2) < canvas_height / 2 + reach;
}

std::string draw_collider(const Collider& collider, double zoom) {
  std::string points;
  for (const Vec2 point : points_of(collider)) {
    points += fmt::format("{:.1f},{:.1f} ", point.x * zoom, point.y * zoom);
  }
  const OutlineKind kind = collider.outline.kind;
  const std::string style =
      fmt::format("{}{}", kind >= OutlineKind::chain ? "fill:none;" : "",
                  collider.sensor ? "stroke-dasharray:4 3;fill-opacity:.3" : "");
  return fmt::format(R"(<{} points="{}" style="{}"/>)",
                     kind == OutlineKind::chain ? "polyline" : "polygon", points, style);
}

// A line from each body's position to its anchor, and one between the anchors.
std::string draw_joints(const World& world, const View& view) {
  std::string out;
  for (const Joint& joint :
       world.joints.all().first(std::min(world.joints.all().size(), most_bodies_drawn))) {
    const Result<JointReading> reading = read_joint(world, joint.id);
    if (!reading) continue;
    const auto at = [&](Vec2 point) {
      return fmt::format("{:.1f} {:.1f}", view.x(point.x), view.y(point.y));
    };
    const auto end_of = [&](BodyId id, Vec2 anchor) {
      const Body& body = *find_body(world, id);
      return at(is_static(body) ? anchor : body.position);
    };
    out += fmt::format(
        R"(<g class="joint"><title>{} joint {}</title><path d="M{}L{}L{}L{}"/><circle cx="{:.1f}" cy="{:.1f}" r="3"/></g>)",
        name_of(joint.kind), raw(joint.id), end_of(joint.a, reading->anchor_a),
        at(reading->anchor_a), at(reading->anchor_b), end_of(joint.b, reading->anchor_b),
        view.x(reading->anchor_b.x), view.y(reading->anchor_b.y));
  }
  return out;
}

std::string draw_shape(const World& world, const Body& body, double zoom) {
  return visit_shape(
      body.shape,
      [&](shapes::Circle circle) {
        return fmt::format(R"(<circle r="{0:.1f}"/><path class="spoke" d="M0 0H{0:.1f}"/>)",
                           circle.radius * zoom);
      },
      [&](shapes::Box box) {
        const double width = box.half.x * zoom;
        const double height = box.half.y * zoom;
        return fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)",
                           -width, -height, 2 * width, 2 * height);
      },
      [&](shapes::Capsule capsule) {
        // A faulty port's state need not be legal.
        const Vec2 half{std::clamp(capsule.half.x, 1, limits::static_half_size),
                        std::clamp(capsule.half.y, 1, limits::static_half_size)};
        return draw_collider({{OutlineKind::capsule, half}}, zoom);
      },
      [&](shapes::Compound /*compound*/) {
        std::string out;
        for (const Collider& collider : colliders_of(world, body)) {
          out += draw_collider(collider, zoom);
        }
        return out;
      });
}

std::string draw_body(const World& world, const Body& body, std::string_view style,
                      const View& view, const BodyNames& names) {
  const double x = view.x(body.position.x);
  const double y = view.y(body.position.y);
  std::string out = fmt::format(
      R"svg(<g class="{}{}"><title>body {} {}</title><g transform="translate({:.1f} {:.1f}) rotate({:.3f})">)svg",
      style, body.sensor ? " sensor" : "", raw(body.id), escaped(name_in(names, body.id)), x, y,
      raw(body.angle) * 360.0 / full_turn);
  out += draw_shape(world, body, view.zoom);
  out += "</g>";
  const double arrow = std::hypot(body.velocity.x, body.velocity.y) * view.zoom / 10;
  if (arrow >= 4) {
    out += fmt::format(
        R"svg(<path transform="translate({:.1f} {:.1f}) rotate({:.1f})" d="M0 0H{:.1f}m-6 -4l6 4l-6 4"/>)svg",
        x, y, raw(atan2(body.velocity.y, body.velocity.x)) * 360.0 / full_turn, arrow);
  }
  return out + "</g>";
}

// The longest of 1, 10, 100... px that takes at most a quarter of the width.
std::string draw_scale(const View& view) {
  const double pixels = std::pow(10, std::floor(std::log10(canvas_width / 4 / view.zoom / pixel)));
  return fmt::format(
      R"(<g class="scale"><path d="M16 {0}v6h{1:.1f}v-6"/><text x="22" y="{0}">{2:g} px</text></g>)",
      canvas_height - 20, pixels * pixel * view.zoom, pixels);
}

}  // namespace

std::string draw_states(const BothStates& states) {
  const View view = view_of(states);
  std::set<BodyId> differing;
  for (const Difference& difference : states.differences) differing.insert(difference.body);

  std::vector<Body> bodies = all_bodies(states.expected.world);
  for (const Body& wall : walls_of(states.expected.world.settings)) bodies.push_back(wall);
  std::string behind;
  std::string in_front;
  size_t drawn = 0;
  for (const Body& body : bodies) {
    if (!is_in_view(states.expected.world, body, view)) continue;
    if (differing.contains(body.id)) {
      in_front += draw_body(states.expected.world, body, "expected", view, states.names);
    } else if (drawn++ < most_bodies_drawn) {
      behind += draw_body(states.expected.world, body, is_static(body) ? "ground" : "same", view,
                          states.names);
    }
  }
  for (const Body& body : all_bodies(states.actual.world)) {
    if (differing.contains(body.id) && is_in_view(states.actual.world, body, view)) {
      in_front += draw_body(states.actual.world, body, "actual", view, states.names);
    }
  }
  return fmt::format(
      R"(<svg viewBox="0 0 {} {}" role="img" aria-label="The expected and the actual world">{}{}{}</svg>)",
      canvas_width, canvas_height, behind, in_front + draw_joints(states.expected.world, view),
      draw_scale(view));
}

}  // namespace actionnet::kit
