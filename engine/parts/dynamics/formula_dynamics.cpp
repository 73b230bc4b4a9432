#include "formulas/formulas.h"
#include "parts/defined_value.h"
#include "parts/dynamics/integration.h"
#include "world/dynamics.h"

namespace pilotage {
namespace {

/// A model whose state derivatives are formulas in the scenario, integrated by Runge-Kutta.
class FormulaDynamics : public Dynamics {
 public:
  FormulaDynamics(Section& section, SignalTable& signals)
      : tick_(section.number("tick", 0.05, {1e-4, 100}, "s", "The longest step of the integration.")) {
    for (Section& part : section.parts("controls", "What the policy sets, by name. Each is a signal.")) {
      signals.checkOwnName(part);
      const Segment described = readValue(part, part.range("span", {-1, 1}, {}, "", "Its limits."));
      addControl({part.name(), described.unit, described.low, described.high, described.mirror});
      signals.provideOwn(part.name(), described.unit);
    }
    if (controls().empty())
      section.error("controls", "the model has no control; add one, such as 'push: {span: -1..1}'");
    Section pose = section.section("rates", "How fast the pose changes.");
    for (const char* key : {"x", "y", "heading"})
      rates_.read(pose, key, "The formula for its derivative.", signals);
    for (Section& part :
         section.parts("states", "Further states, by name. Each is a signal, and `own_state` observes it.")) {
      signals.checkOwnName(part);
      const Segment described =
          readValue(part, part.range("span", {-1, 1}, {}, "", "The limits that it is kept within."));
      slots_.push_back(addState(signals, described, SignalTable::kOwnHelp));
      limits_.push_back({described.low, described.high});
      starts_.push_back(part.number("start", 0, {}, "", "Its value when an episode starts."));
      rates_.read(part, "rate", "The formula for its derivative.", signals);
    }
  }

  double longestSlice() const override { return tick_; }
  double topSpeed() const override { return 0; }

  void start(VehicleState& vehicle, const Episode& /*episode*/, int /*agent*/) const override {
    for (size_t i = 0; i < starts_.size(); ++i) vehicle.signals[slots_[kPoseValues + i]] = starts_[i];
  }

  Motion advance(VehicleState& vehicle, std::span<const double> /*controls*/, double seconds,
                 const Episode& /*episode*/) const override {
    thread_local std::vector<double> scratch;
    scratch = vehicle.signals;
    std::vector<double> state;  // the values of `slots_`, then the path's length
    for (const int slot : slots_) state.push_back(scratch[slot]);
    state.push_back(0);
    rungeKutta(state, seconds, [&](const std::vector<double>& values) {
      for (size_t i = 0; i < slots_.size(); ++i) scratch[slots_[i]] = limited(i, values[i]);
      const std::span<const double> rates = rates_.evaluate(scratch);
      std::vector<double> all{1};
      all.insert(all.end(), rates.begin(), rates.end());
      all.push_back(Vec2{rates[0], rates[1]}.length());
      return all;
    });
    for (size_t i = kPoseValues; i < slots_.size(); ++i) vehicle.signals[slots_[i]] = limited(i, state[i]);
    const Motion motion{Vec2{state[1], state[2]} - vehicle.pose.position, state[3] - vehicle.pose.yaw,
                        state.back()};
    vehicle.signals[kSpeed] = motion.shift.length() / seconds;
    vehicle.signals[kYawRate] = motion.turn / seconds;
    return motion;
  }

  /// Nothing is known of what the controls do.
  bool hasSteeringRule() const override { return false; }

  void steer(const VehicleState& /*vehicle*/, Vec2 /*target*/, double /*pace*/, double /*seconds*/,
             std::span<double> /*controls*/) const override {
    throw InputError(
        "a vehicle made of formulas has no rule for steering; compare with 'random' or 'idle' instead");
  }

 private:
  static constexpr size_t kPoseValues = 4;

  double limited(size_t index, double value) const {
    return index < kPoseValues
               ? value
               : std::clamp(value, limits_[index - kPoseValues].low, limits_[index - kPoseValues].high);
  }

  double tick_;
  Formulas rates_;
  std::vector<int> slots_{kTime, kX, kY, kHeading};
  std::vector<Range> limits_;
  std::vector<double> starts_;
};

}  // namespace

std::unique_ptr<Dynamics> makeFormulaDynamics(Section& section, SignalTable& signals) {
  return std::make_unique<FormulaDynamics>(section, signals);
}

}  // namespace pilotage
