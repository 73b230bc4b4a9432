#include "coach/causes.h"
#include "config/values.h"
#include "config/yaml.h"
#include "drive/baselines.h"

namespace pilotage {
namespace {

constexpr size_t kMostRemedies = 32;  // that are tried with the planner
constexpr int kLongerTimeLimit = 10;
constexpr int kGlance = 2;  // episodes that rule out most ideas, since a planner that is stuck is slow

/// A change that may make the task possible.
struct Remedy {
  std::string words;
  Edits edits;
};

bool hasDoneItsPart(const WatchedEpisode& episode) {
  return episode.succeeded() || episode.arrived;
}

/// Multiplies each of a part's numbers or ranges that it has.
Edits scaled(const RunStudy& study, const std::string& part, std::initializer_list<const char*> keys,
             double factor) {
  Edits edits;
  for (const char* key : keys) {
    const Node* value = study.find(joinPath(part, key));
    if (value == nullptr) continue;
    const Range range = parseRange(*value, {}, false);
    const auto text = [&](double end) {
      return key == std::string_view("count") ? fmt::format("{:.0f}", std::floor(end * factor))
                                              : fmt::format("{:.3g}", end * factor);
    };
    edits.push_back(study.edit(joinPath(part, key),
                               range.fixed() ? text(range.low) : text(range.low) + ".." + text(range.high)));
  }
  return edits;
}

Edits fewer(const RunStudy& study, const std::string& part) {
  return parseRange(*study.find(part + ".count"), {}, false).high < 3 ? Edits()
                                                                      : scaled(study, part, {"count"}, 0.34);
}

std::vector<Remedy> waysToEscape(const RunStudy& study, const Hit& hit) {
  const std::string name = hit.name(*study.stage);
  const bool isVehicle = hit.kind == Hit::Kind::Vehicle;
  const std::string part = (isVehicle ? "vehicles." : "world.obstacles.") + name;
  std::vector<Remedy> remedies;
  for (const int times : {2, 4, 10, 30}) {
    remedies.push_back(
        {fmt::format("make '{}' {} times slower", name, times),
         scaled(study, part, {"motion.speed", "dynamics.speed", "dynamics.max_speed", "dynamics.thrust"},
                1.0 / times)});
  }
  remedies.push_back({fmt::format("have fewer of '{}'", name), fewer(study, part)});
  remedies.push_back({fmt::format("take '{}' away", name), {study.edit(part, "none")}});
  return remedies;
}

/// The gentlest first.
std::vector<Remedy> waysThrough(const RunStudy& study, const EpisodeResult& failure) {
  const std::string vehicle = study.vehiclePath();
  std::vector<Remedy> remedies;
  if (const std::string& rule = failure.outcome().name;
      !failure.outcome().atTimeLimit && failure.hit.kind == Hit::Kind::Nothing)
    remedies.push_back({fmt::format("drop the end rule '{}'", rule),
                        {study.edit(joinPath(study.rulesPath("ends"), rule), "none")}});
  const double easyRadius = std::max(study.stride(), 2 * study.vehicle().reach);
  if (study.vehicle().goal && study.vehicle().goal->radius.low < easyRadius / 2)
    remedies.push_back(
        {"widen the goal", {study.edit(vehicle + ".goal.radius", fmt::format("{:.2g}", easyRadius))}});
  remedies.push_back(
      {"halve the vehicle's size", scaled(study, vehicle + ".body", {"radius", "length", "width"}, 0.5)});
  remedies.push_back({"let the vehicle turn more sharply",
                      scaled(study, vehicle + ".dynamics",
                             {"max_turn_deg", "max_turn_rate_deg", "max_steering_deg", "max_torque"}, 3)});
  remedies.push_back({"read the vehicle's sharpest turn as radians, not degrees",
                      scaled(study, vehicle + ".dynamics", {"max_turn_deg", "max_steering_deg"}, 180 / kPi)});
  remedies.push_back(
      {"halve the vehicle's speed", scaled(study, vehicle + ".dynamics", {"speed", "max_speed"}, 0.5)});
  std::vector<std::string> obstacles = study.stage->world.obstacleNames;
  std::stable_partition(obstacles.begin(), obstacles.end(),
                        [&](const std::string& name) { return name == failure.hit.name(*study.stage); });
  for (const std::string& name : std::span(obstacles).first(std::min(obstacles.size(), kMostRemedies))) {
    const std::string part = "world.obstacles." + name;
    remedies.push_back({fmt::format("have fewer of '{}'", name), fewer(study, part)});
    remedies.push_back(
        {fmt::format("make '{}' smaller", name), scaled(study, part, {"radius", "length", "width", "size"}, 0.6)});
    remedies.push_back({fmt::format("take '{}' away", name), {study.edit(part, "none")}});
  }
  return remedies;
}

/// Gives the advice the first remedy with which the planner does the task.
void addRemedy(const RunStudy& study, std::vector<Remedy> remedies, Advice& advice) {
  std::erase_if(remedies, [](const Remedy& remedy) { return remedy.edits.empty(); });
  for (const Remedy& remedy : std::span(remedies).first(std::min(remedies.size(), kMostRemedies))) {
    const auto works = [&](int episodes) {
      const std::optional<Trial> trial = study.tryEdits(remedy.edits, baselines().at("planner"), episodes);
      return trial && trial->mean(hasDoneItsPart) == 1;
    };
    if (!works(kGlance) || !works(kBaselineEpisodes)) continue;
    advice.message += fmt::format(" One way out is to {}.", remedy.words);
    advice.evidence += fmt::format(" With that edit it gets through all {}.", kBaselineEpisodes);
    advice.edits = remedy.edits;
    return;
  }
  advice.message += " Watch the planner in Play to see what stops it.";
}

/// The same driver with far more time, if that is what it lacked.
std::optional<Trial> savedByTime(const RunStudy& study, const Trial& trial, const SharedDriver& driver) {
  constexpr double kLeastGain = 0.15;
  if (trial.mean(&WatchedEpisode::timedOut) < kLeastGain) return std::nullopt;
  const int limit = std::max(1000, kLongerTimeLimit * study.stage->task.maxSteps);
  const Edits edits{study.edit("task.max_steps", std::to_string(limit))};
  if (study.tryEdits(edits, driver, kGlance).value_or(Trial()).successRate() == 0) return std::nullopt;
  std::optional<Trial> longer = study.tryEdits(edits, driver);
  const auto isLate = [&](const WatchedEpisode& episode) {
    return episode.succeeded() && !episode.result.outcome().atTimeLimit &&
           episode.result.steps > study.stage->task.maxSteps;
  };
  return longer && longer->mean(isLate) >= kLeastGain && longer->successRate() > 0.5 ? longer : std::nullopt;
}

/// For a planner that needs that many steps. A turn of a few degrees was probably meant in radians.
MaybeAdvice turnsTooSlowly(const RunStudy& study, int steps) {
  for (const char* key : {"max_turn_rate_deg", "max_turn_deg", "max_steering_deg"}) {
    const std::string dynamics = study.vehiclePath() + ".dynamics";
    const Node* value = study.find(joinPath(dynamics, key));
    if (value == nullptr || parseRange(*value, {}, false).high > 2 * kPi) continue;
    Advice advice{
        "planner_fails",
        fmt::format("Even the planner fails, since the vehicle turns too slowly: {} is in degrees, and is only {}.",
                    key, value->text()),
        fmt::format("The planner needs up to {} steps, and has {}.", steps, study.stage->task.maxSteps)};
    addRemedy(study, {{"read it as radians", scaled(study, dynamics, {key}, 180 / kPi)}}, advice);
    if (!advice.edits.empty()) return advice;
  }
  return std::nullopt;
}

}  // namespace

MaybeAdvice nothingCountsAsSuccess(const RunStudy& study) {
  for (const Trial* trial : {&study.policy, &study.straight, study.planner ? &*study.planner : &study.policy}) {
    const Trial arrivals = trial->where(&WatchedEpisode::arrived);
    const Trial failed = arrivals.where([](const WatchedEpisode& episode) {
      return episode.behaviour == WatchedEpisode::Behaviour::Fails && !episode.crashed();
    });
    if (failed.size() == 0 || failed.size() < arrivals.size()) continue;
    const std::string& name = failed.episodes[0].result.outcome().name;
    const std::string rule = joinPath(study.rulesPath("ends"), name);
    if (study.find(rule + ".when")->text() != "arrived" && study.countsSuccess()) continue;
    return Advice{
        "no_success",
        fmt::format("Arriving at the goal counts as a failure. Give the end rule '{}' the result 'success'.", name),
        fmt::format("All {} episodes that arrived ended in '{}'.", failed.size(), name),
        {study.edit(rule + ".result", "success")}};
  }
  if (study.countsSuccess()) return std::nullopt;
  return Advice{
      "no_success",
      "No episode can succeed, since no end rule has 'result: success'. Add one for arriving at the goal.",
      fmt::format("The vehicle was in its goal in {} episodes.",
                  countOf(study.policy.where(&WatchedEpisode::arrived), study.policy)),
      {study.freshPath(study.rulesPath("ends"), "arrival") + "={when: arrived, result: success}"}};
}

MaybeAdvice timeRunsOut(const RunStudy& study) {
  // Without a planner, one that goes at full speed shows it too. The policy may merely dawdle, so it comes last.
  std::vector<std::tuple<const char*, const Trial*, SharedDriver>> witnesses;
  if (study.planner) {
    witnesses.emplace_back("The planner", &*study.planner, baselines().at("planner"));
  } else {
    witnesses.emplace_back("Driving straight on", &study.straight, straightOrRandom(*study.stage));
    if (study.straight.successRate() == 0)
      witnesses.emplace_back("The best policy", &study.policy, study.policyDriver);
  }
  for (const auto& [who, trial, driver] : witnesses) {
    const std::optional<Trial> longer = savedByTime(study, *trial, driver);
    const auto roams = [](const WatchedEpisode& episode) { return episode.travelled > 1.5 * episode.distance; };
    if (!longer || (trial == &study.policy && longer->mean(roams) > 0.25)) continue;
    int most = 0;
    for (const WatchedEpisode& episode : longer->where(&WatchedEpisode::succeeded).episodes)
      most = std::max(most, episode.result.steps);
    const int limit = (2 * most + 49) / 50 * 50;
    if (MaybeAdvice sluggish = study.planner ? turnsTooSlowly(study, most) : std::nullopt) return sluggish;
    return Advice{"time_limit",
                  fmt::format("Time runs out before the goal can be reached. Raise task.max_steps from {} to {}.",
                              study.stage->task.maxSteps, limit),
                  fmt::format("{} runs out of time in {} episodes, and needs up to {} steps.", who,
                              countOf(trial->where(&WatchedEpisode::timedOut), *trial), most),
                  {study.edit("task.max_steps", std::to_string(limit))}};
  }
  return std::nullopt;
}

MaybeAdvice evenThePlannerFails(const RunStudy& study) {
  if (!study.planner || study.planner->mean(hasDoneItsPart) > std::max(0.75, study.policy.successRate()))
    return std::nullopt;
  const Trial failures = study.planner->where(std::not_fn(hasDoneItsPart));
  const Trial usual = failures.commonest([](const WatchedEpisode& episode) { return episode.result.describe(); });
  const EpisodeResult& failure = usual.episodes[0].result;
  const auto isStruck = [&](const WatchedEpisode& episode) {
    const Hit& hit = episode.result.hit;
    return hit.kind == Hit::Kind::MovingObstacle ||
           (hit.kind == Hit::Kind::Vehicle && study.stage->groupOf(hit.index).driver != nullptr);
  };
  // The planner may wait for a gap that never comes, where others are hit.
  const std::array witnesses{&failures, &study.policy, &study.straight};
  const auto witness =
      std::ranges::find_if(witnesses, [&](const Trial* trial) { return trial->mean(isStruck) > 0.5; });
  const bool struck = witness != witnesses.end();
  const Hit blow = struck ? (*witness)->where(isStruck).episodes[0].result.hit : Hit();
  // The planner knows only goals and obstacles, and gives way to no teammate.
  if (!struck && (!study.vehicle().goal || failure.hit.kind == Hit::Kind::Vehicle ||
                  study.policy.successRate() > study.planner->successRate() + 0.2))
    return std::nullopt;

  const bool endsByRule = !failure.outcome().atTimeLimit && failure.hit.kind == Hit::Kind::Nothing;
  Advice advice{
      struck ? "run_into" : "planner_fails",
      struck       ? fmt::format("'{}' runs into the vehicle, which cannot escape it: even the planner fails.",
                                 blow.name(*study.stage))
      : endsByRule ? fmt::format("The end rule '{}' stops even the planner before it reaches the goal.",
                                 failure.outcome().name)
                   : "Even the planner fails, though it sees the whole world, so the goal is probably unreachable.",
      fmt::format("The planner ends in '{}' in {} episodes.", failure.describe(), countOf(usual, *study.planner)),
      {},
      failure.seed};
  if (struck)
    advice.evidence +=
        fmt::format(" The best policy is hit in {}.", countOf(study.policy.where(isStruck), study.policy));
  addRemedy(study, struck ? waysToEscape(study, blow) : waysThrough(study, failure), advice);
  return advice;
}

}  // namespace pilotage
