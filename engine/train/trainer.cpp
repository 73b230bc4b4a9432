#include "train/trainer.h"

#include "config/document.h"
#include "config/yaml.h"
#include "drive/policy_driver.h"
#include "judge/evaluation.h"

namespace pilotage {
namespace {

using Event = JournalEntry::Event;

/// All that decides what a stored step means: what was observed and done, for how long, what that paid, and whether
/// it was the last.
std::string meaningOfAStep(const Scenario& scenario, const Stage& stage) {
  const Node document = scenario.documentOf(stage);
  std::vector<std::string> paths{"task.step", "task.rewards", "task.ends", "task.shared_reward"};
  for (const VehicleSpec& kind : stage.kinds) {
    for (const char* part : {".sensors", ".actions", ".rewards", ".ends"})
      paths.push_back("vehicles." + kind.name + part);
  }
  std::string text;
  for (const std::string& path : paths) {
    if (const Node* value = document.findPath(path)) text += emitInline(*value, false);
  }
  return text;
}

}  // namespace

double unitForGoingOn(double former, double measured) {
  constexpr double kTolerance = 10;
  return former > measured / kTolerance && former < measured * kTolerance ? former : measured;
}

Trainer::Trainer(Recipe recipe, Workers& workers, const std::string& device, const std::optional<Scales>& scales)
    : Trainer(scales ? *scales : surveyScales(recipe, workers), recipe, workers, device) {}

Trainer::Trainer(Scales scales, Recipe& recipe, Workers& workers, const std::string& device)
    : recipe_(std::move(recipe)),
      workers_(workers),
      curriculum_(recipe_.scenario.schedules, recipe_.algorithm.settings.worlds),
      headStarts_(recipe_.algorithm.settings.worlds),
      worlds_(
          recipe_.scenario.stages, recipe_.algorithm.settings.worlds, recipe_.plan.seed,
          [this](double draw) { return curriculum_.choose(draw); },
          [this](int world, double draw) {
            return givesHeadStarts() ? headStarts_.choose(world, draw) : std::nullopt;
          }),
      learners_(recipe_, scales.spaces, workers, device),
      tally_(recipe_.scenario),
      rewardUnits_(std::move(scales.rewardUnits)),
      stopRule_(recipe_.plan.patience) {
  applyRewardUnits();
  for (int world = 0; world < recipe_.algorithm.settings.worlds; ++world) {
    if (!worlds_.startedNearer(world)) curriculum_.beginEpisode(world, worlds_.stageOf(world));
  }
}

void Trainer::applyRewardUnits() {
  worlds_.setRewardUnits(rewardUnits_);
  learners_.setRewardUnits(rewardUnits_);
  if (!demonstrations_.empty()) keep(std::move(demonstrations_));
}

Lessons Trainer::keep(Demonstrations demonstrations) {
  demonstrations_ = std::move(demonstrations);
  Lessons lessons = Lessons::from(demonstrations_, recipe_.scenario, rewardUnits_);
  learners_.keep(lessons.byGroup);
  return lessons;
}

bool Trainer::givesHeadStarts() const {
  const Stage& stage = *recipe_.scenario.stages[curriculum_.current()];
  const auto isToBeReached = [](const Outcome& outcome) { return outcome.success && !outcome.atTimeLimit; };
  return recipe_.algorithm.settings.headStarts && !stage.world.placesVehicles() &&
         std::ranges::any_of(stage.task.outcomes, isToBeReached);
}

Ending Trainer::ending() const {
  if (recipe_.plan.stopsByItself && verdict_ != Ending::None) return verdict_;
  return steps_ >= recipe_.plan.steps ? Ending::Steps : Ending::None;
}

void Trainer::judgeProgress(const Score& score) {
  constexpr double kGrowthOfReach = 1.3;
  const bool movedBack = headStarts_.reach() > kGrowthOfReach * reachWhenJudged_;
  if (movedBack) reachWhenJudged_ = headStarts_.reach();
  if (movedBack || curriculum_.held() || !learners_.haveLearned()) stopRule_.renewPatience(steps_);
  verdict_ = stopRule_.judge(steps_, {score.successRate, score.meanReturn / std::ranges::max(rewardUnits_)},
                             curriculum_.inLastStage() && !curriculum_.held());
}

RoundReport Trainer::advance(double seconds, const Journal& steering) {
  RoundReport report;
  bool staleExperience = false;
  for (const JournalEntry& entry : steering) steer(entry, report, staleExperience);

  learners_.playRound(worlds_, workers_);
  if (staleExperience) learners_.forgetExperience();
  steps_ += recipe_.algorithm.settings.worlds;
  countEpisodes();

  std::optional<Score> score;
  if (crossed(recipe_.plan.validateEvery) || finished()) {
    score = validate(learners_.snapshot());
    report.newBest = *score >= best_;
    best_ = std::max(best_, *score);
    if (crossed(recipe_.plan.validateEvery)) judgeProgress(*score);
  }
  if (score || crossed(recipe_.plan.logEvery)) report.row = takeRow(seconds, score);
  if (const int stage = curriculum_.current(); curriculum_.advance(recipe_.algorithm.settings.worlds)) {
    report.leftStage = stage;
    tally_.restart();
    if (curriculum_.current() > std::exchange(furthestStage_, std::max(furthestStage_, curriculum_.current())))
      stopRule_.renewPatience(steps_);
    report.journal.push_back(
        {steps_, curriculum_.current() > stage ? Event::Promote : Event::Demote, false, stageName()});
  }
  report.milestone = crossed(recipe_.plan.milestoneEvery);
  return report;
}

void Trainer::countEpisodes() {
  for (const WorldBatch::Finished& episode : worlds_.finished()) {
    ++episodes_;
    const EpisodeResult& result = episode.result;
    headStarts_.endEpisode(episode.nearer, result.outcome().success);
    if (const auto cohort = curriculum_.endEpisode(episode.world, result.outcome().success, result.episodeReturn))
      tally_.add(*cohort, result);
  }
  for (int world = 0; world < recipe_.algorithm.settings.worlds; ++world) {
    if (worlds_.batch(0).ended[world] != 0 && !worlds_.startedNearer(world))
      curriculum_.beginEpisode(world, worlds_.stageOf(world));
  }
}

void Trainer::steer(JournalEntry entry, RoundReport& report, bool& staleExperience) {
  const int stage = curriculum_.current();
  if (entry.event == Event::Edit) {
    staleExperience = adopt(entry.scenario) || staleExperience;
    const std::vector<double> measured = surveyScales(recipe_, workers_).rewardUnits;
    std::ranges::transform(rewardUnits_, measured, rewardUnits_.begin(), unitForGoingOn);
    applyRewardUnits();
    stopRule_ = StopRule(recipe_.plan.patience);
    report.edited = true;
    best_ = {};
  } else if (entry.event == Event::Hold || entry.event == Event::Release) {
    curriculum_.hold(entry.event == Event::Hold);
  } else {
    curriculum_.move(entry.event == Event::Promote ? 1 : -1);
    if (curriculum_.current() == stage) return;
    report.leftStage = stage;
    tally_.restart();
  }
  stopRule_.renewPatience(steps_);
  entry.step = steps_;
  entry.byHand = true;
  entry.stage = stageName();
  report.journal.push_back(std::move(entry));
}

Recipe Trainer::recipeAfterEdit(const std::string& scenario) const {
  Recipe edited = recipe_.withScenario(upgradeResolved(parseDocument({"the edit", scenario})));
  if (const std::string reason = recipe_.whyNotLive(edited); !reason.empty()) throw InputError(reason);
  return edited;
}

bool Trainer::adopt(const std::string& scenario) {
  Recipe edited = recipeAfterEdit(scenario);
  const auto& old = recipe_.scenario.stages;
  std::vector<int> earlier;
  bool meaningChanged = false;
  for (const auto& stage : edited.scenario.stages) {
    const auto same = std::ranges::find(old, stage->name, &Stage::name);
    earlier.push_back(same == old.end() ? -1 : static_cast<int>(same - old.begin()));
    meaningChanged = meaningChanged || (same != old.end() && meaningOfAStep(recipe_.scenario, **same) !=
                                                                 meaningOfAStep(edited.scenario, *stage));
  }
  meaningChanged = meaningChanged || std::ranges::count(earlier, -1) == std::ssize(earlier);
  recipe_ = std::move(edited);
  curriculum_.replaceSchedules(recipe_.scenario.schedules, earlier);
  worlds_.replaceStages(recipe_.scenario.stages);
  tally_.include(recipe_.scenario);
  return meaningChanged;
}

bool Trainer::crossed(int64_t interval) const {
  return interval > 0 && steps_ / interval != (steps_ - recipe_.algorithm.settings.worlds) / interval;
}

bool Trainer::contend(const Policies& policies) {
  const Score score = validate(policies);
  return std::exchange(best_, std::max(best_, score)) <= score;
}

Score Trainer::validate(const Policies& policies) {
  const auto& stage = recipe_.scenario.stages[recipe_.scenario.validationStage];
  const Evaluation evaluation =
      Evaluation::run({stage, EpisodeUse::Validation, recipe_.plan.seed, recipe_.plan.validationEpisodes},
                      policyDriver(policies, *stage), workers_);
  return {evaluation.successRate(), evaluation.meanReturn()};
}

std::vector<std::string> Trainer::columns() const {
  std::vector<std::string> names{
      "step", "seconds", "stage", "episodes", "validation/success_rate", "validation/return"};
  names.insert(names.end(), tally_.names().begin(), tally_.names().end());
  names.insert(names.end(), learners_.metricNames().begin(), learners_.metricNames().end());
  if (recipe_.algorithm.settings.headStarts) names.emplace_back("head_start_reach");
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
  for (const std::vector<double>& part : {tally_.take(curriculum_.settledCohorts()), learners_.takeMetrics()})
    row.insert(row.end(), part.begin(), part.end());
  if (recipe_.algorithm.settings.headStarts)
    row.push_back(worlds_.startedNearer(recipe_.algorithm.settings.worlds - 1) ? headStarts_.reach()
                                                                               : std::nan(""));
  return row;
}

void Trainer::persist(const StateIo& io) {
  io.value("steps", steps_);
  io.value("episodes", episodes_);
  io.value("best.success_rate", best_.successRate);
  io.value("best.return", best_.meanReturn);
  if (!io.lacks("reward_units")) {  // which format 1 of checkpoints does
    io.fixed("reward_units", std::span(rewardUnits_));
    io.value("verdict", verdict_);
    io.value("reach_when_judged", reachWhenJudged_);
    io.value("furthest_stage", furthestStage_);
    stopRule_.persist(io.scope("stop_rule"));
    headStarts_.persist(io.scope("head_starts"));
  }
  if (io.loading()) applyRewardUnits();
  curriculum_.persist(io.scope("curriculum"));
  worlds_.persist(io);
  learners_.persist(io);
  tally_.persist(io.scope("tally"));
}

}  // namespace pilotage
