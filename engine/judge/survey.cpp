#include "judge/survey.h"

#include <numeric>

#include "drive/baselines.h"
#include "drive/episode_stepper.h"
#include "scenario/stage_document.h"
#include "scenario/training_defaults.h"
#include "world/input_ranges.h"
#include "world/other_starts.h"

namespace pilotage {
namespace {

constexpr int kLeastEpisodes = 32;
constexpr int kWholeEpisodes = 4;  // the others are cut short
constexpr int kStepsOfAWholeEpisode = 5000;
constexpr int kStepsOfAShortEpisode = 300;
constexpr uint32_t kSeries = 1;
constexpr double kLossForEachUnit = 5;

/// What one episode showed of one group.
struct Sample {
  std::vector<Range> inputs;  // by segment
  double gain = 0;            // the highest discounted sum of rewards from any step on
  double loss = 0;            // minus the lowest
  double onSuccess = 0;       // what its last step would have paid as a success
  double onFailure = 0;
};

/// Few episodes of a survey end either way, so this asks the reward terms directly.
double rewardIfItEnded(const Rules& rules, std::vector<double> signals, bool success) {
  signals[kSuccess] = signals[kArrived] = signals[kAllArrived] = success ? 1 : 0;
  signals[kFailure] = signals[kContact] = success ? 0 : 1;
  const std::span<const double> terms = rules.terms.evaluate(signals);
  return std::accumulate(terms.begin(), terms.end(), 0.0);
}

class SurveyedEpisode {
 public:
  SurveyedEpisode(const std::shared_ptr<const Stage>& stage, int number, double discount)
      : inputs_(noInputs(*stage)), samples_(stage->learningGroupCount), rewards_(stage->agents()) {
    try {
      play(stage, number);
    } catch (const std::runtime_error&) {
      // The steps before the fault count. If training meets it too, that tells of it.
    }
    for (size_t group = 0; group < samples_.size(); ++group) samples_[group].inputs = std::move(inputs_[group]);
    for (const int agent : stage->learners) {
      Sample& sample = samples_[stage->vehicle(agent).group];
      double sum = 0;
      for (auto reward = rewards_[agent].rbegin(); reward != rewards_[agent].rend(); ++reward) {
        sum = *reward + discount * sum;
        sample.gain = std::max(sample.gain, sum);
        sample.loss = std::max(sample.loss, -sum);
      }
    }
  }

  std::vector<Sample> take() { return std::move(samples_); }

 private:
  /// By turns it heads for the goal from its start, wanders from there, heads for it from nearer, and wanders from
  /// anywhere.
  void play(const std::shared_ptr<const Stage>& stage, int number) {
    Random random(number);
    const bool wanders = number % 2 == 1;
    EpisodeChoice choice{stage, episodeSeed(EpisodeUse::Display, kSeries, number),
                         number % 4 == 2 ? std::optional(random.uniform()) : std::nullopt};
    const int crowd = std::max(1, stage->agents() / 4);
    const int steps =
        std::max(10, (number < kWholeEpisodes ? kStepsOfAWholeEpisode : kStepsOfAShortEpisode) / crowd);
    const int hold = 1 + static_cast<int>(expectedSteps(*stage) / 10);
    EpisodeStepper stepper(1, [&](size_t /*lane*/) { return choice; });
    stepper.begin(0);
    World& world = stepper.world(0);
    if (number % 4 == 3) world.restartAt(drawStartsAnywhere(world.state(), random));
    for (int step = 0; step < steps && !world.ended(); ++step) {
      coverInputs(inputs_, world);
      if (!wanders || step % hold == 0)
        stepper.decide(wanders ? *baselines().at("random") : *straightOrRandom(*stage));
      world.step(stepper.actions(0));
      for (const int agent : stage->learners) rewards_[agent].push_back(world.state().vehicles[agent].reward);
    }
    for (const int agent : stage->learners) {
      const VehicleSpec& spec = world.stage().vehicle(agent);
      samples_[spec.group].onSuccess = rewardIfItEnded(spec.rules, world.state().vehicles[agent].signals, true);
      samples_[spec.group].onFailure = rewardIfItEnded(spec.rules, world.state().vehicles[agent].signals, false);
    }
  }

  InputRanges inputs_;
  std::vector<Sample> samples_;               // by group
  std::vector<std::vector<double>> rewards_;  // by agent and step
};

double quantile(const std::vector<Sample>& samples, double Sample::*figure, double share) {
  std::vector<double> values(samples.size());
  std::ranges::transform(samples, values.begin(), figure);
  std::ranges::sort(values);
  return values[static_cast<size_t>(share * static_cast<double>(values.size() - 1))];
}

/// What there is to gain, unless there is far more to lose.
double rewardUnitOf(const std::vector<Sample>& samples) {
  const double gain = std::max(quantile(samples, &Sample::gain, 0.9), quantile(samples, &Sample::onSuccess, 0.5));
  const double loss = std::max(quantile(samples, &Sample::loss, 0.9), -quantile(samples, &Sample::onFailure, 0.5));
  for (const double unit : {std::max(gain, loss / kLossForEachUnit), quantile(samples, &Sample::gain, 1),
                            quantile(samples, &Sample::loss, 1)}) {
    if (unit > 0) return unit;
  }
  return 1;
}

Range spanOf(const std::vector<Sample>& samples, size_t segment, Mirror mirror) {
  Range met{kInfinity, -kInfinity};
  for (const Sample& sample : samples)
    met = {std::min(met.low, sample.inputs[segment].low), std::max(met.high, sample.inputs[segment].high)};
  if (!std::isfinite(met.high - met.low)) return {-1, 1};
  const double size = std::max(-met.low, met.high);
  if (mirror == Mirror::Negated) met = {-size, size};
  // What did not vary here, but for rounding, may yet do so by as much as its own size.
  const double margin = met.high - met.low > std::max(1e-6 * size, 1e-12) ? 0 : std::max(size, 1.0);
  return {met.low - margin, met.high + margin};
}

/// By group, then by episode.
std::vector<std::vector<Sample>> playSurvey(const Recipe& recipe, Workers& workers) {
  const Scenario& scenario = recipe.scenario;
  std::vector<std::shared_ptr<const Stage>> stages{scenario.stage()};
  for (int i = 0; i < std::ssize(scenario.stages); ++i) {
    if (scenario.schedules[i].trained && i != scenario.testStage) stages.push_back(scenario.stages[i]);
  }
  const int count = std::max(kLeastEpisodes, 4 * static_cast<int>(stages.size()));
  std::vector samples(stages[0]->learningGroupCount, std::vector<Sample>(count));
  workers.run(count, [&](int number) {
    std::vector<Sample> own =
        SurveyedEpisode(stages[number / 4 % stages.size()], number, recipe.algorithm.settings.discount).take();
    for (size_t group = 0; group < own.size(); ++group) samples[group][number] = std::move(own[group]);
  });
  return samples;
}

}  // namespace

Scales surveyScales(const Recipe& recipe, Workers& workers) {
  const std::optional<double>& pinned = recipe.algorithm.settings.rewardUnit;
  Scales scales{recipe.scenario.spaces(), {}};
  scales.rewardUnits.assign(scales.spaces.size(), pinned.value_or(1));
  const auto lacksASpan = [](const Spaces& spaces) {
    return std::ranges::any_of(spaces.segments, &Segment::measured);
  };
  if (pinned && std::ranges::none_of(scales.spaces, lacksASpan)) return scales;

  const std::vector<std::vector<Sample>> samples = playSurvey(recipe, workers);
  for (size_t group = 0; group < samples.size(); ++group) {
    if (!pinned) scales.rewardUnits[group] = rewardUnitOf(samples[group]);
    std::vector<Segment>& segments = scales.spaces[group].segments;
    for (size_t i = 0; i < segments.size(); ++i) {
      if (!std::exchange(segments[i].measured, false)) continue;
      const Range span = spanOf(samples[group], i, segments[i].mirror);
      segments[i].low = span.low;
      segments[i].high = span.high;
    }
  }
  return scales;
}

std::vector<std::string> measuredSettings(const Recipe& recipe, const Policies& policies) {
  std::vector<std::string> settings;
  if (!recipe.algorithm.settings.rewardUnit && policies.size() == 1)
    settings.push_back(fmt::format("training.reward_unit={:.3g}", policies[0]->rewardUnit));
  const Stage& stage = *recipe.scenario.stage();
  for (size_t group = 0; group < policies.size(); ++group) {
    const std::vector<Segment>& open = stage.groups[group].spaces.segments;
    for (size_t i = 0; i < open.size(); ++i) {
      const Segment& kept = policies[group]->spaces.segments[i];
      if (open[i].measured)
        settings.push_back(fmt::format("{}.span={:.4g}..{:.4g}", sensorPath(stage, stage.groups[group], kept),
                                       kept.low, kept.high));
    }
  }
  return settings;
}

}  // namespace pilotage
