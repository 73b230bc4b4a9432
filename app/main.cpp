#include <csignal>

#include "commands/command.h"
#include "commands/outputs.h"
#include "window/studio.h"

namespace pilotage {
namespace {

int runCommandLine(int argc, char** argv) {
  CLI::App app("Pilotage: reinforcement learning for unmanned vehicles. With no command, it opens the studio.",
               "pilotage");
  app.set_version_flag("--version", "Pilotage " PILOTAGE_VERSION);
  app.require_subcommand(0, 1);
  std::string target;
  std::vector<std::string> overrides;
  app.add_option("SCENARIO", target, "A scenario or a run to open");
  addOverrides(app, overrides);
  for (const auto add :
       {addListCommand, addCheckCommand, addTrainCommand, addResumeCommand, addDiagnoseCommand, addEvalCommand,
        addScanCommand, addRecordCommand, addImportMapCommand, addExportCommand, addSweepCommands,
        addCompareCommand, addReproduceCommand, addBenchCommand, addReferenceCommand, addCompletionCommand})
    add(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kExitBadInput;
  }
  return app.get_subcommands().empty() ? runStudio(argv[0], target, overrides) : 0;
}

}  // namespace
}  // namespace pilotage

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // a quota then fails the write, which is reported
  pilotage::holdStandardOutput();
  try {
    const int status = pilotage::runCommandLine(argc, argv);
    pilotage::flushStandardOutput();
    return status;
  } catch (const pilotage::ScenarioError& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return pilotage::kExitBadInput;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "pilotage: %s\n", error.what());
    return dynamic_cast<const pilotage::InputError*>(&error) != nullptr ? pilotage::kExitBadInput
                                                                        : pilotage::kExitFailed;
  }
}
