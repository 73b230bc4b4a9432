#include "coach/causes.h"
#include "config/values.h"
#include "scenario/stage_document.h"

namespace pilotage {
namespace {

/// An observed value, as a policy scales it and as it came up.
struct Input {
  std::string path;  // of its sensor
  Segment segment;
  Range met;
};

/// Those that formula sensors give. The others' spans are right by construction.
std::vector<Input> formulaInputs(const RunStudy& study) {
  InputRanges met = study.policy.inputs;
  widenRanges(met, study.straight.inputs);
  if (study.planner) widenRanges(met, study.planner->inputs);
  std::vector<Input> inputs;
  for (size_t group = 0; group < met.size(); ++group) {
    for (size_t i = 0; i < met[group].size(); ++i) {
      const Segment& segment = study.best[group]->spaces.segments[i];
      const std::string path = sensorPath(*study.stage, study.stage->groups[group], segment);
      const Node* type = study.find(path + ".type");
      if (type != nullptr && type->text() == "formula" && met[group][i].low <= met[group][i].high)
        inputs.push_back({path, segment, met[group][i]});
    }
  }
  return inputs;
}

bool hasSensor(const RunStudy& study, std::string_view type) {
  return std::ranges::any_of(
      study.document.entriesAt(study.vehiclePath() + ".sensors"), [&](const Node::Entry& sensor) {
        return sensor.value.find("type") != nullptr && sensor.value.find("type")->text() == type;
      });
}

std::string newSensor(const RunStudy& study, const std::string& name, const std::string& settings) {
  return fmt::format("{}={{{}}}", study.freshPath(study.vehiclePath() + ".sensors", name), settings);
}

bool goalIsFixed(const RunStudy& study) {
  const GoalSpec& goal = *study.vehicle().goal;
  const auto isNarrow = [&](const std::optional<Range>& range) {
    return range && range->high - range->low <= goal.radius.low;
  };
  return isNarrow(goal.region.x) && isNarrow(goal.region.y);
}

bool hitUnawares(const RunStudy& study, const WatchedEpisode& episode) {
  const Hit::Kind kind = episode.result.hit.kind;
  if (kind == Hit::Kind::FloorOrCeiling) return !study.observes(kHeight) && !hasSensor(study, "headroom");
  // One that has a goal in the open has no need to go near the border.
  const bool isBorder = kind == Hit::Kind::Wall && study.stage->world.terrains[0]->floorOutlines().empty();
  return episode.crashed() && !episode.sensedInTime && !(isBorder && study.vehicle().goal);
}

Edits sensorFor(const RunStudy& study, const Hit& hit) {
  if (hit.kind == Hit::Kind::FloorOrCeiling)
    return {newSensor(study, "altitude", "type: formula, value: height, mirrored: same")};
  const VehicleSpec& vehicle = study.vehicle();
  const bool moves = hit.kind == Hit::Kind::MovingObstacle || hit.kind == Hit::Kind::Vehicle;
  const double diagonal = study.stage->world.terrains[0]->bounds().size().length();
  const double range =
      std::min(diagonal / 2,
               std::max({16 * vehicle.reach, 10 * study.stride(), 3 * study.stride() / study.stage->task.step}));
  const bool allRound = moves || !vehicle.dynamics->turns();
  Edits edits{newSensor(study, "surroundings",
                        fmt::format("type: range, beams: {}, fov_deg: {}, range: {:.0f}", allRound ? 35 : 21,
                                    allRound ? 350 : 180, std::ceil(range)))};
  if (moves && study.stage->task.frames == 1) edits.emplace_back("task.frames=2");
  return edits;
}

/// Where every range sensor covers a few degrees, which were probably meant as radians.
MaybeAdvice seesOnlyAhead(const RunStudy& study) {
  const Trial crashes = study.policy.where(&WatchedEpisode::crashed);
  const std::string sensors = study.vehiclePath() + ".sensors";
  MaybeAdvice advice;
  for (const auto& [name, sensor] : study.document.entriesAt(sensors)) {
    const Node* fov = sensor.find("fov_deg");
    if (fov == nullptr) continue;
    const double degrees = parseRange(*fov, {}, false).high;
    if (degrees > 2 * kPi + 0.1 || sensor.find("beams")->text() == "1" || crashes.size() == 0) return std::nullopt;
    advice = {"blind",
              fmt::format("'{}' cannot sense what it hits: its sensor '{}' covers only {:g}°. Give fov_deg in "
                          "degrees, not radians.",
                          study.vehicle().name, name, degrees),
              fmt::format("The best policy collides in {} episodes.", countOf(crashes, study.policy)),
              {study.edit(joinPath(sensors, name) + ".fov_deg",
                          fmt::format("{:.0f}", std::min(360.0, degrees * 180 / kPi)))},
              crashes.episodes[0].result.seed};
  }
  return advice;
}

}  // namespace

MaybeAdvice cannotSenseTheGoal(const RunStudy& study) {
  const bool knowsItsPose =
      study.observes(kX) && study.observes(kY) && (study.observes(kHeading) || !study.vehicle().dynamics->turns());
  if (!study.vehicle().goal || study.observes(kHeadingError) || hasSensor(study, "target") ||
      (knowsItsPose && goalIsFixed(study)))
    return std::nullopt;
  const Trial lost = study.policy.where(std::not_fn(&WatchedEpisode::arrived));
  if (lost.size() == 0) return std::nullopt;
  Edits edits{
      newSensor(study, "goal_bearing", "type: formula, value: heading_error, unit: rad, mirrored: negated")};
  if (!study.observes(kGoalDistance))
    edits.push_back(newSensor(study, "goal_range", "type: formula, value: goal_distance, unit: m, mirrored: same"));
  return Advice{
      "goal_unseen",
      fmt::format("'{}' cannot sense where its goal is. Give it a sensor for the goal's bearing.",
                  study.vehicle().name),
      fmt::format("Nothing that it observes follows heading_error, and it misses the goal in {} episodes.",
                  countOf(lost, study.policy)),
      edits, lost.episodes[0].result.seed};
}

MaybeAdvice cannotSenseWhatItHits(const RunStudy& study) {
  if (study.stage->world.placesVehicles()) return std::nullopt;
  if (MaybeAdvice narrow = seesOnlyAhead(study)) return narrow;
  // A policy that cannot see may have learned to keep away from everything, the goal included.
  for (const Trial* trial : {&study.policy, &study.straight}) {
    const Trial unawares = trial->where(std::bind_front(hitUnawares, std::cref(study)));
    const double leastShare = trial == &study.policy ? 0.08 : 0.25;
    if (unawares.size() < leastShare * trial->size() ||
        unawares.size() < 0.7 * trial->where(&WatchedEpisode::crashed).size())
      continue;
    const auto thing = [&](const WatchedEpisode& episode) { return episode.result.hit.name(*study.stage); };
    const WatchedEpisode example = unawares.commonest(thing).episodes[0];
    const Edits edits = sensorFor(study, example.result.hit);
    return Advice{"blind",
                  fmt::format("'{}' cannot sense what it hits. Give it a {}.", study.vehicle().name,
                              example.result.hit.kind == Hit::Kind::FloorOrCeiling
                                  ? "sensor for its height"
                                  : "range sensor that sees obstacles in time"),
                  fmt::format("{} collides in {} episodes, mostly with '{}', and no sensor shows that in time.",
                              trial == &study.policy ? "The best policy" : "Driving straight for the goal",
                              countOf(unawares, *trial), thing(example)),
                  edits, example.result.seed};
  }
  return std::nullopt;
}

MaybeAdvice anInputMissesItsSpan(const RunStudy& study) {
  constexpr double kFarthest = 10;      // spans from the middle of its own
  constexpr double kLeastShare = 0.01;  // of its span that it moves over
  for (const auto& [path, segment, met] : formulaInputs(study)) {
    const double width = segment.high - segment.low;
    const double middle = (segment.low + segment.high) / 2;
    const bool overflows = std::max(middle - met.low, met.high - middle) > kFarthest * width;
    const bool isSquashed =
        !met.fixed() && met.high - met.low < kLeastShare * width && study.policy.successRate() < kLearned;
    if (!overflows && !isSquashed) continue;
    const double size = std::max(-met.low, met.high);
    const Range wanted = met.fixed()                         ? Range{met.low - size, met.high + size}
                         : segment.mirror == Mirror::Negated ? Range{-size, size}
                                                             : met;
    return Advice{
        "span",
        fmt::format(
            fmt::runtime(
                overflows
                    ? "The input '{}' is far outside its span, and swamps the others. Give it the span that it has."
                    : "The input '{}' is all but constant within so wide a span. Give it the span that it has."),
            segment.name),
        fmt::format("It reads {:.4g}..{:.4g}, and its span is {:.4g}..{:.4g}.", met.low, met.high, segment.low,
                    segment.high),
        {study.edit(path + ".span", fmt::format("{:.7g}..{:.7g}", wanted.low, wanted.high))}};
  }
  return std::nullopt;
}

MaybeAdvice anInputIsConstant(const RunStudy& study) {
  // What a vehicle has never got to may yet vary, so only one that gets about shows that an input does not.
  if (!study.planner || study.planner->successRate() < kLearned || study.recipe.scenario.stages.size() > 1)
    return std::nullopt;
  for (const Input& input : formulaInputs(study)) {
    if (!input.met.fixed()) continue;
    return Advice{
        "constant_input",
        fmt::format("The input '{}' is constant, and tells the policy nothing. Check its formula, or remove it.",
                    input.segment.name),
        fmt::format("It reads {:.4g} in every step, whoever drives.", input.met.low),
        {input.path + "=none"}};
  }
  return std::nullopt;
}

}  // namespace pilotage
