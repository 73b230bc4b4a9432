#include "compare/run_record.h"

#include "base/json.h"
#include "compare/sweep.h"
#include "config/yaml.h"
#include "scenario/recipe.h"

namespace pilotage {
namespace {

constexpr int kTestFormat = 1;

void flatten(const Node& node, const std::string& path, std::map<std::string, std::string>& values) {
  if (!node.isMap()) values[path] = node.isScalar() ? node.text() : emitInline(node, false);
  for (const auto& [key, value] : node.entries()) flatten(value, joinPath(path, key), values);
}

/// With the defaults of this release, so that an older release's runs are grouped with its own.
Node resolvedAfresh(const Node& document) {
  std::vector<Declaration> declarations;
  const Recipe recipe = Recipe::read(document, {.declarations = &declarations});
  return hasErrors(recipe.problems) ? document : recipe.scenario.resolved;
}

}  // namespace

std::vector<TestResult> readTests(const RunFolder& folder, int64_t steps) {
  if (!fs::exists(folder.testFile())) return {};
  return readVersioned(folder.testFile(), kTestFormat, [&](const Json& json) {
    std::vector<TestResult> tests;
    for (const Json& test : json.at("tests"))
      tests.push_back({test.at("name"), test.at("episodes"), test.at("success_rate"), test.at("mean_return")});
    return json.at("steps") == steps ? tests : std::vector<TestResult>();
  });
}

void writeTests(const RunFolder& folder, int64_t steps, const std::vector<TestResult>& tests) {
  Json list = Json::array();
  for (const TestResult& test : tests)
    list.push_back({{"name", test.name},
                    {"episodes", test.episodes},
                    {"success_rate", test.successRate},
                    {"mean_return", test.meanReturn}});
  writeVersioned(folder.testFile(), kTestFormat, {{"steps", steps}, {"tests", list}});
}

RunRecord RunRecord::read(const RunFolder& folder) {
  RunRecord record{folder.path(), folder.readLabel().name, folder.readStatus(), {}, folder.readMetrics()};
  record.tests = readTests(folder, record.status.steps);
  record.diverged = !record.status.finished() && (record.status.diverged || Sweep::hasDiverged(folder));
  flatten(resolvedAfresh(folder.currentDocument()), {}, record.settings);
  record.settings.erase("training.seed");
  record.settings.erase("summary");
  if (fs::exists(folder.startPolicy()) ||
      std::ranges::any_of(readJournal(folder.journalFile()), &JournalEntry::byHand))
    record.settings["steered"] = record.name;
  return record;
}

std::vector<std::pair<double, double>> RunRecord::series(const std::string& x, const std::string& y) const {
  const int across = metrics.column(x);
  const int up = metrics.column(y);
  std::vector<std::pair<double, double>> points;
  for (const MetricRow& row : metrics.rows) {
    if (across >= 0 && up >= 0 && std::isfinite(row[across]) && std::isfinite(row[up]))
      points.emplace_back(row[across], row[up]);
  }
  return points;
}

RunRecords RunShelf::read(const std::vector<fs::path>& folders) {
  RunRecords records;
  std::map<fs::path, Kept> wanted;
  const auto add = [&](const RunFolder& run) {
    const auto [place, isNew] = wanted.try_emplace(fs::weakly_canonical(run.path()));
    if (!isNew) return;
    Kept& kept = place->second;
    std::error_code missing;
    for (const fs::path& file : {run.path(), run.metricsFile(), Sweep::failureFileOf(run)})
      kept.written.push_back(fs::last_write_time(file, missing));
    const Kept& before = kept_[place->first];
    kept.record =
        kept.written == before.written ? before.record : std::make_shared<const RunRecord>(RunRecord::read(run));
    records.push_back(kept.record);
  };
  for (const fs::path& folder : folders) {
    if (!Sweep::isIn(folder)) {
      add(RunFolder(folder));
      continue;
    }
    const Sweep sweep = Sweep::open(folder);
    for (int task = 0; task < sweep.tasks(); ++task) {
      if (sweep.run(task).holdsRun()) add(sweep.run(task));
    }
  }
  kept_ = std::move(wanted);
  return records;
}

}  // namespace pilotage
