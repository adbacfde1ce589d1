#include "actionnet/rollback/input_sampler.hpp"
#include "support/matches.hpp"

namespace actionnet::testing {
namespace {

// d and u put the button down and up, and each dot is a tick. The result is 1 or 0 for each tick.
std::string samples_of(std::string_view script) {
  InputSampler sampler(drill().schema());
  std::string samples;
  for (const char letter : script) {
    if (letter == '.') {
      samples += std::to_string(sampler.sample().buttons);
    } else {
      sampler.set_button(drill().fire, letter == 'd');
    }
  }
  return samples;
}

TEST(Sampler, GivesExactlyOnePressForATapInAFrameWithNoTickOrWithThree) {
  EXPECT_EQ(samples_of(".du..."), "0100");
  EXPECT_EQ(samples_of(".d...u.."), "011100");
}

TEST(Sampler, KeepsAQuickReleaseAndADoubleTap) {
  EXPECT_EQ(samples_of("d.ud..."), "1011");
  EXPECT_EQ(samples_of("dudu....."), "10100");
}

TEST(Sampler, IgnoresKeyRepeat) { EXPECT_EQ(samples_of("ddd.d.uu.."), "1100"); }

TEST(Sampler, DoesNotPlayOnAfterAStormOfTaps) {
  EXPECT_EQ(samples_of("dudududududud......"), "101111");
}

TEST(Sampler, QuantisesAnAxisTheSameEitherWay) {
  InputSampler sampler(drill().schema());
  for (const auto& [value, step] :
       {std::pair{0, 0}, {99, 0}, {100, 1}, {-100, -1}, {600, 3}, {INT32_MIN, -3}}) {
    sampler.set_axis(drill().y, value, 600);
    EXPECT_EQ(sampler.sample().axes[1], step) << value;
  }
}

TEST(Sampler, IgnoresWhatTheGameDoesNotDeclare) {
  InputSampler sampler(drill().schema());
  sampler.set_button(Button{200}, true);
  sampler.set_axis(Axis{200}, 1, 1);
  sampler.set_axis(drill().x, 1, 0);
  EXPECT_EQ(sampler.sample(), Input{});
  sampler.set({UINT32_MAX, {999, -1, 5}});
  EXPECT_EQ(sampler.sample(), (Input{3, {100, -1}}));
}

}  // namespace
}  // namespace actionnet::testing
