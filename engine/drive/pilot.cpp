#include "drive/pilot.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "drive/policy_driver.h"

namespace pilotage {
namespace {

/// The networks that drive one agent.
std::shared_ptr<const Policy> policyOfAgent(const Policies& policies, const Stage& stage, int agent) {
  requireFit(policies, stage);
  auto policy = std::make_shared<Policy>(*policies[stage.vehicle(agent).group]);
  const TeamShape shape = policy->shape();
  if (shape.members > 1) {
    throw InputError(fmt::format(
        "this policy reads the sensors of all {} vehicles at once, which no single robot could supply; train "
        "it with training.team set to 'shared' or 'each'",
        shape.members));
  }
  const std::vector<int>& agents = stage.groupOf(agent).agents;
  const size_t owner = (std::ranges::find(agents, agent) - agents.begin()) % shape.owners;
  for (std::vector<float>* parameters : {&policy->parameters, &policy->cellParameters}) {
    const std::span<const float> own =
        std::span(*parameters)
            .subspan(owner * parameters->size() / shape.owners, parameters->size() / shape.owners);
    *parameters = std::vector(own.begin(), own.end());
  }
  policy->spaces.agents = 1;
  policy->critic.reset();
  return policy;
}

bool onlyASimulatorKnows(int slot) {
  constexpr std::array kSlots{kClearance, kSuccess, kFailure, kFlowX, kFlowY, kAllArrived, kGoalRoom};
  return std::ranges::count(kSlots, slot) > 0;
}

bool followsFromOthers(int slot) {
  constexpr std::array kSlots{kTime, kTimeout, kTravelled, kGoalDistance, kHeadingError};
  return std::ranges::count(kSlots, slot) > 0;
}

Vec2 positionIn(const std::vector<double>& signals) {
  return {signals[kX], signals[kY]};
}

}  // namespace

Pilot::Pilot(const Policies& policies, std::shared_ptr<const Stage> stage, int agent)
    : stage_(std::move(stage)),
      kind_(stage_->vehicle(agent)),
      spaces_(stage_->groupOf(agent).spaces),
      actor_(policyOfAgent(policies, *stage_, agent)) {
  chooseSensors();
  listInputs();
  reset();
}

/// Sensors that serve only the rewards or the end rules are left out.
void Pilot::chooseSensors() {
  const std::vector<ObservationBuilder::Input>& all = kind_.observer.inputs();
  const auto isNeeded = [this](const ObservationBuilder::Input& input) {
    return input.size > 0 || std::ranges::any_of(input.encoder->writes(), std::bind_front(&Pilot::needs, this));
  };
  for (size_t before = SIZE_MAX; std::exchange(before, needed_.size()) != needed_.size();) {
    for (const ObservationBuilder::Input& input : all) {
      if (!isNeeded(input)) continue;
      for (const int slot : input.encoder->reads()) needed_.insert(stage_->signals.presentOf(slot));
      if (std::holds_alternative<Neighbours>(input.encoder->blankReading())) needed_.insert({kX, kY});
    }
  }
  if (needs(kGoalDistance) || needs(kHeadingError) || needs(kTravelled)) needed_.insert({kX, kY});
  if (needs(kHeadingError)) needed_.insert(kHeading);

  const std::vector<ReadingNames> names = ReadingNames::of(kind_.observer);
  std::vector<ObservationBuilder::Input> kept;
  for (size_t i = 0; i < all.size(); ++i) {
    if (!isNeeded(all[i])) continue;
    kept.push_back(all[i]);
    sensors_.push_back(names[i]);
  }
  builder_ = {std::move(kept), spaces_, period(), 0};
}

void Pilot::listInputs() {
  std::set<int> own(kind_.controlSignals.begin(), kind_.controlSignals.end());
  for (const ObservationBuilder::Input& input : builder_.inputs())
    own.insert(input.encoder->writes().begin(), input.encoder->writes().end());
  std::ranges::copy_if(needed_, std::back_inserter(given_),
                       [&](int slot) { return !own.contains(slot) && !followsFromOthers(slot); });

  for (const ReadingNames& sensor : sensors_)
    inputs_.insert(inputs_.end(), sensor.names.begin(), sensor.names.end());
  for (const int slot : given_) inputs_.push_back(stage_->signals.all()[slot].name);
  if (needs(kGoalDistance) || needs(kHeadingError)) inputs_.insert(inputs_.end(), {"goal_x", "goal_y"});
}

std::string Pilot::describeSimulatorOnly() const {
  std::vector<std::string> names;
  for (const int slot : given_) {
    if (onlyASimulatorKnows(slot)) names.push_back(stage_->signals.all()[slot].name);
  }
  if (names.empty()) return {};
  return fmt::format("the policy reads '{}', which only a simulator knows and no robot could supply",
                     fmt::join(names, "', '"));
}

void Pilot::reset() {
  memory_ = {.observed = {.signals = std::vector<double>(stage_->signals.all().size())},
             .recurrent = std::vector<float>(actor_.memorySize())};
  builder_.start(memory_.observed);
}

/// In the order that `World` has, since `prev_` values depend on it.
void Pilot::publishSignals(const NamedReadings& readings, Memory& memory) const {
  std::vector<double>& signals = memory.observed.signals;
  const Vec2 before = positionIn(signals);
  stage_->signals.remember(signals);
  for (size_t i = 0; i < memory.controls.size(); ++i) signals[kind_.controlSignals[i]] = memory.controls[i];
  for (const int slot : given_) signals[slot] = numberIn(readings, stage_->signals.all()[slot].name);
  signals[kHeading] = wrapAngle(signals[kHeading]);
  signals[kTime] = memory.steps * period();
  signals[kTimeout] = memory.steps >= stage_->task.maxSteps ? 1 : 0;
  if (needs(kGoalDistance) || needs(kHeadingError))
    publishGoal({numberIn(readings, "goal_x"), numberIn(readings, "goal_y")}, signals);
  if (memory.steps == 0) {
    stage_->signals.remember(signals);
  } else {
    signals[kTravelled] += (positionIn(signals) - before).length();
  }
}

std::vector<double> Pilot::act(const NamedReadings& readings) {
  std::vector<std::string> missing;
  std::ranges::copy_if(inputs_, std::back_inserter(missing),
                       [&](const std::string& name) { return !readings.contains(name); });
  if (!missing.empty())
    throw InputError(fmt::format("the policy needs these readings too: {}", fmt::join(missing, ", ")));

  Memory next = memory_;
  publishSignals(readings, next);
  const Vec2 position = positionIn(next.observed.signals);
  const Vec2 velocity =
      next.steps == 0 ? Vec2{} : (position - positionIn(memory_.observed.signals)) * (1 / period());
  std::vector<Reading> measured;
  measured.reserve(sensors_.size());
  for (const ReadingNames& sensor : sensors_) measured.push_back(sensor.parse(readings, position, velocity));
  builder_.shift(next.observed);
  builder_.encode(measured, stage_->world.terrains[0]->frame(), next.observed);
  builder_.fitStack(next.observed);

  std::vector<float> action(spaces_.actionSize());
  actor_.act(builder_.observation(next.observed), action, next.recurrent);
  next.controls = controlsOf(action);
  ++next.steps;
  memory_ = std::move(next);
  return memory_.controls;
}

std::vector<double> Pilot::controlsOf(std::span<const float> action) const {
  std::vector<double> values;
  for (const int index : kind_.controlIndices) values.push_back(spaces_.controlOf(action, index));
  return values;
}

}  // namespace pilotage
