#include "train/learner_set.h"

#include "learn/make_learner.h"

namespace pilotage {

LearnerSet::LearnerSet(const Recipe& recipe, const std::vector<Spaces>& spaces, Workers& workers,
                       const std::string& device) {
  for (size_t group = 0; group < spaces.size(); ++group) {
    learners_.push_back(
        makeLearner(recipe.algorithm, spaces[group], recipe.plan.seed + (group << 32), workers, device));
    const std::string whose = spaces.size() > 1 ? " of " + recipe.scenario.stage()->groups[group].name : "";
    for (const std::string& name : learners_.back()->metricNames()) metricNames_.push_back(name + whose);
  }
}

void LearnerSet::playRound(WorldBatch& worlds, Workers& workers) {
  const auto groups = static_cast<int>(learners_.size());
  for (int group = 0; group < groups; ++group)
    learners_[group]->act(worlds.batch(group).observations, worlds.actions(group));
  worlds.step(workers, [this] {
    for (const auto& learner : learners_) learner->learn();
  });
  for (int group = 0; group < groups; ++group) learners_[group]->record(worlds.batch(group));
}

void LearnerSet::forgetExperience() {
  for (const auto& learner : learners_) learner->forgetExperience();
}

void LearnerSet::startFrom(const Policies& policies) {
  for (size_t group = 0; group < policies.size(); ++group) learners_.at(group)->startFrom(*policies[group]);
}

void LearnerSet::keep(const std::vector<Lesson>& lessons) {
  for (size_t group = 0; group < lessons.size(); ++group) learners_[group]->keep(lessons[group]);
}

void LearnerSet::imitate(const std::vector<Lesson>& lessons) {
  for (size_t group = 0; group < lessons.size(); ++group) learners_[group]->imitate(lessons[group]);
}

void LearnerSet::setRewardUnits(std::span<const double> units) {
  for (size_t group = 0; group < units.size(); ++group) learners_[group]->setRewardUnit(units[group]);
}

Policies LearnerSet::snapshot() const {
  Policies policies(learners_.size());
  std::ranges::transform(learners_, policies.begin(), &Learner::snapshot);
  return policies;
}

std::vector<Spaces> LearnerSet::spaces() const {
  std::vector<Spaces> all(learners_.size());
  std::ranges::transform(learners_, all.begin(), &Learner::spaces);
  return all;
}

std::vector<double> LearnerSet::takeMetrics() {
  std::vector<double> values;
  for (const auto& learner : learners_) std::ranges::copy(learner->takeMetrics(), std::back_inserter(values));
  return values;
}

void LearnerSet::persist(const StateIo& io) {
  for (size_t group = 0; group < learners_.size(); ++group)
    learners_[group]->persist(group == 0 ? io.scope("learner") : io.scope("learner", group));
}

}  // namespace pilotage
