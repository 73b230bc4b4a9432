#include "commands/console_sweep.h"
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
  };
  CLI::App* command = addCommand(app, "sweep", "Train and test several seeds and settings, then report");
  const auto options = std::make_shared<Options>();
  command->add_option("SCENARIO", options->scenario, "A file or a shipped scenario's name")->required();
  addRepeated(*command, "--vary", options->variations, "Values to try; repeated, it tries every combination")
      ->type_name("PATH=A,B");
  options->declare(*command);
  command->callback([=] {
    sweepOnConsole(*command, {findDocument(options->scenario), SweepPlan::combinations(options->variations)},
                   *options);
  });
  addWorkerCommands(app);
}

}  // namespace pilotage
