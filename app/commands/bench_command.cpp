#include "bench/bench.h"
#include "commands/command.h"
#include "window/studio.h"

namespace pilotage {

void addBenchCommand(CLI::App& app) {
  CLI::App* command = addCommand(app, "bench", "Measure the speed and memory of every part");
  const auto filter = std::make_shared<std::string>();
  command->add_option("--only", *filter, "Only the cases whose names contain this")->type_name("TEXT");
  command->callback([=] {
    Json cases = Json::array();
    const Bench bench(*filter, [&](const BenchCase& result) {
      cases.push_back({{"name", result.name},
                       {"value", result.value},
                       {"unit", result.unit},
                       {"peak_mb", result.peakMegabytes}});
      if (command->count("--json") == 0)
        fmt::print("{:<60}{:>10.2f} {:<8}{:>6.0f} MB\n", result.name, result.value, result.unit,
                   result.peakMegabytes);
    });
    benchSimulator(bench);
    benchLearners(bench);
    withoutDisplay([&] { benchProgram(bench); });
    printResult(*command, {{"cases", cases}}, fmt::format("{} cases", cases.size()));
  });
}

}  // namespace pilotage
