#include "commands/console_training.h"
#include "compare/own_files.h"
#include "config/document.h"
#include "judge/deployment.h"
#include "judge/failure_stage.h"
#include "window/stop_signals.h"

namespace pilotage {
namespace {

struct TrainOptions {
  std::string scenario;
  std::vector<std::string> overrides;
  std::string out;
  std::string from;
  std::string device = kCpu;
  int64_t seed = -1;
  int64_t steps = 0;
  int64_t threads = 0;
  bool onFailures = false;
};

void train(const CLI::App& command, TrainOptions options) {
  catchStopSignals();
  checkDevice(options.device);
  refuseOwnFile(options.out);
  if (options.seed >= 0) options.overrides.push_back("training.seed=" + std::to_string(options.seed));
  if (options.steps > 0) options.overrides.push_back("training.steps=" + std::to_string(options.steps));
  Node document = findDocument(options.scenario);
  // A run is repeated from its beginning, and takes its edits again on the way.
  if (RunFolder(options.scenario).holdsRun() && !options.onFailures)
    document = RunScenario(options.scenario).start();
  Recipe recipe = Recipe::compile(withOverrides(document, options.overrides));
  printProblems(recipe.problems);
  Run::Start start = Run::Start::repeating(RunFolder(options.scenario));
  start.threads = static_cast<int>(options.threads);
  start.device = options.device;
  if (!options.from.empty()) {
    const Contract contract = Contract::of(PolicyFile::find(options.from), options.from);
    printProblems(contract.checkTraining(recipe.scenario));
    start.policies = contract.policies();
  }
  if (options.onFailures) {
    Workers workers(start.threads);
    const Node staged = withFailureStage(recipe, start.policies, workers).scenario.resolved;
    const std::string steps = std::to_string(options.steps);
    recipe = Recipe::compile(
        options.steps > 0 ? withOverrides(staged, {"training.steps=" + steps, "training.decay_steps=" + steps})
                          : staged);
    start.script.clear();
  }
  const RunFolder folder = options.out.empty() ? RunFolder::fresh(recipe.scenario.name) : RunFolder(options.out);
  trainOnConsole(command, *Run::start(std::move(recipe), folder, start));
}

}  // namespace

void addTrainCommand(CLI::App& app) {
  CLI::App* command = addCommand(app, "train", "Train a policy");
  const auto options = std::make_shared<TrainOptions>();
  command->add_option("SCENARIO", options->scenario, "A file, a shipped scenario's name, or a run to repeat")
      ->required();
  command->add_option("--out", options->out, "The run's folder")->type_name("RUN");
  addCount(*command, "--seed", options->seed, 0, 2147483647, "The same seed gives the same weights");
  addCount(*command, "--steps", options->steps, 1, 1e12, "Where the run ends");
  addCount(*command, "--threads", options->threads, 1, 1024,
           "As many as help by default; does not change the result");
  command->add_option("--from", options->from, "Start from this policy's weights")->type_name("POLICY");
  command
      ->add_flag("--on-failures", options->onFailures,
                 "Add a stage of the validation episodes that this policy fails")
      ->needs("--from");
  addDevice(*command, options->device);
  addOverrides(*command, options->overrides);
  command->callback([=] { train(*command, *options); });
}

}  // namespace pilotage
