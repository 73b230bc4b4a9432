#include "commands/command.h"
#include "scenario/reference.h"

namespace pilotage {

void addReferenceCommand(CLI::App& app) {
  app.add_subcommand("reference", "Print every key and signal of a scenario, as Markdown")->callback([] {
    std::fputs(scenarioReference().c_str(), stdout);
  });
}

}  // namespace pilotage
