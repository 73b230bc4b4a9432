#include "train/contract.h"

#include "config/document.h"
#include "config/edits.h"
#include "config/values.h"
#include "config/yaml.h"
#include "sim/baselines.h"
#include "train/policy_driver.h"
#include "train/recipe.h"
#include "train/rehearsal.h"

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

std::string sensorPath(const Stage& stage, const Segment& segment) {
  for (const VehicleSpec& kind : stage.kinds) {
    for (const auto& sensor : kind.sensors) {
      if (std::ranges::count(sensor->segments(), segment.name, &Segment::name) > 0)
        return "vehicles." + kind.name + ".sensors." + segment.name.substr(0, segment.name.find('.'));
    }
  }
  return "vehicles";
}

bool isSameTask(const Node& a, const Node& b) {
  return std::ranges::all_of(std::array{"world", "vehicles", "task"},
                             [&](const char* part) { return *a.find(part) == *b.find(part); });
}

}  // namespace

Contract::Contract(std::shared_ptr<const Policy> policy, Scenario trainedIn)
    : policy_(std::move(policy)), scenario_(std::move(trainedIn)) {
  for (size_t i = 0; i < scenario_.stages.size(); ++i) {
    if (scenario_.lessons[i].trained)
      trained_.push_back({scenario_.stages[i], scenario_.documentOf(*scenario_.stages[i])});
  }
}

Contract Contract::of(const PolicyFile& file, const std::string& name) {
  Problems problems;
  Scenario scenario =
      Scenario::compile(parseDocument({name + " (its scenario)", file.scenario}), problems, Recipe::checkTraining);
  if (hasErrors(problems)) throw ScenarioError(problems);
  // The files of 0.2.0 do not say how far their sensors reach.
  auto policy = std::make_shared<Policy>(*file.policy);
  const std::vector<Segment>& sensed = scenario.stage()->spaces.segments;
  for (size_t i = 0; i < std::min(sensed.size(), policy->spaces.segments.size()); ++i) {
    if (double& reach = policy->spaces.segments[i].reach; reach == 0) reach = sensed[i].reach;
  }
  return {std::move(policy), std::move(scenario)};
}

Problems Contract::check(const Scenario& offered, const std::shared_ptr<const Stage>& stage) const {
  requireFit(*policy_, stage->spaces);
  const Node document = offered.documentOf(*stage);
  Problems warnings;
  compareSettings(document, *stage, warnings);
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
    if (i == offered.testStage || !offered.lessons[i].trained) continue;
    for (Problem& warning : check(offered, offered.stages[i])) {
      if (std::ranges::count(all, warning.path, &Problem::path) > 0) continue;
      warning.message += fmt::format(" (in stage '{}')", offered.stages[i]->name);
      all.push_back(std::move(warning));
    }
  }
  return all;
}

void Contract::compareSettings(const Node& document, const Stage& stage, Problems& warnings) const {
  const auto compare = [&](const std::string& path, const std::string& trainedPath) {
    const Node& offered = *document.findPath(path);
    const Node* trained = nullptr;
    for (const TrainedStage& own : trained_) {
      if (const Node* value = own.document.findPath(trainedPath)) trained = value;
      if (trained != nullptr && covers(*trained, offered)) return;
    }
    if (trained == nullptr) return;  // of a sensor that the policy does not read
    const bool isOwn = lastKey(path) == "span" || lastKey(path) == "scaling";
    warn(
        document, path,
        fmt::format(fmt::runtime(isOwn ? "the policy keeps its own, which is {}, in place of {}"
                                       : "the policy was trained with {}, and here it is {}"),
                    emitInline(*trained, false), emitInline(offered, false)),
        warnings);
  };
  compare("task.step", "task.step");
  // Kinds go by their order, since another scenario may call the same vehicle something else.
  const std::vector<VehicleSpec>& trainedKinds = trained_.back().stage->kinds;
  for (size_t kind = 0; kind < std::min(stage.kinds.size(), trainedKinds.size()); ++kind) {
    const std::string vehicle = "vehicles." + stage.kinds[kind].name;
    for (const std::string& setting : bindingSettings(*document.findPath(vehicle), stage.spaces.discrete()))
      compare(joinPath(vehicle, setting), joinPath("vehicles." + trainedKinds[kind].name, setting));
  }
}

void Contract::compareControls(const Node& document, const Stage& stage, Problems& warnings) const {
  if (stage.spaces.discrete()) return;
  for (const VehicleSpec& kind : stage.kinds) {
    for (const int index : kind.controlIndices) {
      const Control& offered = stage.spaces.controls[index];
      const Control& own = policy_->spaces.controls[index];
      const bool reachable = own.low <= offered.low && offered.high <= own.high;
      const auto hasIt = [&](const TrainedStage& trained) {
        return trained.stage->spaces.controls[index] == offered;
      };
      if (reachable && std::ranges::any_of(trained_, hasIt)) continue;
      warn(document, "vehicles." + kind.name + ".dynamics",
           fmt::format("the policy sets '{}' within {:.4g}..{:.4g}, and here its limits are {:.4g}..{:.4g}",
                       own.name, own.low, own.high, offered.low, offered.high),
           warnings);
    }
  }
}

std::vector<Range> Contract::familiarInputs() const {
  std::vector<Range> familiar;
  for (const Segment& segment : policy_->spaces.segments) familiar.push_back({segment.low, segment.high});
  for (const TrainedStage& own : trained_) {
    for (const DriverFactory& driver : {policyDrivers(policy_, *own.stage), baselines().at("random")}) {
      const std::vector<Range> met = rehearse(own.stage, driver);
      for (size_t i = 0; i < met.size(); ++i)
        familiar[i] = {std::min(familiar[i].low, met[i].low), std::max(familiar[i].high, met[i].high)};
    }
  }
  return familiar;
}

void Contract::compareInputs(const Node& document, const std::shared_ptr<const Stage>& stage,
                             Problems& warnings) const {
  const std::vector<Range> met = rehearse(stage, policyDrivers(policy_, *stage));
  std::vector<Range> familiar;  // found only if it is needed
  for (size_t i = 0; i < met.size(); ++i) {
    const Segment& segment = policy_->spaces.segments[i];
    if (segment.reach > 0 || !isFarOutside(met[i], {segment.low, segment.high})) continue;
    if (familiar.empty()) familiar = familiarInputs();
    if (!isFarOutside(met[i], familiar[i])) continue;
    warn(
        document, sensorPath(*stage, segment),
        fmt::format("'{}' reads {:.3g}..{:.3g} here, far outside the {:.3g}..{:.3g} that the policy was trained on",
                    segment.name, met[i].low, met[i].high, familiar[i].low, familiar[i].high),
        warnings);
  }
}

Spaces spacesForTrainingOn(const Policy& policy, Spaces offered) {
  requireFit(policy, offered);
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
