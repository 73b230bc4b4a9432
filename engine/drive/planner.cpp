#include "drive/planner.h"

#include <fmt/format.h>

#include "drive/baseline.h"
#include "drive/grid_search.h"

namespace pilotage {
namespace {

// Distances here are in vehicle lengths.
constexpr double kRoamDistance = 80;
constexpr double kRoamBetweenSearches = 16;
constexpr double kTrialDistance = 6;
constexpr double kStallDistance = 8;  // it has stalled if it gains one length in the time that this takes
constexpr int kLeastTrialSteps = 10;
constexpr int kMostTrialSteps = 60;

/// Holds a course for a while, then goes back to the way.
struct Move {
  double turn = 0;  // from the present heading
  double hold = 0;  // share of the trial
  double pace = 1;
};

/// Follows a way for one vehicle in one step.
class Follower {
 public:
  /// If `bold`, it keeps close to the way and accepts little room.
  Follower(const World& world, int agent, const Polyline& way, double progress, bool bold)
      : world_(world.state()),
        agent_(agent),
        spec_(world.stage().vehicle(agent)),
        way_(way),
        progress_(progress),
        bold_(bold),
        size_(spec_.body.bounds().size()),
        seconds_(world.stage().task.step),
        stride_(spec_.dynamics->topSpeed() * seconds_),
        steps_(std::clamp(static_cast<int>(kTrialDistance * size_.x / stride_), kLeastTrialSteps, kMostTrialSteps)),
        controls_(spec_.controlIndices.size()) {}

  void choose(std::span<double> controls) {
    Move best;
    auto [bestScore, clean] = tryMove(best);
    for (const double pace : {1.0, 0.4}) {
      for (const double turn : {0.0, 0.25, -0.25, 0.6, -0.6, 1.3, -1.3, 3.0, -3.0}) {
        for (const double hold : {0.25, 0.7}) {
          if (clean) break;
          const Move move{turn, turn == 0 && hold < 0.5 ? 0 : hold, pace};
          if (const double score = tryMove(move).first; score > bestScore)
            std::tie(best, bestScore) = std::pair(move, score);
        }
      }
    }
    steer(world_.vehicles[agent_], best, 0, progress_, controls);
  }

 private:
  void steer(const VehicleState& vehicle, const Move& move, int step, double progress,
             std::span<double> controls) const {
    const double lookahead = std::max((bold_ ? 0.75 : 2) * size_.x, 2 * stride_);
    const Vec2 target =
        step < move.hold * steps_
            ? vehicle.pose.position + Vec2::polar(world_.vehicles[agent_].pose.yaw + move.turn, lookahead)
            : way_.at(std::min(progress + lookahead, way_.length())).position;
    spec_.dynamics->steer(vehicle, target, move.pace, seconds_, controls);
    for (size_t i = 0; i < controls.size(); ++i) {
      controls[i] = std::clamp(controls[i], spec_.dynamics->controls()[i].low, spec_.dynamics->controls()[i].high);
    }
  }

  /// The body as three discs, against everything where it will be by then. Teammates are taken to hold their
  /// course.
  double clearance(const Pose& pose, double elapsed) {
    const double radius = spec_.body.isCircle() ? spec_.reach : size_.y * 0.6;
    pieces_.clear();
    world_.episode->collectStill(Box::around(pose.position, spec_.reach + size_.y), pieces_);
    for (size_t i = 0; i < world_.moverTravel.size(); ++i) {
      const Mover& mover = world_.episode->movers[i];
      pieces_.push_back(Piece::whole(mover.shape, mover.offset(world_.moverTravel[i] + mover.speed * elapsed)));
    }
    for (const VehicleState& other : world_.vehicles) {
      if (other.running() && &other != &world_.vehicles[agent_])
        pieces_.push_back(Piece::whole(other.body, other.velocity * elapsed));
    }
    const Vec2 toNose = Vec2::polar(pose.yaw, std::max(0.0, size_.x / 2 - radius / 2));
    double least = size_.y;
    for (const Piece& piece : pieces_) {
      for (const double place : {-1, 0, 1}) {
        if (place == 0 || !spec_.body.isCircle())
          least = std::min(least, piece.distanceTo(pose.position + toNose * place) - radius);
      }
    }
    return least;
  }

  /// How good the move is, and whether it keeps well clear of everything.
  std::pair<double, bool> tryMove(const Move& move) {
    VehicleState vehicle = world_.vehicles[agent_];
    const std::optional<Goal>& goal = world_.episode->goals[agent_];
    double progress = progress_;
    double squeeze = 0;
    double stray = 0;
    for (int step = 0; step < steps_; ++step) {
      steer(vehicle, move, step, progress, controls_);
      vehicle.pose.yaw += spec_.dynamics->turnAtOnce(controls_);
      const Motion motion = spec_.dynamics->advance(vehicle, controls_, seconds_, *world_.episode);
      vehicle.pose = {vehicle.pose.position + motion.shift, vehicle.pose.yaw + motion.turn};
      const double room = clearance(vehicle.pose, (step + 1) * seconds_) / size_.y;
      if (room <= 0) return {-1e3 + step + room, false};
      squeeze += std::pow(std::max(0.0, 1 - room / (bold_ ? 0.05 : 0.6)), 2) / steps_;
      progress = way_.nearest(vehicle.pose.position, progress, progress + 3 * stride_);
      stray = (way_.at(progress).position - vehicle.pose.position).length();
      if (goal && (goal->centre - vehicle.pose.position).length() < goal->radius) {
        progress = progress_ + (2 * steps_ - step) * stride_;
        break;
      }
    }
    return {(progress - progress_ - stray / 2) / (steps_ * stride_) - 6 * squeeze, squeeze < 0.005};
  }

  const WorldState& world_;
  int agent_;
  const VehicleSpec& spec_;
  const Polyline& way_;
  double progress_;
  bool bold_;
  Vec2 size_;
  double seconds_;
  double stride_;  // m in a step at top speed
  int steps_;
  std::vector<double> controls_;
  std::vector<Piece> pieces_;
};

class Planner : public Baseline {
  using Following = DriverMemory::Following;

  static Following search(const World& world, int agent, bool bold) {
    const Vec2 size = world.stage().vehicle(agent).body.bounds().size();
    const Pose& pose = world.state().vehicles[agent].pose;
    const std::optional<Goal>& goal = world.state().episode->goals[agent];
    std::optional<Polyline> way = searchGrid(
        *world.state().episode, {pose, size.y * (bold ? 0.53 : 0.6), size.x, goal, kRoamDistance * size.x, bold});
    const Vec2 straightOn = goal ? goal->centre : pose.toWorld({kRoamDistance * size.x, 0});
    return {.path = std::make_shared<const Polyline>(way ? std::move(*way) : Polyline({pose.position, straightOn})),
            .bold = bold};
  }

  void control(World& world, int agent, std::span<double> controls) const override {
    const VehicleSpec& spec = world.stage().vehicle(agent);
    if (spec.dynamics->topSpeed() == 0) {
      throw InputError(
          fmt::format("the planner serves vehicles that steer in the plane, and '{}' does not; compare "
                      "with 'straight' or 'random' instead",
                      spec.name));
    }
    const VehicleState& vehicle = world.state().vehicles[agent];
    if (!vehicle.running()) return;
    Following& plan = world.memoryOf(agent).following;
    if (!plan.path) plan = search(world, agent, false);
    const double length = spec.body.bounds().size().x;
    const double stride = spec.dynamics->topSpeed() * world.stage().task.step;
    plan.progress =
        plan.path->nearest(vehicle.pose.position, plan.progress, plan.progress + 2 * length + 3 * stride);
    const bool strayed = (plan.path->at(plan.progress).position - vehicle.pose.position).length() > 3 * length;
    const bool roamed =
        !spec.goal && plan.progress > std::min(kRoamBetweenSearches * length, plan.path->length() / 2);
    if (plan.progress > plan.lastGain + length)
      std::tie(plan.lastGain, plan.stepsSinceGain) = std::pair(plan.progress, 0);
    const bool stalled = spec.goal && !plan.bold && ++plan.stepsSinceGain * stride > kStallDistance * length;
    if (strayed || roamed || stalled) plan = search(world, agent, plan.bold || stalled);
    Follower(world, agent, *plan.path, plan.progress, plan.bold).choose(controls);
  }
};

}  // namespace

SharedDriver makePlanner() {
  return std::make_shared<Planner>();
}

}  // namespace pilotage
