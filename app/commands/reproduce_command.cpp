#include "commands/console_sweep.h"

namespace pilotage {

void addReproduceCommand(CLI::App& app) {
  struct Options : SweepOptions {
    std::string study;
    bool paper = false;
  };
  CLI::App* command = addCommand(app, "reproduce", "Run a paper's own comparison, and judge its claims");
  const auto options = std::make_shared<Options>();
  command->add_option("STUDY", options->study, "A shipped study's name")->required();
  command->add_flag("--paper", options->paper, "With the paper's settings instead of the default recipe");
  options->declare(*command);
  command->callback([=] {
    sweepOnConsole(*command, findReproduction(options->study, options->paper).plan, *options, options->study);
  });
}

}  // namespace pilotage
