#include "judge/checks.h"

#include <fmt/format.h>

#include "drive/baselines.h"
#include "drive/grid_search.h"
#include "judge/contract.h"
#include "judge/evaluation.h"
#include "judge/symmetry.h"
#include "scenario/stage_document.h"

namespace pilotage {
namespace {

constexpr int kSampledEpisodes = 6;
constexpr int kLongestTrial = 2000;  // steps; longer tasks are not played

class StageDoctor {
 public:
  StageDoctor(const Node& document, const Recipe& recipe, size_t index, Problems& problems)
      : recipe_(recipe),
        stage_(recipe.scenario.stages[index]),
        schedule_(recipe.scenario.schedules[index]),
        problems_(problems),
        document_(document, recipe.scenario, *stage_) {}

  void examine() {
    checkRoadways();
    checkPromotion();
    checkArrival();
    if (stage_->world.placesVehicles() || !checkWays()) return;
    if (schedule_.trained && stage_->task.termNames.empty())
      warn("task.rewards", "there is no reward, so nothing can be learned; add a term");
    if (schedule_.trained && stage_->task.maxSteps <= kLongestTrial) checkReward();
  }

 private:
  void warn(const std::string& path, const std::string& message) {
    if (std::ranges::count(problems_, path, &Problem::path) > 0) return;
    problems_.push_back(document_.problem(path, message, Severity::Warning));
  }

  static double widthOf(const VehicleSpec& vehicle) { return vehicle.body.bounds().size().y; }

  void checkRoadways() {
    const Node* drawn = document_.node().findPath("world.layout.roadways");
    const std::vector<Roadway>& roadways = stage_->world.terrains[0]->roadways();
    for (size_t i = 0; drawn != nullptr && i < roadways.size(); ++i) {
      for (const VehicleSpec& kind : stage_->kinds) {
        if (roadways[i].width > widthOf(kind)) continue;
        warn("world.layout.roadways." + roadways[i].name,
             fmt::format("this passage is narrower than '{}', which is {:g} m wide; widen it", kind.name,
                         widthOf(kind)));
      }
    }
  }

  void checkPromotion() {
    if (!schedule_.promote || !schedule_.trained) return;
    const std::string path = "curriculum.stages." + stage_->name + ".promote";
    if (schedule_.promote->successRate > 0 && std::ranges::none_of(stage_->task.outcomes, &Outcome::success)) {
      warn(path, "this rule can never fire, since no end rule has 'result: success'; add one");
    } else if (std::max<int64_t>(schedule_.promote->steps, schedule_.promote->window) >= recipe_.plan.steps) {
      warn(path,
           "this rule can never fire, since it waits for more steps than the run has; lower it, or raise "
           "training.steps");
    } else if (schedule_.promote->meanReturn > 0 && stage_->task.termNames.empty()) {
      warn(path, "this rule can never fire, since there is no reward; add a term");
    }
  }

  void checkArrival() {
    for (const auto& [name, rule] : document_.node().entriesAt("task.ends")) {
      const Node* when = rule.find("when");
      if (when != nullptr && when->text() == "arrived" && rule.find("result") == nullptr)
        warn("task.ends." + name,
             "arriving counts as a failure, since that is a rule's default; add 'result: success'");
    }
  }

  /// False if some goal cannot be reached.
  bool checkWays() {
    for (uint32_t sample = 0; sample < kSampledEpisodes; ++sample) {
      const auto episode = Episode::draw(stage_, episodeSeed(EpisodeUse::Display, 0, sample));
      for (int agent = 0; agent < std::min(stage_->agents(), 4); ++agent) {
        const std::string fault = episode->goals[agent] ? faultOfWay(*episode, agent) : "";
        if (fault.empty()) continue;
        warn("vehicles." + stage_->vehicle(agent).name + ".goal", fault);
        return false;
      }
    }
    return true;
  }

  std::string faultOfWay(const Episode& episode, int agent) const {
    const VehicleSpec& vehicle = stage_->vehicle(agent);
    const double width = widthOf(vehicle);
    const auto blocked = [&](double halfWidth, double pitch) {
      return isCutOff(episode, {episode.starts[agent], halfWidth, 0, episode.goals[agent]}, pitch);
    };
    if (blocked(width / 2, 0.65 * width) && blocked(0.42 * width, 0.16 * width)) {
      return blocked(0.1 * width, 0.13 * width) ? "in a sampled episode the goal is unreachable: it is walled off "
                                                  "from the start; open a way, or move the goal"
                                                : fmt::format(
                                                      "in a sampled episode every way to the goal has a passage "
                                                      "narrower than the vehicle's {:g} m; widen it",
                                                      width);
    }
    const double range = vehicle.dynamics->topSpeed() * stage_->task.step * stage_->task.maxSteps;
    const double distance =
        (episode.goals[agent]->centre - episode.starts[agent].position).length() - episode.goals[agent]->radius;
    if (range == 0 || distance <= range || stage_->world.flow.size() > 0) return {};
    return fmt::format(
        "in a sampled episode the goal is unreachable: it is {:.3g} m away, and time runs out after {:.3g} m; "
        "raise task.max_steps",
        distance, range);
  }

  void checkReward() {
    const auto steers = [](const VehicleSpec& kind) { return kind.dynamics->topSpeed() > 0; };
    if (stage_->task.termNames.empty() || !std::ranges::all_of(stage_->kinds, steers)) return;
    Workers workers(1);
    const auto play = [&](const char* baseline, int episodes) {
      return Evaluation::run({stage_, EpisodeUse::Display, 0, episodes}, baselines().at(baseline), workers).results;
    };
    std::vector<EpisodeResult> crashes = play("random", 4 * kSampledEpisodes);
    std::vector<EpisodeResult> successes = play("planner", 3);
    std::erase_if(crashes, [](const EpisodeResult& result) {
      return result.outcome().success || result.outcome().atTimeLimit;
    });
    std::erase_if(successes, [](const EpisodeResult& result) { return !result.outcome().success; });
    if (crashes.empty() || successes.empty()) return;
    const EpisodeResult& quickest = *std::ranges::min_element(crashes, {}, &EpisodeResult::steps);
    const double trying = std::ranges::max_element(successes, {}, &EpisodeResult::episodeReturn)->episodeReturn;
    if (quickest.episodeReturn <= trying) return;
    warn("task.rewards",
         fmt::format(
             "crashing at once beats trying: '{}' after {} steps returns {:.3g}, and the planner's success {:.3g}; "
             "make failure cost more, or time cost less",
             quickest.outcome().name, quickest.steps, quickest.episodeReturn, trying));
  }

  const Recipe& recipe_;
  std::shared_ptr<const Stage> stage_;
  const StageSchedule& schedule_;
  Problems& problems_;
  StageDocument document_;
};

/// Adds what `look` finds, or else what it throws, as a warning.
template <class Look>
void noteFaultsOf(const Node& document, Problems& problems, Look look) {
  try {
    look();
  } catch (const ScenarioError&) {
    throw;
  } catch (const FormulaError& error) {
    problems.push_back(error.problem);
    problems.back().severity = Severity::Warning;
  } catch (const std::runtime_error& error) {
    problems.push_back(Problem::at(document.origin(), "vehicles", error.what(), Severity::Warning));
  }
}

void examineStages(const Node& document, const Recipe& recipe, Problems& problems) {
  // The test stage goes first, so that a fault which all stages share is told of it.
  StageDoctor(document, recipe, recipe.scenario.testStage, problems).examine();
  for (int stage = 0; stage < std::ssize(recipe.scenario.stages); ++stage) {
    if (stage != recipe.scenario.testStage) StageDoctor(document, recipe, stage, problems).examine();
  }
}

}  // namespace

Problems checkScenario(const Node& document) {
  Problems problems;
  try {
    noteFaultsOf(document, problems, [&] {
      const Recipe recipe = Recipe::compile(document);
      problems = recipe.problems;
      std::ranges::copy(asymmetries(recipe), std::back_inserter(problems));
      std::ranges::copy(Contract::checkFrozenDrivers(recipe.scenario), std::back_inserter(problems));
      examineStages(document, recipe, problems);
    });
  } catch (const ScenarioError& error) {
    return error.problems();
  }
  return problems;
}

Problems trainingWarnings(const Node& document, const Recipe& recipe) {
  Problems problems = recipe.problems;
  noteFaultsOf(document, problems, [&] { examineStages(document, recipe, problems); });
  return problems;
}

}  // namespace pilotage
