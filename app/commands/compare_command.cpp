#include "commands/console_sweep.h"
#include "commands/outputs.h"
#include "window/studio.h"

namespace pilotage {
namespace {

struct CompareOptions {
  std::vector<std::string> folders;
  std::vector<std::string> files;
  Report::View view;
  std::string against = "steps";
  int64_t baseline = 1;
};

void compareRuns(const CLI::App& command, CompareOptions options) {
  options.view.against = options.against == "steps" ? "step" : "seconds";
  options.view.baseline = options.baseline - 1;
  Outputs outputs(command);
  RunRecords runs = RunShelf().read({options.folders.begin(), options.folders.end()});
  for (const std::string& file : options.files) outputs.claim(file);
  const Report report = Report::of(std::move(runs), options.view);
  if (const auto metrics = metricsOf(report.runs); std::ranges::count(metrics, options.view.metric) == 0)
    throw InputError(fmt::format("these runs have no metric '{}'; {}", options.view.metric,
                                 suggestName(options.view.metric, metrics)));
  if (options.view.baseline != report.table.baseline)
    throw InputError(fmt::format("--baseline: there are {} groups", report.groups.size()));
  withoutDisplay([&] {
    for (const std::string& file : options.files) report.write(file);
  });
  printReport(command, report, fmt::format("Runs: {}", report.runs.size()));
}

}  // namespace

void addCompareCommand(CLI::App& app) {
  CLI::App* command = addCommand(app, "compare", "Compare runs and sweeps, grouped by what differs between them");
  const auto options = std::make_shared<CompareOptions>();
  command->add_option("FOLDER", options->folders, "Runs and sweeps")->required();
  addRepeated(*command, "--out", options->files,
              "The figure (.png, .svg, .pdf), the table (.csv, .tex) or both (.html); may be repeated")
      ->type_name("FILE");
  command->add_option("--metric", options->view.metric, "The column of metrics.csv to draw")->capture_default_str();
  command->add_option("--against", options->against)
      ->check(CLI::IsMember({"steps", "seconds"}))
      ->capture_default_str();
  command->add_option("--measure", options->view.measure,
                      "For the table: success, return, validation, learning, swing or seconds");
  addCount(*command, "--baseline", options->baseline, 1, SweepPlan::kMostRuns,
           "The group that the others are set against; the first by default");
  Outputs::declare(*command);
  command->callback([=] { compareRuns(*command, *options); });
}

}  // namespace pilotage
