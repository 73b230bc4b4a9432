#include <fmt/ranges.h>

#include "commands/command.h"
#include "config/shipped.h"

namespace pilotage {
namespace {

std::string bashCompletion(const CLI::App& app) {
  std::vector<std::string> commands;
  std::string cases;
  for (const CLI::App* command :
       app.get_subcommands([](const CLI::App* each) { return !each->get_group().empty(); })) {
    std::string options;
    for (const CLI::Option* option : command->get_options())
      options += option->get_lnames().empty() ? "" : " --" + option->get_lnames()[0];
    cases += fmt::format("    {}) words='{}' ;;\n", commands.emplace_back(command->get_name()), options.substr(1));
  }
  std::vector<std::string> scenarios;
  for (const auto& entry : shippedScenarios()) scenarios.push_back(entry.first);
  return fmt::format(R"(_pilotage() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words='--help --version --set'
  case ${{COMP_WORDS[1]}} in
{}  esac
  if [[ $word != -* ]]; then
    words='{}'
    ((COMP_CWORD > 1)) || words+=' {}'
    case ${{COMP_WORDS[COMP_CWORD - 1]}} in --out | --trace | resume | compare | import-map) words= ;; esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _pilotage pilotage
)",
                     cases, fmt::join(scenarios, " "), fmt::join(commands, " "));
}

}  // namespace

void addCompletionCommand(CLI::App& app) {
  app.add_subcommand("completion", "Print the completion script for Bash")->callback([&app] {
    fmt::print("{}", bashCompletion(app));
  });
}

}  // namespace pilotage
