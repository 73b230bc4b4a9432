#include "coach/run_study.h"

#include "config/document.h"
#include "config/edits.h"
#include "config/yaml.h"
#include "drive/baselines.h"
#include "drive/policy_driver.h"
#include "judge/contract.h"

namespace pilotage {
namespace {

constexpr int kPolicyEpisodes = 48;

int stageToExamine(const Scenario& scenario, const RunStatus& status) {
  const int current = std::min(status.stage, static_cast<int>(scenario.stages.size()) - 1);
  const bool hasNext =
      std::ranges::any_of(std::span(scenario.schedules).subspan(current + 1), &StageSchedule::trained);
  return hasNext ? current : scenario.validationStage;
}

/// Follows `prev_` slots, and signals that the vehicle's own formulas define.
bool dependsOn(const Stage& stage, const VehicleSpec& vehicle, std::vector<int> slots, int wanted) {
  for (size_t next = 0; next < slots.size(); ++next) {
    const int slot = stage.signals.presentOf(slots[next]);
    if (slot == wanted) return true;
    for (const ObservationBuilder::Input& input : vehicle.observer.inputs()) {
      if (std::ranges::count(input.encoder->writes(), slot) == 0) continue;
      for (const int read : input.encoder->reads()) {
        if (std::ranges::count(slots, read) == 0) slots.push_back(read);
      }
    }
  }
  return false;
}

}  // namespace

RunStudy::RunStudy(const RunFolder& run, Workers& workers, const std::atomic<bool>* abandoned)
    : folder(run),
      status(run.readStatus()),
      metrics(run.readMetrics()),
      recipe(Recipe::compile(RunScenario::loadAny(run.path()), {.trains = false})),
      unpinned(recipe.unpinned()),
      best(Contract::of(PolicyFile::read(run.bestPolicy()), run.bestPolicy()).policies()),
      stageIndex(stageToExamine(recipe.scenario, status)),
      stage(recipe.scenario.stages[stageIndex]),
      document(recipe.scenario.documentOf(*stage)),
      // A discount that is too low is a cause of its own, and must not make the rewards look wrong.
      setup{workers, recipe.plan.seed,
            std::clamp(recipe.algorithm.settings.discount, unpinned.algorithm.settings.discount, 0.9999),
            abandoned},
      policyDriver(pilotage::policyDriver(best, *stage)),
      policy(Trial::play(stage, policyDriver, kPolicyEpisodes, setup)),
      straight(Trial::play(stage, straightOrRandom(*stage), kBaselineEpisodes, setup)),
      agent(stage->learners[0]) {
  const Trial failures = policy.where(std::not_fn(&WatchedEpisode::succeeded));
  const auto kindOf = [&](const WatchedEpisode& episode) { return stage->kindOfAgent[episode.result.decidedBy]; };
  if (failures.size() > 0) agent = failures.commonest(kindOf).episodes[0].result.decidedBy;
  const auto steers = [&](int learner) { return stage->vehicle(learner).dynamics->topSpeed() > 0; };
  if (policy.successRate() < kLearned && std::ranges::all_of(stage->learners, steers))
    planner = Trial::play(stage, baselines().at("planner"), kBaselineEpisodes, setup);
}

double RunStudy::stride() const {
  double longest = vehicle().dynamics->topSpeed() * stage->task.step;
  for (const WatchedEpisode& episode : policy.episodes) longest = std::max(longest, episode.stride);
  return longest;
}

bool RunStudy::rewardShowsTheWay() const {
  const std::vector<int> used = vehicle().rules.terms.slots();
  return dependsOn(*stage, vehicle(), used, kGoalDistance) || dependsOn(*stage, vehicle(), used, kHeadingError);
}

bool RunStudy::observes(int slot) const {
  const std::vector<Segment>& segments = stage->groupOf(agent).spaces.segments;
  const auto isStuck = [&](const Segment& own) {
    const size_t index = std::ranges::find(segments, own.name, &Segment::name) - segments.begin();
    return index < segments.size() && policy.inputs[vehicle().group][index].fixed() &&
           straight.inputs[vehicle().group][index].fixed();
  };
  return std::ranges::any_of(vehicle().observer.inputs(), [&](const ObservationBuilder::Input& input) {
    return !std::ranges::all_of(input.encoder->segments(), isStuck) &&
           dependsOn(*stage, vehicle(), input.encoder->reads(), slot);
  });
}

std::vector<std::pair<double, double>> RunStudy::series(std::string_view column) const {
  std::vector<std::pair<double, double>> points;
  const int index = metrics.column(column);
  for (const MetricRow& row : metrics.rows) {
    if (index >= 0 && std::isfinite(row[index])) points.emplace_back(row[0], row[index]);
  }
  return points;
}

std::string RunStudy::edit(const std::string& path, const std::string& value) const {
  const std::string own = "curriculum.stages." + stage->name + ".set." + path;
  return (recipe.scenario.resolved.findPath(own) != nullptr ? own : path) + "=" + value;
}

std::string RunStudy::freshPath(const std::string& group, std::string name) const {
  while (find(joinPath(group, name)) != nullptr) name += "_too";
  return joinPath(group, name);
}

std::string RunStudy::rulesPath(const std::string& key) const {
  const std::string own = joinPath(vehiclePath(), key);
  const auto isRule = [](const Node::Entry& entry) { return !entry.value.isNone() && entry.key != kReplaceKey; };
  return std::ranges::any_of(document.entriesAt(own), isRule) ? own : "task." + key;
}

Edits RunStudy::unpin(std::initializer_list<const char*> paths) const {
  Edits edits;
  for (const char* key : paths) {
    const std::string path = joinPath("training", key);
    const Node& open = *unpinned.scenario.resolved.findPath(path);
    if (open != *find(path)) std::ranges::copy(assignmentsOf(open, path), std::back_inserter(edits));
  }
  return edits;
}

std::optional<Trial> RunStudy::tryEdits(const Edits& edits, const SharedDriver& driver, int episodes) const {
  try {
    const Recipe edited = Recipe::compile(withOverrides(recipe.scenario.resolved, edits), {.trains = false});
    return Trial::play(edited.scenario.stages[stageIndex], driver, episodes, setup);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace pilotage
