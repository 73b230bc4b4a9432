#include "parts/sensors/types.h"
#include "policy/encoders/neighbours_encoder.h"
#include "world/episode.h"

namespace pilotage {
namespace {

/// Finds the obstacles or the vehicles in range, each by its nearest point.
class NearestSensor : public Sensor {
 public:
  enum class Of { Obstacles, Teammates, Others };

  NearestSensor(Of of, double range, const std::shared_ptr<const NeighboursEncoder>& encoder)
      : Sensor(encoder), of_(of), range_(range), encoder_(*encoder) {}

  void measure(const WorldState& world, int vehicle, Random& /*noise*/, Reading& reading) const override {
    Neighbours& found = reused<Neighbours>(reading);
    found.clear();
    of_ == Of::Obstacles ? findObstacles(world, vehicle, found) : findVehicles(world, vehicle, found);
  }

  void sketch(const WorldState& world, int vehicle, Sketch& sketch) const override {
    Reading reading;
    Random unused;
    measure(world, vehicle, unused, reading);
    Sketch::Fan fan{world.vehicles[vehicle].pose.position, range_, true, {}};
    for (const Neighbour& neighbour : encoder_.nearest(std::get<Neighbours>(reading)))
      fan.ends.push_back(fan.origin + neighbour.offset);
    sketch.fans.push_back(std::move(fan));
  }

 private:
  void findObstacles(const WorldState& world, int vehicle, Neighbours& found) const {
    thread_local std::vector<Piece> pieces;
    thread_local std::vector<const Shape*> shapes;  // of those found, since one may come in several pieces
    const Vec2 centre = world.vehicles[vehicle].pose.position;
    pieces.clear();
    shapes.clear();
    world.collectObstacles(Box::around(centre, range_), pieces);
    for (const Piece& piece : pieces) {
      const Vec2 offset = piece.nearestTo(centre) - centre;
      if (offset.length() >= range_) continue;
      const size_t index = std::ranges::find(shapes, piece.shape) - shapes.begin();
      if (index == shapes.size()) {
        shapes.push_back(piece.shape);
        found.push_back({offset, {}});
      } else if (offset.length() < found[index].offset.length()) {
        found[index].offset = offset;
      }
    }
  }

  void findVehicles(const WorldState& world, int vehicle, Neighbours& found) const {
    const Stage& stage = *world.episode->stage;
    const VehicleState& self = world.vehicles[vehicle];
    for (int agent = 0; agent < stage.agents(); ++agent) {
      const VehicleState& other = world.vehicles[agent];
      const bool isTeammate = stage.vehicle(agent).team == stage.vehicle(vehicle).team;
      if (agent == vehicle || !other.running() || isTeammate != (of_ == Of::Teammates)) continue;
      const Vec2 offset = Piece::whole(other.body).nearestTo(self.pose.position) - self.pose.position;
      if (offset.length() < range_) found.push_back({offset, other.velocity - self.velocity});
    }
  }

  Of of_;
  double range_;
  const NeighboursEncoder& encoder_;
};

}  // namespace

std::unique_ptr<Sensor> makeNearestSensor(Section& section, const SensorContext& /*context*/) {
  const auto of = static_cast<NearestSensor::Of>(section.choice(
      "of", {"obstacles", "teammates", "others"},
      "What it reports. `others` are the vehicles of other teams. Vehicles come with their velocities."));
  const int count = section.count("count", 5, {1, 256}, "How many.");
  const double range =
      section.number("range", 25, {0.01, 1e5}, "m", "From the vehicle's centre to their nearest point.");
  std::optional<double> speedSpan;
  if (of != NearestSensor::Of::Obstacles)
    speedSpan = section.number("speed_span", 10, {0.01, 1e4}, "m/s", "The relative speeds to expect.");
  return std::make_unique<NearestSensor>(
      of, range, std::make_shared<NeighboursEncoder>(section.name(), count, range, speedSpan));
}

}  // namespace pilotage
