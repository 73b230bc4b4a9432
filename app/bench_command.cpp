#include <fmt/format.h>

#include "command.h"
#include "train/benchmarks.h"

namespace pilotage {

void addBenchCommand(CLI::App& app) {
  CLI::App* command = addCommand(app, "bench", "Time the simulator, the range sensor, a decision and training");
  const auto filter = std::make_shared<std::string>();
  command->add_option("--only", *filter, "Only the cases whose names contain this")->type_name("TEXT");
  command->callback([=] {
    Json cases = Json::array();
    runBenchmarks(*filter, [&](const BenchCase& result) {
      cases.push_back({{"name", result.name}, {"value", result.value}, {"unit", result.unit}});
      if (command->count("--json") == 0) fmt::print("{:<48}{:>10.2f} {}\n", result.name, result.value, result.unit);
    });
    printResult(*command, {{"cases", cases}}, fmt::format("{} cases", cases.size()));
  });
}

}  // namespace pilotage
