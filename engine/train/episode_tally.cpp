#include "train/episode_tally.h"

#include <numeric>

namespace pilotage {
namespace {

enum TallyColumn { kSuccessRate, kReturn, kLength, kFirstVehicle };

std::string hitColumn(Hit::Kind kind) {
  return std::string("hit/") + Hit::kKindNames[static_cast<size_t>(kind)];
}

std::vector<Hit::Kind> whatCanBeHit(const Stage& stage) {
  const Terrain& terrain = *stage.world.terrains[0];
  const auto moves = [](const ObstacleSpec& obstacle) { return obstacle.motion.has_value(); };
  const auto climbs = [](const VehicleSpec& kind) {
    return std::ranges::count(kind.dynamics->controls(), "climb", &Control::name) > 0;
  };
  std::vector<Hit::Kind> kinds;
  if (terrain.walled() || !terrain.floorOutlines().empty()) kinds.push_back(Hit::Kind::Wall);
  if (!stage.world.obstacleNames.empty() || !stage.world.features.empty()) kinds.push_back(Hit::Kind::Obstacle);
  if (std::ranges::any_of(stage.world.scattered, moves)) kinds.push_back(Hit::Kind::MovingObstacle);
  if (stage.agents() > 1) kinds.push_back(Hit::Kind::Vehicle);
  if (std::ranges::any_of(stage.kinds, climbs)) kinds.push_back(Hit::Kind::FloorOrCeiling);
  return kinds;
}

}  // namespace

EpisodeTally::EpisodeTally(const Scenario& scenario) {
  const Stage& stage = *scenario.stages[0];
  for (const int agent : stage.learners) {
    if (stage.learners.size() > 1)
      names_.push_back("vehicle/" + stage.vehicle(agent).name + " " + std::to_string(agent + 1));
  }
  include(scenario);
}

void EpisodeTally::include(const Scenario& scenario) {
  for (const auto& stage : scenario.stages) {
    for (const std::string& term : stage->task.termNames) indexOf("reward/" + term);
  }
  for (const auto& stage : scenario.stages) {
    for (const Outcome& outcome : stage->task.outcomes) indexOf("outcome/" + outcome.name);
  }
  for (const auto& stage : scenario.stages) {
    for (const Hit::Kind kind : whatCanBeHit(*stage)) indexOf(hitColumn(kind));
  }
  restart();
}

void EpisodeTally::restart() {
  firstCohort_ = 0;
  counts_.clear();
  sums_.clear();
}

size_t EpisodeTally::indexOf(const std::string& name) {
  const size_t index = std::ranges::find(names_, name) - names_.begin();
  if (index == names_.size()) names_.push_back(name);
  return index;
}

void EpisodeTally::add(int64_t cohort, const EpisodeResult& result) {
  const size_t place = cohort - firstCohort_;
  counts_.resize(std::max(counts_.size(), place + 1));
  sums_.resize(counts_.size() * names_.size());
  ++counts_[place];
  const std::span<double> sums = std::span(sums_).subspan(place * names_.size(), names_.size());
  sums[kSuccessRate] += result.outcome().success ? 1 : 0;
  sums[kReturn] += result.episodeReturn;
  sums[kLength] += result.steps;
  for (size_t i = 0; i < result.terms.size(); ++i)
    sums[indexOf("reward/" + result.stage->task.termNames[i])] += result.terms[i];
  for (size_t i = 0; result.vehicleReturns.size() > 1 && i < result.vehicleReturns.size(); ++i)
    sums[kFirstVehicle + i] += result.vehicleReturns[i];
  ++sums[indexOf("outcome/" + result.outcome().name)];
  const auto hit = std::ranges::find(names_, hitColumn(result.hit.kind));
  if (hit != names_.end()) ++sums[hit - names_.begin()];
}

std::vector<double> EpisodeTally::take(int64_t endCohort) {
  const int64_t cohorts = endCohort - firstCohort_;
  const int64_t values = cohorts * std::ssize(names_);
  const int64_t episodes = std::reduce(counts_.begin(), counts_.begin() + cohorts);
  std::vector<double> means(names_.size());
  for (int64_t i = 0; i < values; ++i) means[i % names_.size()] += sums_[i];
  for (double& mean : means) mean = episodes > 0 ? mean / static_cast<double>(episodes) : std::nan("");
  counts_.erase(counts_.begin(), counts_.begin() + cohorts);
  sums_.erase(sums_.begin(), sums_.begin() + values);
  firstCohort_ = endCohort;
  return means;
}

void EpisodeTally::persist(const StateIo& io) {
  if (io.lacks("first_cohort")) return;  // as format 1 of checkpoints does
  io.value("first_cohort", firstCohort_);
  io.values("counts", counts_);
  sums_.resize(counts_.size() * names_.size());
  io.fixed("sums", std::span(sums_));
}

}  // namespace pilotage
