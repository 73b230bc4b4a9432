#include "sim/episode.h"
#include "sim/sensors/sensor.h"

namespace pilotage {
namespace {

/// Observes the few nearest obstacles or teammates in range, nearest first, so its size does not depend on how many
/// there are. An empty place reads the full range, and no offset.
class NearestSensor : public Sensor {
 public:
  explicit NearestSensor(Section& section)
      : teammates_(section.choice("of", {"obstacles", "teammates"},
                                  "What it reports. Teammates come with their velocities.") == 1),
        count_(section.count("count", 5, {1, 256}, "How many.")),
        range_(section.number("range", 25, {0.01, 1e5}, "m", "From the vehicle's centre to their nearest point.")) {
    addSegment({section.name() + ".distance", count_, "m", 0, range_, Scaling::Nearness, Mirror::Same, range_});
    addSegment({section.name() + ".ahead", count_, "m", -range_, range_, Scaling::Linear, Mirror::Same});
    addSegment({section.name() + ".left", count_, "m", -range_, range_, Scaling::Linear, Mirror::Negated});
    if (!teammates_) return;
    const double speed = section.number("speed_span", 10, {0.01, 1e4}, "m/s", "The relative speeds to expect.");
    addSegment({section.name() + ".speed_ahead", count_, "m/s", -speed, speed, Scaling::Linear, Mirror::Same});
    addSegment({section.name() + ".speed_left", count_, "m/s", -speed, speed, Scaling::Linear, Mirror::Negated});
  }

  void sense(WorldState& world, int vehicle, std::span<float> values) const override {
    const Vec2 axis = Vec2::polar(world.vehicles[vehicle].pose.yaw);
    std::ranges::fill(values, 0.0F);
    std::ranges::fill(values.first(count_), static_cast<float>(range_));
    int place = 0;
    for (const Sighting& sighting : nearest(world, vehicle)) {
      const Vec2 offset = sighting.offset.seenAlong(axis);
      const Vec2 velocity = sighting.velocity.seenAlong(axis);
      const std::array fields{sighting.distance, offset.x, offset.y, velocity.x, velocity.y};
      for (size_t field = 0; field < segments().size(); ++field)
        values[field * count_ + place] = static_cast<float>(fields[field]);
      ++place;
    }
  }

  void sketch(const WorldState& world, int vehicle, Sketch& sketch) const override {
    Sketch::Fan fan{world.vehicles[vehicle].pose.position, range_, true, {}};
    for (const Sighting& sighting : nearest(world, vehicle)) fan.ends.push_back(fan.origin + sighting.offset);
    sketch.fans.push_back(std::move(fan));
  }

 private:
  struct Sighting {
    const Shape* shape;
    double distance;
    Vec2 offset;
    Vec2 velocity;
  };

  std::span<const Sighting> nearest(const WorldState& world, int vehicle) const {
    thread_local std::vector<Piece> pieces;
    thread_local std::vector<Sighting> sightings;
    const VehicleState& self = world.vehicles[vehicle];
    const Box region = Box::around(self.pose.position, range_);
    const auto sight = [&](const Piece& piece, Vec2 velocity) {
      const Vec2 offset = piece.nearestTo(self.pose.position) - self.pose.position;
      if (offset.length() >= range_) return;
      const Sighting sighting{piece.shape, offset.length(), offset, velocity};
      const auto same = std::ranges::find(sightings, piece.shape, &Sighting::shape);
      if (same == sightings.end()) return sightings.push_back(sighting);
      if (sighting.distance < same->distance) *same = sighting;
    };
    pieces.clear();
    sightings.clear();
    if (!teammates_) world.collectObstacles(region, pieces);
    for (const Piece& piece : pieces) sight(piece, {});
    for (const VehicleState& other : world.vehicles) {
      if (teammates_ && &other != &self && other.running())
        sight(Piece::whole(other.body), other.velocity - self.velocity);
    }
    std::ranges::stable_sort(sightings, {}, &Sighting::distance);
    return std::span(sightings).first(std::min<size_t>(count_, sightings.size()));
  }

  bool teammates_;
  int count_;
  double range_;
};

}  // namespace

std::unique_ptr<Sensor> makeNearestSensor(Section& section, const SensorContext& /*context*/) {
  return std::make_unique<NearestSensor>(section);
}

}  // namespace pilotage
