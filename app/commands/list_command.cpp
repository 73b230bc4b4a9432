#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands/command.h"
#include "config/document.h"
#include "config/shipped.h"

namespace pilotage {

void addListCommand(CLI::App& app) {
  CLI::App* command = addCommand(app, "list", "List the shipped scenarios");
  command->callback([command] {
    std::vector<std::string> names;
    std::vector<std::string> lines;
    for (const auto& [name, text] : shippedScenarios()) {
      const Node document = loadShipped(name);
      names.push_back(name);
      lines.push_back(fmt::format("{:<18}{}", name, document.find("title")->text()));
    }
    printResult(*command, {{"scenarios", names}}, fmt::format("{}", fmt::join(lines, "\n")));
  });
}

}  // namespace pilotage
