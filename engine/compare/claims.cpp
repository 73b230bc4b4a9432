#include "compare/claims.h"

#include <fmt/format.h>

#include "config/document.h"
#include "config/edits.h"
#include "config/values.h"
#include "config/yaml.h"

namespace pilotage {
namespace {

std::string textAt(const Node& node, std::string_view key) {
  const Node* value = node.find(key);
  return value != nullptr ? value->text() : "";
}

std::vector<std::string> overridesAt(const Node& node, std::string_view key) {
  std::vector<std::string> texts;
  if (const Node* list = node.find(key))
    std::ranges::transform(list->items(), std::back_inserter(texts), &Node::text);
  return texts;
}

SweepTest readTest(const std::string& name, const Node& node) {
  SweepTest test{name, textAt(node, "stage"), overridesAt(node, "set")};
  if (const std::string other = textAt(node, "layout_of"); !other.empty()) {
    const Node layout = withValue(*loadShipped(other).findPath("world.layout"), kReplaceKey, Node::scalar("true"));
    test.overrides.push_back("world.layout=" + emitInline(layout, false));
  }
  return test;
}

std::string figureOf(const std::string& setting, SeedScores scores, const Measure& measure) {
  const Estimate mean = interquartileMean(scores);
  const std::string spread = mean.interval
                                 ? measure.format(mean.interval->low) + " to " + measure.format(mean.interval->high)
                                 : "one seed";
  return fmt::format("{} {} ({})", setting, measure.format(mean.value), spread);
}

}  // namespace

Reproduction Reproduction::read(const Node& description, bool preset) {
  Reproduction result{{loadShipped(textAt(description, preset ? "preset" : "recipe")), {}}};
  for (const auto& [name, setting] : description.entriesAt("settings"))
    result.plan.settings.push_back(
        {name, overridesAt(setting, preset && setting.find("preset") != nullptr ? "preset" : "set")});
  if (description.find("tests") != nullptr) result.plan.tests.clear();
  for (const auto& [name, test] : description.entriesAt("tests")) result.plan.tests.push_back(readTest(name, test));
  if (const Node* episodes = description.find("episodes"))
    result.plan.episodes = static_cast<int>(parseWhole(*episodes, {}));
  for (const Node& claim : description.find("claims")->items()) {
    const Node* figure = claim.find("reaches");
    result.claims.push_back({textAt(claim, "text"), textAt(claim, "measure"), textAt(claim, "setting"),
                             textAt(claim, "beats"), figure != nullptr ? parseNumber(*figure, {}) : 0});
  }
  return result;
}

Verdict Finding::judge(SeedScores own, SeedScores rival, const Measure& measure) {
  if (std::min(own.size(), rival.size()) < kFewestSeeds) return Verdict::Undecided;
  const Interval lead = *(measure.lowerIsBetter ? difference(rival, own) : difference(own, rival)).interval;
  const double negligible = 0.01 * (measure.share ? 1 : std::abs(interquartileMean(rival).value));
  return lead.low > 1e-12 ? Verdict::Holding : lead.high <= negligible ? Verdict::NotHolding : Verdict::Undecided;
}

Verdict Finding::judge(SeedScores own, double figure) {
  if (own.size() < kFewestSeeds) return Verdict::Undecided;
  const Interval interval = *interquartileMean(own).interval;
  return interval.low >= figure   ? Verdict::Holding
         : interval.high < figure ? Verdict::NotHolding
                                  : Verdict::Undecided;
}

Finding Finding::of(const Claim& claim, const RunRecords& runs) {
  Finding finding{claim.text, "no run has finished"};
  const std::vector<Measure> measures = Measure::available(runs);
  const auto measure = std::ranges::find(measures, claim.measure, &Measure::key);
  if (measure == measures.end()) return finding;
  const auto scoresOf = [&](const std::string& setting) {
    Group group;
    std::ranges::copy_if(runs, std::back_inserter(group.runs),
                         [&](const auto& run) { return run->settings.at("title").ends_with(": " + setting); });
    return group.scores(*measure);
  };
  const std::vector<double> own = scoresOf(claim.setting);
  const std::vector<double> rival = claim.rival.empty() ? own : scoresOf(claim.rival);
  if (own.empty() || rival.empty()) return finding;
  finding.ours = measure->label + ": " + figureOf(claim.setting, own, *measure);
  if (!claim.rival.empty()) finding.ours += ", against " + figureOf(claim.rival, rival, *measure);
  finding.verdict = claim.rival.empty() ? judge(own, claim.figure) : judge(own, rival, *measure);
  return finding;
}

std::string Finding::verdictText() const {
  return verdict == Verdict::Holding ? "holding" : verdict == Verdict::NotHolding ? "not holding" : "undecided";
}

}  // namespace pilotage
