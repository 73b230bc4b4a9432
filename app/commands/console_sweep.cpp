#include "commands/console_sweep.h"

#include <unistd.h>

#include <QDir>
#include <thread>

#include "compare/slurm.h"
#include "compare/sweep_runner.h"
#include "compare/table_text.h"
#include "config/document.h"
#include "config/yaml.h"
#include "learn/device.h"
#include "window/stop_signals.h"
#include "window/studio.h"

namespace pilotage {
namespace {

fs::path thisProgram() {
  return fs::read_symlink("/proc/self/exe");
}

Json estimateJson(const std::optional<Estimate>& estimate) {
  if (!estimate) return nullptr;
  return {{"value", estimate->value},
          {"interval", estimate->interval ? Json{estimate->interval->low, estimate->interval->high} : Json()}};
}

Json runsJson(const Sweep& sweep) {
  Json runs = Json::array();
  for (int task = 0; task < sweep.tasks(); ++task) {
    const std::string failure = sweep.failure(task);
    Json& run = runs.emplace_back(Json{{"run", sweep.run(task).path().string()},
                                       {"name", sweep.nameOf(task)},
                                       {"state", sweep.done(task)  ? "done"
                                                 : failure.empty() ? "missing"
                                                                   : "failed"}});
    if (run["state"] == "failed") run["cause"] = failure;
  }
  return runs;
}

void runLocally(const Sweep& sweep, const SweepOptions& options) {
  if (sweep.needsStoring()) {
    refuseWhileQueued(sweep);  // the queued tasks' numbers would come to mean other runs
    sweep.store(sweep.lock());
  }
  catchStopSignals();
  SweepRunner runner(sweep, thisProgram(), options.device, static_cast<int>(options.jobs));
  const bool terminal = isatty(STDERR_FILENO) != 0;
  for (; runner.poll(); std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
    if (stopRequested()) runner.stop();
    if (terminal)
      fmt::print(stderr, "\r{} of {} runs done, {} failed\033[K", runner.done(), sweep.tasks(), runner.failed());
  }
  if (terminal) std::fputs("\r\033[K", stderr);
}

}  // namespace

void SweepOptions::declare(CLI::App& command) {
  command.add_option("--out", out, "The sweep's folder; given again, it finishes what is missing")
      ->type_name("DIR")
      ->required();
  addCount(command, "--seeds", seeds, 1, SweepPlan::kMostRuns, "For each setting; 5 by default");
  addCount(command, "--steps", steps, 1, 1e12, "Where each run ends");
  addCount(command, "--episodes", episodes, 1, 1e7, "In each run's test");
  addCount(command, "--jobs", jobs, 1, 1024, "Runs at once; one for each core by default");
  addDevice(command, device);
  addOverrides(command, overrides);
  CLI::Option* cluster = command.add_flag("--slurm", slurm, "Submit the runs to Slurm as a job array");
  addRepeated(command, "--sbatch", sbatch, "An option for sbatch, as in --sbatch=--time=30; may be repeated")
      ->needs(cluster);
}

Reproduction findReproduction(const std::string& study, bool preset) {
  std::vector<std::string> studies;
  for (const QFileInfo& entry : QDir(":/claims").entryInfoList()) {
    QFile file(entry.filePath());
    if (studies.emplace_back(entry.baseName().toStdString()) == study && file.open(QIODevice::ReadOnly))
      return Reproduction::read(parseYaml({study, file.readAll().toStdString()}), preset);
  }
  throw InputError(fmt::format("there is no study '{}'; {}", study, suggestName(study, studies)));
}

std::vector<Claim> claimsOf(const std::string& study) {
  return study.empty() ? std::vector<Claim>() : findReproduction(study, false).claims;
}

void printReport(const CLI::App& command, const Report& report, const std::string& lastLine, Json json) {
  json["measure"] = report.table.measure.key;
  json["groups"] = Json::array();
  for (size_t i = 0; i < report.groups.size(); ++i) {
    const ScoreTable::Row& row = report.table.rows[i];
    json["groups"].push_back({{"name", row.name},
                              {"scores", row.scores},
                              {"diverged", report.groups[i].diverged()},
                              {"unfinished", report.groups[i].unfinished()},
                              {"iqm", estimateJson(row.mean)},
                              {"improvement", estimateJson(row.improvement)}});
  }
  std::string text = report.groups.empty() ? "" : asColumns(cellsOf(report.table)) + "\n";
  for (const Finding& finding : report.findings) {
    json["claims"].push_back(
        {{"claim", finding.claim}, {"ours", finding.ours}, {"verdict", finding.verdictText()}});
    text += fmt::format("{:<13}{}\n{:<13}{}\n", finding.verdictText(), finding.claim, "", finding.ours);
  }
  printResult(command, json, text + lastLine);
}

void sweepOnConsole(const CLI::App& command, SweepPlan plan, const SweepOptions& options,
                    const std::string& study) {
  if (!options.slurm && !options.device.empty()) checkDevice(options.device);
  std::vector<std::string> overrides = options.overrides;
  if (options.steps > 0) overrides.push_back(fmt::format("training.steps={}", options.steps));
  plan.document = withOverrides(plan.document, overrides);
  plan.seeds = static_cast<int>(options.seeds);
  if (options.episodes > 0) plan.episodes = static_cast<int>(options.episodes);
  const Sweep sweep = Sweep::propose(options.out, plan);
  const std::string page = (sweep.folder() / "report.html").string();
  Json json{{"report", page}};
  std::string lastLine = "Report: " + page;
  if (const size_t missing = sweep.missing().size(); !options.slurm || missing == 0) {
    runLocally(sweep, options);
  } else {
    const std::string job =
        submitToSlurm(sweep, {thisProgram(),
                              options.device,
                              options.sbatch,
                              {"sweep-report", fs::absolute(sweep.folder()), "--study", study}});
    json["job"] = job;
    lastLine = fmt::format("Submitted {} runs as Slurm job {}. The report will be {}", missing, job, page);
  }
  json["runs"] = runsJson(sweep);
  if (json.contains("job")) return printReport(command, Report::of({}, {}), lastLine, json);
  withoutDisplay([&] {
    const Report report = Report::writeFor(sweep.folder(), claimsOf(study));
    printReport(command, report, lastLine, json);
    for (const auto& [name, cause] : report.failures) fmt::print(stderr, "{} failed: {}\n", name, cause);
    if (const size_t missing = sweep.missing().size(); missing > 0)
      throw std::runtime_error(
          fmt::format("{} of {} runs are not done; the same command goes on with them", missing, sweep.tasks()));
  });
}

}  // namespace pilotage
