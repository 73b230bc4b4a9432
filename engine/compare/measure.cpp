#include "compare/measure.h"

#include <fmt/format.h>

namespace pilotage {
namespace {

using MaybeScore = std::optional<double>;

MaybeScore ifFinished(const RunRecord& run, double sum, size_t count) {
  return run.status.finished() && count > 0 ? MaybeScore(sum / static_cast<double>(count)) : std::nullopt;
}

MaybeScore meanValidation(const RunRecord& run) {
  const auto points = run.series("step", "validation/success_rate");
  double sum = 0;
  for (const auto& point : points) sum += point.second;
  return ifFinished(run, sum, points.size());
}

MaybeScore swingOfReturn(const RunRecord& run) {
  const auto points = run.series("step", "return");
  double sum = 0;
  size_t count = 0;
  for (size_t i = points.size() / 2 + 1; i < points.size(); ++i, ++count)
    sum += std::abs(points[i].second - points[i - 1].second);
  return ifFinished(run, sum, count);
}

auto ofTest(const std::string& name, double TestResult::*figure) {
  return [=](const RunRecord& run) {
    const auto test = std::ranges::find(run.tests, name, &TestResult::name);
    return test == run.tests.end() ? std::nullopt : MaybeScore((*test).*figure);
  };
}

/// Leaving out a run that diverged would flatter its group. It gets no success at all, or else the worst score of
/// any run; for a test's return, also no more than any run had on its way.
void scoreDivergedAsFailures(Measure& measure, const RunRecords& runs) {
  if (std::ranges::none_of(runs, &RunRecord::diverged)) return;
  std::vector<double> scores;
  if (measure.share) scores.push_back(0);
  for (const auto& run : runs) {
    if (const MaybeScore score = measure.of(*run)) scores.push_back(*score);
    if (!measure.key.starts_with("return")) continue;
    for (const auto& point : run->series("step", "return")) scores.push_back(point.second);
  }
  if (scores.empty()) return;
  const double worst = measure.lowerIsBetter ? std::ranges::max(scores) : std::ranges::min(scores);
  measure.of = [worst, own = measure.of](const RunRecord& run) { return run.diverged ? worst : own(run); };
}

}  // namespace

std::vector<Measure> Measure::available(const RunRecords& runs) {
  std::vector<Measure> measures;
  for (const auto& run : runs) {
    for (const TestResult& test : run->tests) {
      const std::string suffix = test.name.empty() ? "" : "/" + test.name;
      const std::string where = test.name.empty() ? "" : ", " + test.name;
      if (std::ranges::count(measures, "success" + suffix, &Measure::key) > 0) continue;
      measures.push_back(
          {"success" + suffix, "Test success" + where, true, false, ofTest(test.name, &TestResult::successRate)});
      measures.push_back(
          {"return" + suffix, "Test return" + where, false, false, ofTest(test.name, &TestResult::meanReturn)});
    }
  }
  measures.push_back({"validation", "Best validation success", true, false, [](const RunRecord& run) {
                        MaybeScore best;
                        for (const auto& point : run.series("step", "validation/success_rate"))
                          best = std::max(best.value_or(0), point.second);
                        return best;
                      }});
  measures.push_back({"learning", "Validation success over the whole run", true, false, meanValidation});
  measures.push_back({"swing", "Swing of the return in the second half", false, true, swingOfReturn});
  measures.push_back({"seconds", "Seconds of training", false, true,
                      [](const RunRecord& run) { return ifFinished(run, run.status.seconds, 1); }});
  for (Measure& measure : measures) scoreDivergedAsFailures(measure, runs);
  return measures;
}

Measure Measure::find(const RunRecords& runs, const std::string& key) {
  std::vector<std::string> keys;
  for (const Measure& measure : available(runs)) {
    if (key.empty() || measure.key == key) return measure;
    keys.push_back(measure.key);
  }
  throw InputError(fmt::format("these runs have no measure '{}'; {}", key, suggestName(key, keys)));
}

std::string Measure::format(double value) const {
  return share ? fmt::format("{:.1f}%", 100 * value)
               : fmt::format("{:.{}f}", value,
                             std::abs(value) < 1     ? 3
                             : std::abs(value) < 100 ? 2
                                                     : 0);
}

}  // namespace pilotage
