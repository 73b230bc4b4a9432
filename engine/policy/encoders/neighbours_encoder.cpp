#include "policy/encoders/neighbours_encoder.h"

#include <array>

namespace pilotage {
namespace {

std::vector<Segment> segmentsOfNeighbours(const std::string& name, int count, double range,
                                          std::optional<double> speed) {
  std::vector<Segment> segments{{name + ".distance", count, "m", 0, range, Scaling::Nearness, Mirror::Same, range},
                                {name + ".ahead", count, "m", -range, range, Scaling::Linear, Mirror::Same},
                                {name + ".left", count, "m", -range, range, Scaling::Linear, Mirror::Negated}};
  if (!speed) return segments;
  segments.push_back({name + ".speed_ahead", count, "m/s", -*speed, *speed, Scaling::Linear, Mirror::Same});
  segments.push_back({name + ".speed_left", count, "m/s", -*speed, *speed, Scaling::Linear, Mirror::Negated});
  return segments;
}

}  // namespace

NeighboursEncoder::NeighboursEncoder(const std::string& name, int count, double range,
                                     std::optional<double> speedSpan)
    : Encoder(segmentsOfNeighbours(name, count, range, speedSpan), {kHeading}, {}), count_(count), range_(range) {}

std::span<const Neighbour> NeighboursEncoder::nearest(const Neighbours& all) const {
  thread_local Neighbours inRange;
  const auto distanceTo = [](const Neighbour& neighbour) { return neighbour.offset.length(); };
  inRange.clear();
  std::ranges::copy_if(
      all, std::back_inserter(inRange), [&](double distance) { return distance < range_; }, distanceTo);
  std::ranges::stable_sort(inRange, {}, distanceTo);
  return std::span(inRange).first(std::min(count_, inRange.size()));
}

void NeighboursEncoder::encode(const Reading& reading, const EncoderContext& /*context*/, ObservationState& state,
                               std::span<float> values) const {
  const Vec2 axis = Vec2::polar(state.signals[kHeading]);
  std::ranges::fill(values, 0.0F);
  std::ranges::fill(values.first(count_), static_cast<float>(range_));
  size_t place = 0;
  for (const Neighbour& neighbour : nearest(std::get<Neighbours>(reading))) {
    const Vec2 offset = neighbour.offset.seenAlong(axis);
    const Vec2 velocity = neighbour.velocity.seenAlong(axis);
    const std::array fields{neighbour.offset.length(), offset.x, offset.y, velocity.x, velocity.y};
    for (size_t field = 0; field < segments().size(); ++field)
      values[field * count_ + place] = static_cast<float>(fields[field]);
    ++place;
  }
}

}  // namespace pilotage
