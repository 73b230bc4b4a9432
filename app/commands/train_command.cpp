#include <fmt/ranges.h>

#include "commands/console_training.h"
#include "compare/own_files.h"
#include "config/document.h"
#include "config/shipped.h"
#include "judge/checks.h"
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
  std::string teacher;
  std::string device = kCpu;
  int64_t seed = -1;
  int64_t steps = 0;
  int64_t threads = 0;
  bool onFailures = false;
};

void printChoices(const std::vector<std::string>& choices) {
  constexpr size_t kLineWidth = 100;
  std::vector<std::string> lines{"Chosen for this scenario; --set pins another value:"};
  for (const std::string& choice : choices) {
    if (lines.size() == 1 || lines.back().size() + choice.size() + 2 > kLineWidth) lines.emplace_back();
    lines.back() += "  " + choice;
  }
  if (!choices.empty()) fmt::print(stderr, "{}\n", fmt::join(lines, "\n"));
}

void train(const CLI::App& command, TrainOptions options) {
  catchStopSignals();
  checkDevice(options.device);
  refuseOwnFile(options.out);
  if (options.seed >= 0) options.overrides.push_back("training.seed=" + std::to_string(options.seed));
  if (options.steps > 0) options.overrides.push_back("training.steps=" + std::to_string(options.steps));
  if (!options.teacher.empty()) options.overrides.push_back("training.teacher.source=" + options.teacher);
  Node document = findDocument(options.scenario);
  // A run is repeated from its beginning, and takes its edits again on the way.
  if (RunFolder(options.scenario).holdsRun() && !options.onFailures)
    document = RunScenario(options.scenario).start();
  document = withOverrides(document, options.overrides);
  Recipe recipe = Recipe::compile(document);
  // The shipped scenarios are known to have none, and looking takes a share of their training time.
  const bool isShipped = shippedScenarios().contains(options.scenario) &&
                         document.without("training") == loadShipped(options.scenario).without("training");
  printProblems(isShipped ? recipe.problems : trainingWarnings(document, recipe));
  Run::Start start = Run::Start::repeating(RunFolder(options.scenario));
  start.threads = static_cast<int>(options.threads);
  start.device = options.device;
  const auto changesTeacher = [](const std::string& assignment) {
    return assignment.starts_with("training.teacher");
  };
  if (std::ranges::any_of(options.overrides, changesTeacher)) start.demonstrations.clear();
  if (!options.from.empty()) {
    const Contract contract = Contract::of(PolicyFile::find(options.from), options.from);
    printProblems(contract.checkTraining(recipe.scenario));
    start.policies = contract.policies();
    recipe = recipe.suitedTo(*start.policies[0]);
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
  const std::unique_ptr<Run> run = Run::start(std::move(recipe), folder, start);
  if (!isShipped) printChoices(run->choices());
  trainOnConsole(command, *run);
}

}  // namespace

void addTrainCommand(CLI::App& app) {
  CLI::App* command = addCommand(app, "train", "Train a policy");
  const auto options = std::make_shared<TrainOptions>();
  command->add_option("SCENARIO", options->scenario, "A file, a shipped scenario's name, or a run to repeat")
      ->required();
  command->add_option("--out", options->out, "The run's folder")->type_name("RUN");
  addCount(*command, "--seed", options->seed, 0, 2147483647, "The same seed gives the same weights");
  addCount(*command, "--steps", options->steps, 1, 1e12, "Where the run ends; left open, it stops by itself");
  addCount(*command, "--threads", options->threads, 1, 1024,
           "As many as help by default; does not change the result");
  command->add_option("--from", options->from, "Start from this policy's weights")->type_name("POLICY");
  command
      ->add_flag("--on-failures", options->onFailures,
                 "Add a stage of the validation episodes that this policy fails")
      ->needs("--from");
  command->add_option("--teacher", options->teacher, "Learn first from recorded episodes, a baseline or a policy")
      ->type_name("SOURCE");
  addDevice(*command, options->device);
  addOverrides(*command, options->overrides);
  command->callback([=] { train(*command, *options); });
}

}  // namespace pilotage
