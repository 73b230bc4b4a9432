#include "commands/console_training.h"
#include "window/stop_signals.h"

namespace pilotage {
namespace {

struct ResumeOptions {
  std::string run;
  std::string device;
  int64_t steps = 0;
  int64_t threads = 0;
};

}  // namespace

void addResumeCommand(CLI::App& app) {
  CLI::App* command = addCommand(app, "resume", "Go on training from a run's last checkpoint");
  const auto options = std::make_shared<ResumeOptions>();
  command->add_option("RUN", options->run, "The run's folder")->required();
  addCount(*command, "--steps", options->steps, 1, 1e12, "A new end, counted from the run's beginning");
  addCount(*command, "--threads", options->threads, 1, 1024, "As before by default; does not change the result");
  addDevice(*command, options->device);
  command->callback([=] {
    catchStopSignals();
    trainOnConsole(*command, *Run::resume(RunFolder(options->run),
                                          {static_cast<int>(options->threads), options->steps, options->device}));
  });
}

}  // namespace pilotage
