#include "world/referee.h"

#include <numeric>

namespace pilotage {
namespace {

void finish(VehicleState& vehicle, const Task& task, int outcome, Status status) {
  vehicle.outcome = outcome;
  vehicle.status = status;
  if (outcome != task.timeoutOutcome()) vehicle.signals[task.outcomes[outcome].success ? kSuccess : kFailure] = 1;
}

void endTeam(WorldState& world, int team) {
  const Stage& stage = *world.episode->stage;
  int ending = -1;  // a failure prevails
  for (int agent = 0; agent < stage.agents(); ++agent) {
    const int outcome = world.vehicles[agent].outcome;
    if (stage.vehicle(agent).team != team || outcome < 0 || !stage.task.outcomes[outcome].endsTeam) continue;
    if (ending < 0 || !stage.task.outcomes[outcome].success) ending = outcome;
  }
  for (int agent = 0; agent < stage.agents(); ++agent) {
    if (stage.vehicle(agent).team == team && world.vehicles[agent].running())
      finish(world.vehicles[agent], stage.task, ending, Status::Terminated);
  }
}

/// It succeeds only if each of its learners does; otherwise the earliest rule that failed one names the outcome.
int outcomeOfLearningTeam(const WorldState& world) {
  const Stage& stage = *world.episode->stage;
  const auto rank = [&](int agent) {
    const int outcome = world.vehicles[agent].outcome;
    const bool isOfAnotherTeam = stage.vehicle(agent).team != stage.vehicle(stage.learners[0]).team;
    return std::tuple(isOfAnotherTeam, stage.task.outcomes[outcome].success, outcome);
  };
  return world.vehicles[std::ranges::min(stage.learners, {}, rank)].outcome;
}

void shareRewards(WorldState& world, int team) {
  const Stage& stage = *world.episode->stage;
  const auto shares = [&](int agent) {
    return stage.vehicle(agent).team == team && world.vehicles[agent].status != Status::Absent;
  };
  double total = 0;
  int present = 0;
  for (int agent = 0; agent < stage.agents(); ++agent) {
    total += shares(agent) ? world.vehicles[agent].reward : 0;
    present += shares(agent) ? 1 : 0;
  }
  for (int agent = 0; agent < stage.agents(); ++agent) {
    if (shares(agent)) world.vehicles[agent].reward = total / present;
  }
}

}  // namespace

int outcomeByRules(const Task& task, const Rules& rules, const std::vector<double>& signals) {
  const bool outOfTime = signals[kTimeout] != 0;
  const std::span<const double> holds = rules.ends.evaluate(signals);
  for (int rule = 0; rule < std::ssize(holds); ++rule) {
    const int outcome = rules.firstOutcome + rule;
    if (holds[rule] != 0 && (outOfTime || !task.outcomes[outcome].atTimeLimit)) return outcome;
  }
  return outOfTime ? task.timeoutOutcome() : -1;
}

void judge(WorldState& world) {
  const Stage& stage = *world.episode->stage;
  const Task& task = stage.task;
  std::vector<int> endedTeams;
  for (int agent = 0; agent < stage.agents(); ++agent) {
    VehicleState& vehicle = world.vehicles[agent];
    const int outcome = vehicle.running() ? outcomeByRules(task, stage.vehicle(agent).rules, vehicle.signals) : -1;
    if (outcome < 0) continue;
    finish(vehicle, task, outcome, task.outcomes[outcome].atTimeLimit ? Status::Truncated : Status::Terminated);
    if (task.outcomes[outcome].endsTeam) endedTeams.push_back(stage.vehicle(agent).team);
  }
  for (const int team : endedTeams) endTeam(world, team);
  if (std::ranges::none_of(stage.learners, [&](int agent) { return world.vehicles[agent].running(); }))
    world.outcome = outcomeOfLearningTeam(world);
}

void pay(WorldState& world) {
  const Stage& stage = *world.episode->stage;
  for (int agent = 0; agent < stage.agents(); ++agent) {
    VehicleState& vehicle = world.vehicles[agent];
    if (vehicle.status == Status::Absent) continue;
    const Rules& rules = stage.vehicle(agent).rules;
    const std::span<const double> terms = rules.terms.evaluate(vehicle.signals);
    for (size_t i = 0; i < terms.size(); ++i) {
      vehicle.earned[rules.firstTerm + i] += terms[i];
      vehicle.reward += terms[i];
    }
  }
  for (int team = 0; stage.task.sharedReward && team < stage.teams; ++team) shareRewards(world, team);
}

std::string EpisodeResult::describe() const {
  return hit.kind == Hit::Kind::Nothing ? outcome().name : outcome().name + ": " + hit.name(*stage);
}

EpisodeResult endingOf(const WorldState& world) {
  EpisodeResult result{world.episode->stage, world.episode->seed, world.steps, world.outcome};
  // A rule that ends a team gives its outcome to every member, and only some of them touched anything.
  result.decidedBy = std::ranges::min(result.stage->learners, {}, [&](int agent) {
    const VehicleState& vehicle = world.vehicles[agent];
    return std::pair(vehicle.outcome != world.outcome, vehicle.hit.kind == Hit::Kind::Nothing);
  });
  if (world.outcome >= 0 && !result.outcome().success && !result.outcome().atTimeLimit)
    result.hit = world.vehicles[result.decidedBy].hit;
  return result;
}

EpisodeResult resultOf(const WorldState& world) {
  const Stage& stage = *world.episode->stage;
  const auto count = static_cast<double>(stage.learners.size());
  EpisodeResult result = endingOf(world);
  result.terms.resize(stage.task.termNames.size());
  result.figures.resize(stage.task.figures.size());
  for (const int agent : stage.learners) {
    const VehicleState& vehicle = world.vehicles[agent];
    result.vehicleReturns.push_back(std::accumulate(vehicle.earned.begin(), vehicle.earned.end(), 0.0));
    const std::span<const double> figures = stage.task.figures.evaluate(vehicle.signals);
    for (size_t i = 0; i < figures.size(); ++i) result.figures[i] += figures[i] / count;
    for (size_t i = 0; i < result.terms.size(); ++i) result.terms[i] += vehicle.earned[i] / count;
  }
  result.episodeReturn = std::accumulate(result.terms.begin(), result.terms.end(), 0.0);
  return result;
}

}  // namespace pilotage
