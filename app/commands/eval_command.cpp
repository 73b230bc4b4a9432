#include <fmt/format.h>

#include "commands/command.h"
#include "commands/outputs.h"
#include "judge/deployment.h"
#include "judge/evaluation.h"
#include "train/demonstration.h"

namespace pilotage {
namespace {

struct EvalOptions {
  std::string policy;
  std::string scenario;
  std::vector<std::string> overrides;
  std::string stage;
  std::string out;
  std::string teach;
  int64_t episodes = 1000;
  int64_t seed = 0;
  int64_t threads = 0;
};

std::string summarise(const Evaluation& evaluation) {
  const auto [low, high] = evaluation.successInterval();
  std::string text = fmt::format(
      "Success {:.1f}% (95% interval {:.1f} to {:.1f}) over {} episodes of stage {}\n"
      "Mean return {:.4g}, mean length {:.1f} steps",
      100 * evaluation.successRate(), 100 * low, 100 * high, evaluation.results.size(),
      evaluation.episodes.stage->name, evaluation.meanReturn(), evaluation.meanSteps());
  for (const auto& [name, mean] : evaluation.meanFigures()) text += fmt::format(", mean {} {:.4g}", name, mean);
  for (const auto& [name, count] : evaluation.endingCounts()) text += fmt::format("\n{:>8}  {}", count, name);
  return text;
}

void evaluate(const CLI::App& command, EvalOptions options) {
  if (!options.teach.empty()) {
    checkDemonstrationsName(options.teach);
    if (command.count("--episodes") == 0) options.episodes = kUsualDemonstrations;
    if (options.episodes > kMostDemonstrations)
      throw InputError(fmt::format("--teach records at most {} episodes", kMostDemonstrations));
  }
  Outputs outputs(command);
  const Deployment deployment = Deployment::find(options.policy, options.scenario, options.overrides);
  outputs.claim(options.out);
  outputs.claim(options.teach);
  printProblems(deployment.warnings);
  const auto& stage = deployment.scenario.stage(options.stage);
  const Problems differences = deployment.check(stage);
  printProblems(differences);
  Workers workers(options.threads > 0 ? static_cast<int>(options.threads)
                                      : Evaluation::helpfulThreads(static_cast<int>(options.episodes)));
  const auto series = static_cast<uint32_t>(options.seed);
  const auto count = static_cast<int>(options.episodes);
  // A run that learned from test episodes could not be tested.
  const EpisodeSet episodes = options.teach.empty()
                                  ? EpisodeSet{stage, EpisodeUse::Test, series, count}
                                  : EpisodeSet{stage, EpisodeUse::Training, Demonstration::seriesOf(series), count};
  if (!options.teach.empty())
    writeDemonstrations(options.teach, demonstrate(stage, deployment.driver(*stage), series, count, workers));
  const Evaluation evaluation = Evaluation::run(episodes, deployment.driver(*stage), workers);
  if (!options.out.empty()) writeFile(options.out, evaluation.toCsv());
  printResult(command,
              {{"episodes", options.episodes},
               {"stage", stage->name},
               {"success_rate", evaluation.successRate()},
               {"success_interval", evaluation.successInterval()},
               {"mean_return", evaluation.meanReturn()},
               {"mean_steps", evaluation.meanSteps()},
               {"outcomes", evaluation.outcomeCounts()},
               {"hits", evaluation.hitCounts()},
               {"report", evaluation.meanFigures()},
               {"problems", toJson(differences)}},
              summarise(evaluation) +
                  (options.teach.empty()
                       ? ""
                       : "\nLearn from them: pilotage train SCENARIO --teacher " + shellWord(options.teach)));
}

}  // namespace

void addEvalCommand(CLI::App& app) {
  CLI::App* command = addCommand(app, "eval", "Test a policy on episodes that training never used");
  const auto options = std::make_shared<EvalOptions>();
  command->add_option("POLICY", options->policy, "A run folder, a policy file, a study's name, or a baseline")
      ->required();
  command->add_option("--scenario", options->scenario, "The policy's own by default")->type_name("SCENARIO");
  command->add_option("--stage", options->stage, "The test stage by default")->type_name("NAME");
  addCount(*command, "--episodes", options->episodes, 1, 1e7, "1000 by default");
  addCount(*command, "--seed", options->seed, 0, 2147483647, "Chooses another set of test episodes");
  addCount(*command, "--threads", options->threads, 1, 1024,
           "As many as help by default; does not change the result");
  command->add_option("--out", options->out, "Write a row for each episode")->type_name("FILE.csv");
  command
      ->add_option("--teach", options->teach,
                   "Play training episodes instead, 20 by default, and record them for 'train --teacher'")
      ->type_name("FILE.json");
  addOverrides(*command, options->overrides);
  Outputs::declare(*command);
  command->callback([=] { evaluate(*command, *options); });
}

}  // namespace pilotage
