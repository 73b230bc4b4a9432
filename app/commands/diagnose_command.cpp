#include <fmt/format.h>

#include "coach/coach.h"
#include "commands/command.h"

namespace pilotage {
namespace {

void diagnose(const CLI::App& command, const std::string& folder) {
  Workers workers(0);
  const Diagnosis diagnosis = diagnoseRun(RunFolder(folder), workers);
  const std::string run = shellWord(folder);
  Json findings = Json::array();
  std::string text = diagnosis.summary;
  for (const Advice& advice : diagnosis.advice) {
    findings.push_back({{"cause", advice.cause},
                        {"message", advice.message},
                        {"evidence", advice.evidence},
                        {"edits", advice.edits},
                        {"episode", advice.episode ? Json(*advice.episode) : Json()}});
    text += fmt::format("\n\n{}. {}\n   {}", findings.size(), advice.message, advice.evidence);
    if (advice.episode)
      text += fmt::format("\n   Watch: pilotage record {} --stage {} --seed {} --out episode.png", run,
                          shellWord(diagnosis.stage), *advice.episode);
    if (!advice.edits.empty()) text += fmt::format("\n   Try:   pilotage train {}{}", run, asOptions(advice.edits));
  }
  if (findings.empty()) text += "\nThe coach finds nothing wrong.";
  printResult(command, {{"stage", diagnosis.stage}, {"summary", diagnosis.summary}, {"findings", findings}}, text);
}

}  // namespace

void addDiagnoseCommand(CLI::App& app) {
  CLI::App* command = addCommand(app, "diagnose", "Say why a run does not learn, and what to change");
  const auto folder = std::make_shared<std::string>();
  command->add_option("RUN", *folder, "The run's folder")->required();
  command->callback([=] { diagnose(*command, *folder); });
}

}  // namespace pilotage
