#include "coach/settings_search.h"

#include <fmt/format.h>

#include <chrono>

#include "config/document.h"
#include "drive/policy_driver.h"
#include "judge/evaluation.h"
#include "judge/symmetry.h"
#include "train/trainer.h"

namespace pilotage {
namespace {

using Clock = std::chrono::steady_clock;
using Settings = std::vector<std::string>;
using Standing = SettingsSearch::Standing;

constexpr double kShareForSearching = 0.6;  // the rest confirms
constexpr double kShortestTrial = 1;        // s
constexpr int kMostTrials = 64;
constexpr int kValidationsInATurn = 3;
constexpr int kValidationEpisodes = 48;
constexpr int kFreshSeeds = 3;

double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Success decides, unless it is nearly the same.
double merit(const Standing& standing, double rewardUnit) {
  constexpr double kWeightOfReturn = 0.1;
  return standing.successRate + kWeightOfReturn * standing.meanReturn / rewardUnit;
}

/// Around what follows from the scenario, since its own settings may be what is wrong. Draw 0 is just that.
Settings drawSettings(const Recipe& open, int number) {
  Random random(number);
  const LearnerSettings& usual = open.algorithm.settings;
  const auto factor = [&](double most) { return number == 0 ? 1 : std::pow(most, random.uniform(-1, 1)); };
  const int width = 16 * static_cast<int>(std::lround(usual.hidden[0] * factor(1.8) / 16));
  Settings settings{fmt::format("learning_rate={:.2g}", usual.learningRate.start * factor(3)),
                    fmt::format("discount={:.3f}", 1 - std::max(0.001, (1 - usual.discount) * factor(2.5))),
                    fmt::format("hidden=[{0}, {0}]", width)};
  if (const auto* ppo = std::get_if<PpoSettings>(&open.algorithm.own)) {
    settings.push_back(fmt::format("ppo.entropy_weight={:.2g}", ppo->entropyWeight.start * factor(4)));
    settings.push_back(fmt::format("ppo.epochs={:.0f}", ppo->epochs * factor(2)));
  } else {
    settings.push_back(fmt::format("replay.n_step={:.0f}", usual.replay.nStep * factor(2.5)));
    settings.push_back(fmt::format("replay.steps_per_update={:.0f}", usual.replay.stepsPerUpdate * factor(2.5)));
  }
  if (const auto* sac = std::get_if<SacSettings>(&open.algorithm.own)) {
    settings.push_back(fmt::format("sac.entropy_weight={:.2g}", sac->entropyWeight * factor(5)));
    settings.emplace_back("sac.learn_entropy_weight=false");
  }
  for (std::string& setting : settings) setting.insert(0, "training.");
  return settings;
}

/// Some settings, trained a turn at a time on one thread.
class Contender {
 public:
  Contender(Settings settings, uint32_t seed) : settings_(std::move(settings)), seed_(seed) {}

  const Settings& settings() const { return settings_; }
  Standing standing() const { return {sums_.successRate / validations_, sums_.meanReturn / validations_}; }

  void takeTurn(const Node& document, double seconds, const std::function<void()>& checkTime) {
    const Clock::time_point start = Clock::now();
    Standing turn;
    try {
      if (!trainer_) begin(document);
      for (int part = 1; part <= kValidationsInATurn; ++part) {
        do {
          checkTime();
          trainer_->advance(0);
        } while (secondsSince(start) + validating_ < seconds * part / kValidationsInATurn);
        validate(turn);
      }
    } catch (const Diverged&) {
      turn = {0, -kInfinity};
      trainer_.reset();
    }
    sums_ = {sums_.successRate + turn.successRate, sums_.meanReturn + turn.meanReturn};
    validations_ += kValidationsInATurn;
  }

  void retire() { trainer_.reset(); }

 private:
  void begin(const Node& document) {
    const Node own = withOverrides(
        withOverrides(document, settings_),
        {fmt::format("training.seed={}", seed_), "training.steps=1e12", "training.validation.every=1e12"});
    trainer_ = std::make_unique<Trainer>(Recipe::compile(own), workers_);
    const Demonstrations demonstrations = episodesOfTeacher(trainer_->recipe(), workers_);
    if (const Lessons lessons = trainer_->keep(demonstrations); lessons.episodes > 0)
      trainer_->learners().imitate(lessons.byGroup);
  }

  void validate(Standing& sums) {
    const Clock::time_point start = Clock::now();
    const Scenario& scenario = trainer_->recipe().scenario;
    const auto& stage = scenario.stages[scenario.validationStage];
    const int episodes = std::min(kValidationEpisodes, trainer_->recipe().plan.validationEpisodes);
    const Evaluation evaluation = Evaluation::run({stage, EpisodeUse::Validation, seed_, episodes},
                                                  policyDriver(trainer_->learners().snapshot(), *stage), workers_);
    sums = {sums.successRate + evaluation.successRate(), sums.meanReturn + evaluation.meanReturn()};
    validating_ = secondsSince(start);
  }

  Settings settings_;
  uint32_t seed_;
  Workers workers_{1};
  std::unique_ptr<Trainer> trainer_;
  Standing sums_;
  int validations_ = 0;
  double validating_ = 0;  // s that the last validation took
};

using Field = std::vector<std::unique_ptr<Contender>>;

class Search {
 public:
  Search(const Node& document, const SettingsSearch::Options& options)
      : document_(document), options_(options), recipe_(Recipe::compile(document)), workers_(options.jobs) {
    if (const Problems uneven = asymmetries(recipe_); hasErrors(uneven)) throw ScenarioError(uneven);
    rewardUnit_ = std::ranges::max(surveyScales(recipe_, workers_).rewardUnits);
  }

  void findWinner(SettingsSearch& result) {
    const double end = kShareForSearching * options_.seconds;
    int rungs = 2;
    while ((2 << rungs) <= kMostTrials && end / (rungs + 1) * workers_.threads() / (2 << rungs) >= kShortestTrial)
      ++rungs;
    const Recipe open = recipe_.unpinned();
    Field field;
    for (result.trials = 0; result.trials < (1 << rungs); ++result.trials)
      field.push_back(std::make_unique<Contender>(drawSettings(open, result.trials), recipe_.plan.seed));
    for (; rungs > 0; --rungs) {
      giveTurns(field, (end - secondsSince(start_)) / rungs, false);
      std::ranges::stable_sort(field, std::greater(),
                               [&](const auto& one) { return merit(one->standing(), rewardUnit_); });
      field.resize(field.size() / 2);
    }
    result.winner = field[0]->settings();
  }

  void confirm(SettingsSearch& result) {
    constexpr double kLeastLead = 0.01;
    Field field;
    for (uint32_t seed = 1; seed <= kFreshSeeds; ++seed) {
      for (const Settings& settings : {result.winner, Settings()})
        field.push_back(std::make_unique<Contender>(settings, (recipe_.plan.seed + seed) & 0x7FFFFFFF));
    }
    giveTurns(field, options_.seconds - secondsSince(start_), true);
    int wins = 0;
    for (size_t i = 0; i < field.size(); ++i) {
      Standing& mean = i % 2 == 0 ? result.ofWinner : result.ofOwn;
      mean = {mean.successRate + field[i]->standing().successRate / kFreshSeeds,
              mean.meanReturn + field[i]->standing().meanReturn / kFreshSeeds};
      if (i % 2 == 1 && merit(field[i - 1]->standing(), rewardUnit_) > merit(field[i]->standing(), rewardUnit_))
        ++wins;
    }
    result.freshSeeds = kFreshSeeds;
    result.confirmed = 2 * wins > kFreshSeeds &&
                       merit(result.ofWinner, rewardUnit_) > merit(result.ofOwn, rewardUnit_) + kLeastLead;
  }

 private:
  /// One each, within that many seconds in all.
  void giveTurns(const Field& field, double seconds, bool last) {
    const auto count = static_cast<int>(field.size());
    const int waves = (count + workers_.threads() - 1) / workers_.threads();
    workers_.run(count, [&](int index) {
      field[index]->takeTurn(document_, seconds / waves, [this] {
        if (options_.goOn && !options_.goOn(std::min(1.0, secondsSince(start_) / options_.seconds)))
          throw std::runtime_error("the search was stopped, and nothing is changed");
      });
      if (last) field[index]->retire();
    });
  }

  Clock::time_point start_ = Clock::now();
  const Node& document_;
  const SettingsSearch::Options& options_;
  Recipe recipe_;
  Workers workers_;
  double rewardUnit_ = 1;
};

}  // namespace

SettingsSearch SettingsSearch::run(const Node& document, const Options& options) {
  SettingsSearch result;
  Search search(document, options);
  search.findWinner(result);
  search.confirm(result);
  return result;
}

std::string SettingsSearch::describe() const {
  return fmt::format(
      "Of {} trials, the best was set against the scenario's own settings on {} fresh seeds. Over short runs, from "
      "their beginnings, it averaged {:.0f}% success and a return of {:.3g}, against {:.0f}% and {:.3g}.{}",
      trials, freshSeeds, 100 * ofWinner.successRate, ofWinner.meanReturn, 100 * ofOwn.successRate,
      ofOwn.meanReturn, confirmed ? "" : " That is no clear gain, so nothing is changed.");
}

}  // namespace pilotage
