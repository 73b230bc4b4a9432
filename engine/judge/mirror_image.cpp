#include "judge/mirror_image.h"

namespace pilotage {
namespace {

/// -1 for each signal that is positive to the left, and 1 for the others.
std::vector<double> signsInAMirror(const SignalTable& signals, const VehicleSpec& spec) {
  std::vector<double> signs(signals.all().size(), 1);
  signs[kYawRate] = signs[kHeadingError] = -1;
  for (size_t slot = 0; slot < signs.size(); ++slot) {
    if (signals.all()[slot].name == "slip" && !signals.all()[slot].own) signs[slot] = -1;
  }
  for (const auto& [slot, segment] : spec.dynamics->ownStates()) {
    if (segment.mirror == Mirror::Negated) signs[slot] = -1;
  }
  for (size_t i = 0; i < spec.controlSignals.size(); ++i) {
    if (spec.dynamics->controls()[i].mirror == Mirror::Negated) signs[spec.controlSignals[i]] = -1;
  }
  return signs;
}

}  // namespace

MirrorImage::MirrorImage(const WorldState& start, int agent, std::optional<Reflection> reflection,
                         std::vector<size_t> formulaSensors)
    : world_(start),
      agent_(agent),
      reflection_(reflection),
      formulaSensors_(std::move(formulaSensors)),
      signs_(reflection ? signsInAMirror(stage().signals, stage().vehicle(agent))
                        : std::vector<double>(signals().size(), 1)),
      readings_(stage().vehicle(agent).sensors.size()) {
  const VehicleState& real = start.vehicles[agent];
  std::vector<double>& own = world_.vehicles[agent].signals;
  std::ranges::fill(own, 0);
  for (const OwnState& state : stage().vehicle(agent).dynamics->ownStates())
    own[state.slot] = reflected(real, state.slot);
  copyBuiltInSignals(real);
  stage().signals.remember(own);
  evaluateSensors();
}

Motion MirrorImage::follow(const WorldState& real) {
  const VehicleSpec& spec = stage().vehicle(agent_);
  VehicleState& self = world_.vehicles[agent_];
  stage().signals.remember(self.signals);
  std::vector<double> controls;
  for (const int slot : spec.controlSignals)
    controls.push_back(self.signals[slot] = reflected(real.vehicles[agent_], slot));

  const double step = stage().task.step;
  Motion rates;
  // A truck's motion is its route's, which belongs to the world.
  for (int slice = 0; slice < stage().slices && !spec.dynamics->followsRoute(); ++slice) {
    const Motion motion = spec.dynamics->advance(self, controls, step / stage().slices, *world_.episode);
    rates.shift = rates.shift + motion.shift * (1 / step);
    rates.turn += motion.turn / step;
    rates.rise += motion.rise / step;
  }
  copyBuiltInSignals(real.vehicles[agent_]);
  evaluateSensors();
  return rates;
}

void MirrorImage::copyBuiltInSignals(const VehicleState& real) {
  VehicleState& self = world_.vehicles[agent_];
  for (int slot = 0; slot < std::ssize(signs_); ++slot) {
    const SignalTable::Signal& signal = stage().signals.all()[slot];
    if (signal.provided && !signal.own) self.signals[slot] = reflected(real, slot);
  }
  self.pose = real.pose;
  if (!reflection_) return;
  self.pose = reflection_->ofPose(real.pose);
  const Vec2 flow = reflection_->ofVector({real.signals[kFlowX], real.signals[kFlowY]});
  self.signals[kX] = self.pose.position.x;
  self.signals[kY] = self.pose.position.y;
  self.signals[kHeading] = self.pose.yaw;
  self.signals[kFlowX] = flow.x;
  self.signals[kFlowY] = flow.y;
}

void MirrorImage::evaluateSensors() {
  for (const size_t sensor : formulaSensors_) {
    const ObservationBuilder::Input& input = stage().vehicle(agent_).observer.inputs()[sensor];
    input.encoder->encode({}, {}, world_.vehicles[agent_], {&readings_[sensor], size_t(input.size)});
  }
}

}  // namespace pilotage
