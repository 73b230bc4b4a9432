#include "coach/settings_search.h"
#include "commands/console_search.h"
#include "commands/outputs.h"
#include "compare/sweep.h"
#include "judge/deployment.h"
#include "window/stop_signals.h"
#include "window/studio.h"

namespace pilotage {
namespace {

struct WorkerOptions {
  std::string folder;
  int task = 0;
  Sweep::Means means;
  std::string study;
};

void workOnTask(const WorkerOptions& options) {
  catchStopSignals();
  const Sweep sweep = Sweep::open(options.folder);
  bool finished = false;
  try {
    finished = sweep.work(options.task, options.means, stopRequested);
  } catch (const std::exception& error) {
    sweep.noteFailure(options.task, error.what());
    throw;
  }
  if (!finished) throw std::runtime_error("stopped at a checkpoint");
}

/// What a sweep's own processes and Slurm jobs call. They are not listed in the help.
void addWorkerCommands(CLI::App& app) {
  const auto options = std::make_shared<WorkerOptions>();
  CLI::App* task = app.add_subcommand("sweep-task")->group("");
  task->add_option("DIR", options->folder)->required();
  task->add_option("TASK", options->task)->required()->check(CLI::NonNegativeNumber);
  task->add_option("--threads", options->means.threads);
  addDevice(*task, options->means.device);
  task->callback([=] { workOnTask(*options); });

  CLI::App* report = app.add_subcommand("sweep-report")->group("");
  report->add_option("DIR", options->folder)->required();
  report->add_option("--study", options->study);
  report->callback([=] { withoutDisplay([&] { Report::writeFor(options->folder, claimsOf(options->study)); }); });
}

}  // namespace

void addSweepCommands(CLI::App& app) {
  struct Options : SweepOptions {
    std::string scenario;
    std::vector<std::string> variations;
    int64_t findSeconds = 0;
  };
  CLI::App* command = addCommand(app, "sweep", "Train and test several seeds and settings, then report");
  const auto options = std::make_shared<Options>();
  command->add_option("SCENARIO", options->scenario, "A file or a shipped scenario's name")->required();
  addRepeated(*command, "--vary", options->variations, "Values to try; repeated, it tries every combination")
      ->type_name("PATH=A,B");
  options->declare(*command);
  command->get_option("--out")->required(false);
  CLI::Option* find =
      addCount(*command, "--find", options->findSeconds, SettingsSearch::kLeastSeconds, 1e6,
               "Search for better training settings for this long, and write them into the scenario, or into --out")
          ->type_name("SECONDS");
  for (const char* other : {"--vary", "--seeds", "--steps", "--episodes", "--device", "--slurm"})
    find->excludes(other);
  Outputs::declare(*command);
  command->get_option("--force")->needs(find);
  command->callback([=] {
    if (options->findSeconds > 0)
      return findSettingsOnConsole(*command, options->scenario, static_cast<double>(options->findSeconds),
                                   *options);
    if (options->out.empty()) throw InputError("--out is required");
    sweepOnConsole(*command, {findDocument(options->scenario), SweepPlan::combinations(options->variations)},
                   *options);
  });
  addWorkerCommands(app);
}

}  // namespace pilotage
