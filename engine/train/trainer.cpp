#include "train/trainer.h"

#include "train/evaluation.h"
#include "train/policy_driver.h"

namespace pilotage {

Trainer::Trainer(const Recipe& recipe, Workers& workers)
    : recipe_(recipe),
      workers_(workers),
      curriculum_(recipe.scenario.lessons),
      worlds_(recipe.scenario.stages, recipe.algorithm.settings.worlds, recipe.plan.seed,
              [this](double draw) { return curriculum_.choose(draw); }),
      learner_(recipe.algorithm.makeLearner(recipe.scenario.spaces(), recipe.plan.seed, workers)),
      tally_(recipe.scenario),
      actions_(worlds_.batch().rewards.size() * recipe.scenario.spaces().actionSize()) {}

RoundReport Trainer::advance(double seconds) {
  learner_->act(worlds_.batch().observations, actions_);
  worlds_.step(actions_, workers_, [this] { learner_->learn(); });
  learner_->record(worlds_.batch());
  steps_ += recipe_.algorithm.settings.worlds;

  const int stage = curriculum_.current();
  for (const WorldBatch::Finished& episode : worlds_.finished()) {
    ++episodes_;
    curriculum_.addEpisode(episode.stage, episode.result.outcome().success, episode.result.episodeReturn);
    if (episode.stage == stage) tally_.add(episode.result);
  }

  RoundReport report;
  std::optional<Score> score;
  if (crossed(recipe_.plan.validateEvery) || finished()) {
    score = validate();
    report.newBest = *score >= best_;
    best_ = std::max(best_, *score);
  }
  if (score || crossed(recipe_.plan.logEvery)) report.row = takeRow(seconds, score);
  if (curriculum_.advance(recipe_.algorithm.settings.worlds)) report.leftStage = stage;
  report.milestone = crossed(recipe_.plan.milestoneEvery);
  return report;
}

bool Trainer::crossed(int64_t interval) const {
  return interval > 0 && steps_ / interval != (steps_ - recipe_.algorithm.settings.worlds) / interval;
}

Score Trainer::validate() {
  const auto& stage = recipe_.scenario.stages[recipe_.scenario.validationStage];
  const Evaluation evaluation =
      Evaluation::run({stage, EpisodeUse::Validation, recipe_.plan.seed, recipe_.plan.validationEpisodes},
                      policyDrivers(learner_->snapshot(), *stage), workers_);
  return {evaluation.successRate(), evaluation.meanReturn()};
}

std::vector<std::string> Trainer::columns() const {
  std::vector<std::string> names{
      "step", "seconds", "stage", "episodes", "validation/success_rate", "validation/return"};
  names.insert(names.end(), tally_.names().begin(), tally_.names().end());
  names.insert(names.end(), learner_->metricNames().begin(), learner_->metricNames().end());
  return names;
}

MetricRow Trainer::takeRow(double seconds, const std::optional<Score>& score) {
  const Score validation = score.value_or(Score{std::nan(""), std::nan("")});
  MetricRow row{static_cast<double>(steps_),
                std::round(seconds * 1000) / 1000,
                static_cast<double>(curriculum_.current()),
                static_cast<double>(episodes_),
                validation.successRate,
                validation.meanReturn};
  for (const std::vector<double>& part : {tally_.take(), learner_->takeMetrics()})
    row.insert(row.end(), part.begin(), part.end());
  return row;
}

void Trainer::persist(const StateIo& io) {
  io.value("steps", steps_);
  io.value("episodes", episodes_);
  io.value("best.success_rate", best_.successRate);
  io.value("best.return", best_.meanReturn);
  curriculum_.persist(io.scope("curriculum"));
  worlds_.persist(io);
  learner_->persist(io.scope("learner"));
  tally_.persist(io.scope("tally"));
}

}  // namespace pilotage
