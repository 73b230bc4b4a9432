#include "scenario/groups.h"

#include <fmt/format.h>

#include <numeric>

#include "config/near_names.h"
#include "drive/baselines.h"
#include "drive/policy_driver.h"
#include "policy/policy_file.h"

namespace pilotage {
namespace {

/// Finds `wanted` in `all`, or appends it. Returns where it starts.
template <class T>
int share(std::vector<T>& all, const std::vector<T>& wanted) {
  const auto first = std::search(all.begin(), all.end(), wanted.begin(), wanted.end()) - all.begin();
  if (first == std::ssize(all)) all.insert(all.end(), wanted.begin(), wanted.end());
  return static_cast<int>(first);
}

void addActions(const VehicleSpec& kind, Spaces& spaces) {
  for (const NamedAction& own : kind.actions) {
    auto joined = std::ranges::find(spaces.actions, own.name, &NamedAction::name);
    if (joined == spaces.actions.end())
      joined = spaces.actions.insert(joined, {own.name, std::vector<double>(spaces.controls.size())});
    for (size_t i = 0; i < own.controls.size(); ++i) joined->controls[kind.controlIndices[i]] = own.controls[i];
  }
}

/// Pooled kinds share the sensors and controls that are alike, and each leaves the others' idle.
AgentGroup& addGroup(Stage& stage, const std::vector<int>& kinds, int frames, bool useActions) {
  const size_t firstAction =
      stage.groups.empty() ? 0 : stage.groups.back().firstAction + stage.groups.back().actionValues();
  AgentGroup& group = stage.groups.emplace_back(
      AgentGroup{.name = stage.kinds[kinds[0]].name, .kinds = kinds, .firstAction = firstAction});
  Spaces& spaces = group.spaces;
  for (int agent = 0; agent < stage.agents(); ++agent) {
    if (std::ranges::count(kinds, stage.kindOfAgent[agent]) > 0) group.agents.push_back(agent);
  }
  spaces.agents = static_cast<int>(group.agents.size());
  spaces.stack = frames;
  std::map<int, std::vector<ObservationBuilder::Input>> inputs;
  for (const int index : kinds) {
    VehicleSpec& kind = stage.kinds[index];
    kind.group = static_cast<int>(stage.groups.size()) - 1;
    for (ObservationBuilder::Input& input : inputs[index] = kind.observer.inputs()) {
      const int firstSegment = share(spaces.segments, input.encoder->segments());
      input.first = valuesIn(std::span(spaces.segments).first(firstSegment));
    }
    for (const Control& control : kind.dynamics->controls())
      kind.controlIndices.push_back(share(spaces.controls, {control}));
  }
  for (const int index : kinds) {
    VehicleSpec& kind = stage.kinds[index];
    kind.observer = {std::move(inputs[index]), spaces, stage.task.step, kind.observer.delay()};
    if (useActions) addActions(kind, spaces);
  }
  return group;
}

void addLearningGroups(Stage& stage, const std::vector<int>& kinds) {
  // A network needs at least one input, which a blind kind has only in a pool.
  const auto isBlind = [&](int kind) {
    return std::ranges::none_of(stage.kinds[kind].observer.inputs(), &ObservationBuilder::Input::size);
  };
  if (stage.task.poolsKinds || std::ranges::any_of(kinds, isBlind)) {
    addGroup(stage, kinds, stage.task.frames, stage.task.useActions);
  } else {
    for (const int kind : kinds) addGroup(stage, {kind}, stage.task.frames, stage.task.useActions);
  }
  stage.learningGroupCount = static_cast<int>(stage.groups.size());
  for (const AgentGroup& group : stage.groups)
    stage.learners.insert(stage.learners.end(), group.agents.begin(), group.agents.end());
}

/// Throws InputError.
void addDrivenGroup(Stage& stage, int kind, const std::string& driver) {
  if (const auto baseline = baselines().find(driver); baseline != baselines().end()) {
    addGroup(stage, {kind}, 1, true).driver = baseline->second;
    return;
  }
  const Policies policies = PolicyFile::find(driver).policies;
  if (policies.size() > 1)
    throw InputError(
        fmt::format("'{}' holds policies for {} kinds, and a driver is for one", driver, policies.size()));
  const Spaces& trained = policies[0]->spaces;
  AgentGroup& group = addGroup(stage, {kind}, trained.stack, trained.discrete());
  group.driver = frozenDriver(policies[0], group.spaces);
}

}  // namespace

void formGroups(std::span<Section> vehicles, Stage& stage) {
  std::vector<std::string> drivers;
  std::vector<std::string> teams;
  std::vector<int> learning;
  for (int kind = 0; kind < std::ssize(stage.kinds); ++kind) {
    drivers.push_back(vehicles[kind].text("driver", kLearner,
                                          "`learner`; or a baseline, a study's name, a policy file or a run "
                                          "folder, which drives it without learning."));
    std::string team = vehicles[kind].text("team", "",
                                           "A name that it shares with its teammates. Without one, the kinds that "
                                           "learn are one team, and each other kind is its own.");
    if (team.empty()) team = drivers.back() == kLearner ? kLearner : stage.kinds[kind].name;
    const auto near =
        std::ranges::find_if(teams, [&](const std::string& other) { return areNearlyTheSameName(team, other); });
    if (vehicles[kind].has("team") && near != teams.end() && std::ranges::count(teams, team) == 0)
      vehicles[kind].warn("team", fmt::format("this is a team of its own; did you mean '{}'?", *near));
    stage.kinds[kind].team = share(teams, {team});
    if (drivers.back() == kLearner) learning.push_back(kind);
  }
  stage.teams = static_cast<int>(teams.size());
  if (hasErrors(vehicles[0].problems())) return;
  if (learning.empty()) return vehicles[0].error("driver", "no vehicle learns; set one kind's driver to 'learner'");

  for (int kind = 0; kind < std::ssize(stage.kinds); ++kind)
    stage.kindOfAgent.insert(stage.kindOfAgent.end(), stage.kinds[kind].count, kind);
  addLearningGroups(stage, learning);
  for (int kind = 0; kind < std::ssize(stage.kinds); ++kind) {
    try {
      if (drivers[kind] != kLearner) addDrivenGroup(stage, kind, drivers[kind]);
    } catch (const UnknownPolicy& error) {
      vehicles[kind].error("driver", fmt::format("{}; a driver may also be '{}' or one of {}", error.what(),
                                                 kLearner, baselineNames()));
    } catch (const InputError& error) {
      vehicles[kind].error("driver", error.what());
    }
  }
}

}  // namespace pilotage
