#include "judge/contract.h"

#include "config/document.h"
#include "config/edits.h"
#include "config/values.h"
#include "config/yaml.h"
#include "drive/baselines.h"
#include "drive/policy_driver.h"
#include "judge/rehearsal.h"
#include "scenario/recipe.h"
#include "scenario/stage_document.h"

namespace pilotage {
namespace {

void warn(const Node& document, const std::string& path, std::string message, Problems& warnings) {
  const Node* written = document.findPath(path);
  warnings.push_back(Problem::at((written != nullptr ? *written : document).origin(), path, std::move(message),
                                 Severity::Warning));
}

/// Whether a setting is the trained one, however it is spelt, or lies within the range that was trained on.
bool covers(const Node& trained, const Node& offered) {
  try {
    const Range known = parseRange(trained, {}, false);
    const Range asked = parseRange(offered, {}, false);
    return known.low <= asked.low && asked.high <= known.high;
  } catch (const BadValue&) {
    return trained == offered;
  }
}

/// The settings of a kind of vehicle that decide what a policy's inputs and outputs mean, as paths under it.
std::vector<std::string> bindingSettings(const Node& vehicle, bool discrete) {
  std::vector<std::string> paths{"count", "action_delay", "sensor_delay"};
  for (const std::string group : {"sensors", "actions"}) {
    if (group == "actions" && !discrete) continue;
    for (const auto& [part, settings] : vehicle.entriesAt(group)) {
      for (const Node::Entry& setting : settings.entries()) {
        if (setting.key != "drawn" && setting.key != "mirrored" && setting.key != kReplaceKey)
          paths.push_back(joinPath(joinPath(group, part), setting.key));
      }
    }
  }
  return paths;
}

bool isFarOutside(Range met, Range familiar) {
  const double margin = (familiar.high - familiar.low) / 2;
  return met.low < familiar.low - margin || met.high > familiar.high + margin;
}

/// Their paths in the document.
std::vector<std::string> learningKinds(const Stage& stage) {
  std::vector<std::string> paths;
  for (const AgentGroup& group : stage.learningGroups()) {
    for (const int kind : group.kinds) paths.push_back("vehicles." + stage.kinds[kind].name);
  }
  return paths;
}

/// The files of 0.2.0 do not say how far their sensors reach.
std::shared_ptr<const Policy> withReach(const Policy& stored, const std::vector<Segment>& sensed) {
  auto policy = std::make_shared<Policy>(stored);
  for (size_t i = 0; i < sensed.size(); ++i) {
    if (double& reach = policy->spaces.segments[i].reach; reach == 0) reach = sensed[i].reach;
  }
  return policy;
}

bool isSameTask(const Node& a, const Node& b) {
  return std::ranges::all_of(std::array{"world", "vehicles", "task"},
                             [&](const char* part) { return *a.find(part) == *b.find(part); });
}

}  // namespace

Contract::Contract(Policies policies, Scenario trainedIn)
    : policies_(std::move(policies)), scenario_(std::move(trainedIn)) {
  for (size_t i = 0; i < scenario_.stages.size(); ++i) {
    if (scenario_.schedules[i].trained)
      trained_.push_back({scenario_.stages[i], scenario_.documentOf(*scenario_.stages[i])});
  }
}

Contract Contract::of(const PolicyFile& file, const std::string& name) {
  const Node document = upgradeResolved(parseDocument({name + " (its scenario)", file.scenario}));
  Scenario scenario = Recipe::compile(document, {.trains = false, .policies = file.policies}).scenario;
  requireFit(file.policies, *scenario.stage());
  Policies policies = file.policies;
  for (size_t group = 0; group < policies.size(); ++group)
    policies[group] = withReach(*policies[group], scenario.stage()->groups[group].spaces.segments);
  return {std::move(policies), std::move(scenario)};
}

Problems Contract::check(const Scenario& offered, const std::shared_ptr<const Stage>& stage) const {
  requireFit(policies_, *stage);
  const Node document = offered.documentOf(*stage);
  Problems warnings;
  compareSettings(document, learningKinds(*stage), stage->task.useActions, warnings);
  compareControls(document, *stage, warnings);
  if (std::ranges::any_of(trained_, [&](const TrainedStage& own) { return isSameTask(own.document, document); }))
    return warnings;
  try {
    compareInputs(document, stage, warnings);
  } catch (const FormulaError&) {
    // That is a fault of a scenario and not of the match. Whoever plays into it is told.
  }
  return warnings;
}

Problems Contract::checkTraining(const Scenario& offered) const {
  Problems all = check(offered, offered.stage());
  for (int i = 0; i < std::ssize(offered.stages); ++i) {
    if (i == offered.testStage || !offered.schedules[i].trained) continue;
    for (Problem& warning : check(offered, offered.stages[i])) {
      if (std::ranges::count(all, warning.path, &Problem::path) > 0) continue;
      warning.message += fmt::format(" (in stage '{}')", offered.stages[i]->name);
      all.push_back(std::move(warning));
    }
  }
  return all;
}

Problems Contract::checkFrozenDrivers(const Scenario& offered) {
  Problems all;
  for (const auto& stage : offered.stages) {
    for (const AgentGroup& group : std::span(stage->groups).subspan(stage->learningGroupCount)) {
      const Node document = offered.documentOf(*stage);
      const std::string kind = "vehicles." + group.name;
      const std::string& driver = document.findPath(kind + ".driver")->text();
      if (baselines().contains(driver)) continue;
      Problems warnings;
      of(PolicyFile::find(driver), driver).compareSettings(document, {kind}, group.spaces.discrete(), warnings);
      for (Problem& warning : warnings) {
        warning.message = fmt::format("for the driver of '{}': {}", group.name, warning.message);
        if (std::ranges::count(all, warning.message, &Problem::message) == 0) all.push_back(std::move(warning));
      }
    }
  }
  return all;
}

void Contract::compareSettings(const Node& document, const std::vector<std::string>& kinds, bool discrete,
                               Problems& warnings) const {
  const auto compare = [&](const std::string& path, const std::string& trainedPath) {
    const Node& offered = *document.findPath(path);
    const Node* trained = nullptr;
    for (const TrainedStage& own : trained_) {
      if (const Node* value = own.document.findPath(trainedPath)) trained = value;
      if (trained != nullptr && covers(*trained, offered)) return;
    }
    if (trained == nullptr) return;  // of a sensor that the policy does not read
    const bool isOwn = lastKey(path) == "span" || lastKey(path) == "scaling";
    warn(document, path,
         fmt::format(fmt::runtime(isOwn ? "the policy keeps its own, which is {}, in place of {}"
                                        : "the policy was trained with {}, and here it is {}"),
                     emitInline(*trained, false), emitInline(offered, false)),
         warnings);
  };
  compare("task.step", "task.step");
  // Kinds go by their order, since another scenario may call the same vehicle something else.
  const std::vector<std::string> trainedKinds = learningKinds(*trained_.back().stage);
  for (size_t kind = 0; kind < std::min(kinds.size(), trainedKinds.size()); ++kind) {
    for (const std::string& setting : bindingSettings(*document.findPath(kinds[kind]), discrete))
      compare(joinPath(kinds[kind], setting), joinPath(trainedKinds[kind], setting));
  }
}

void Contract::compareControls(const Node& document, const Stage& stage, Problems& warnings) const {
  for (const VehicleSpec& kind : stage.kinds) {
    const AgentGroup& group = stage.groups[kind.group];
    if (group.driver || group.spaces.discrete()) continue;
    for (const int index : kind.controlIndices) {
      const Control& offered = group.spaces.controls[index];
      const Control& own = policies_[kind.group]->spaces.controls[index];
      const bool reachable = own.low <= offered.low && offered.high <= own.high;
      const auto hasIt = [&](const TrainedStage& trained) {
        return trained.stage->groups[kind.group].spaces.controls[index] == offered;
      };
      if (reachable && std::ranges::any_of(trained_, hasIt)) continue;
      warn(document, "vehicles." + kind.name + ".dynamics",
           fmt::format("the policy sets '{}' within {:.4g}..{:.4g}, and here its limits are {:.4g}..{:.4g}",
                       own.name, own.low, own.high, offered.low, offered.high),
           warnings);
    }
  }
}

InputRanges Contract::familiarInputs() const {
  InputRanges familiar(policies_.size());
  for (size_t group = 0; group < familiar.size(); ++group) {
    for (const Segment& segment : policies_[group]->spaces.segments)
      familiar[group].push_back({segment.low, segment.high});
  }

  for (const TrainedStage& own : trained_) {
    for (const SharedDriver& driver : {policyDriver(policies_, *own.stage), baselines().at("random")})
      widenRanges(familiar, rehearse(own.stage, driver));
  }
  return familiar;
}

void Contract::compareInputs(const Node& document, const std::shared_ptr<const Stage>& stage,
                             Problems& warnings) const {
  const InputRanges allMet = rehearse(stage, policyDriver(policies_, *stage));
  InputRanges allFamiliar;  // found only if it is needed
  for (size_t group = 0; group < allMet.size(); ++group) {
    for (size_t i = 0; i < allMet[group].size(); ++i) {
      const Segment& segment = policies_[group]->spaces.segments[i];
      const Range met = allMet[group][i];
      if (segment.reach > 0 || !isFarOutside(met, {segment.low, segment.high})) continue;
      if (allFamiliar.empty()) allFamiliar = familiarInputs();
      const Range familiar = allFamiliar[group][i];
      if (!isFarOutside(met, familiar)) continue;
      warn(document, sensorPath(*stage, stage->groups[group], segment),
           fmt::format(
               "'{}' reads {:.3g}..{:.3g} here, far outside the {:.3g}..{:.3g} that the policy was trained on",
               segment.name, met.low, met.high, familiar.low, familiar.high),
           warnings);
    }
  }
}

Spaces spacesForTrainingOn(const Policy& policy, Spaces offered) {
  for (size_t i = 0; i < offered.segments.size(); ++i) {
    const Segment& own = policy.spaces.segments[i];
    offered.segments[i].low = own.low;
    offered.segments[i].high = own.high;
    offered.segments[i].scaling = own.scaling;
  }
  widenControls(offered.controls, policy.spaces.controls);
  return offered;
}

}  // namespace pilotage
