#include <fmt/format.h>

#include "commands/command.h"
#include "config/document.h"
#include "judge/checks.h"
#include "judge/deployment.h"

namespace pilotage {
namespace {

struct CheckOptions {
  std::string scenario;
  std::vector<std::string> overrides;
};

Problems findProblems(const CheckOptions& options) {
  try {
    return checkScenario(withOverrides(findDocument(options.scenario), options.overrides));
  } catch (const ScenarioError& error) {
    return error.problems();
  } catch (const InputError& error) {
    return {{Severity::Error, options.scenario, 0, "", error.what()}};
  }
}

void check(const CLI::App& command, const CheckOptions& options) {
  const Problems problems = findProblems(options);

  printProblems(problems);
  const auto errors = std::ranges::count(problems, Severity::Error, &Problem::severity);
  printResult(command, {{"problems", toJson(problems)}},
              problems.empty() ? options.scenario + ": no problems"
                               : fmt::format("{}: errors: {}, warnings: {}", options.scenario, errors,
                                             std::ssize(problems) - errors));
  if (errors > 0) throw CLI::RuntimeError(kExitBadInput);
}

}  // namespace

void addCheckCommand(CLI::App& app) {
  CLI::App* command = addCommand(app, "check", "Report every problem in a scenario");
  const auto options = std::make_shared<CheckOptions>();
  command->add_option("SCENARIO", options->scenario, "A file, or a shipped scenario's name")->required();
  addOverrides(*command, options->overrides);
  command->callback([=] { check(*command, *options); });
}

}  // namespace pilotage
