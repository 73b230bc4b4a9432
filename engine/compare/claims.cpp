#include "compare/claims.h"

#include <fmt/format.h>

#include "config/document.h"
#include "config/edits.h"
#include "config/values.h"
#include "config/yaml.h"

namespace pilotage {
namespace {

constexpr double kNegligible = 0.01;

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

std::string figureOf(const Group& group, const Measure& measure) {
  const std::vector<double> scores = group.scores(measure);
  const Estimate typical = typicalScore(scores, measure.scale());
  std::string spread = scores.size() == 1 ? "one seed" : "no spread";
  if (typical.interval)
    spread = measure.format(typical.interval->low) + " to " + measure.format(typical.interval->high);
  if (const std::string caveat = group.caveat(); !caveat.empty()) spread += "; " + caveat;
  return fmt::format("{} {} ({})", group.name, measure.format(typical.value), spread);
}

std::vector<double> mapped(SeedScores scores, double factor, double offset) {
  std::vector<double> result;
  for (const double score : scores) result.push_back(factor * score + offset);
  return result;
}

/// Whether the scores leave no room to tell two settings apart.
bool areSaturated(SeedScores own, SeedScores rival, const Measure& measure) {
  if (!measure.share) {
    const auto likeTheFirst = [&](double score) { return score == own[0]; };
    return std::ranges::all_of(own, likeTheFirst) && std::ranges::all_of(rival, likeTheFirst);
  }
  constexpr double kRoom = kNegligible + 1e-9;
  const auto [lower, higher] = std::minmax({meanOf(own), meanOf(rival)});
  return lower >= 1 - kRoom || higher <= kRoom;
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
  if (std::min(own.size(), rival.size()) < kFewestSeeds || areSaturated(own, rival, measure))
    return Verdict::Undecided;
  const double better = measure.lowerIsBetter ? -1 : 1;
  const std::vector<double> ownMerit = mapped(own, better, 0);
  if (isSignificantlyHigher(ownMerit, mapped(rival, better, 0))) return Verdict::Holding;
  const double negligible = kNegligible * (measure.share ? 1 : std::abs(meanOf(rival)));
  return isSignificantlyHigher(mapped(rival, better, negligible), ownMerit) ? Verdict::NotHolding
                                                                            : Verdict::Undecided;
}

Verdict Finding::judge(SeedScores own, double figure, const Measure& measure) {
  constexpr double kTail = 0.032;  // five seeds on one side of the median have a chance of 1 in 32
  if (own.size() < kFewestSeeds) return Verdict::Undecided;
  std::optional<Interval> typical = medianInterval(own, kTail);
  if (!typical) typical = typicalScore(own, measure.scale()).interval;
  if (!typical) return Verdict::Undecided;
  return typical->low >= figure   ? Verdict::Holding
         : typical->high < figure ? Verdict::NotHolding
                                  : Verdict::Undecided;
}

Finding Finding::of(const Claim& claim, const RunRecords& runs) {
  Finding finding{claim.text, "no run has gone far enough to measure this"};
  const std::vector<Measure> measures = Measure::available(runs);
  const auto measure = std::ranges::find(measures, claim.measure, &Measure::key);
  if (measure == measures.end()) return finding;
  const auto groupOf = [&](const std::string& setting) {
    Group group{setting};
    std::ranges::copy_if(runs, std::back_inserter(group.runs),
                         [&](const auto& run) { return run->settings.at("title").ends_with(": " + setting); });
    return group;
  };
  const Group own = groupOf(claim.setting);
  const Group rival = claim.rival.empty() ? own : groupOf(claim.rival);
  const std::vector<double> scores = own.scores(*measure);
  if (scores.empty() || rival.scores(*measure).empty()) return finding;
  finding.ours = measure->label + ": " + figureOf(own, *measure);
  if (claim.rival.empty()) {
    const auto reaching = std::ranges::count_if(scores, [&](double score) { return score >= claim.figure; });
    finding.ours += fmt::format("; {} of {} seeds reach it", reaching, scores.size());
    finding.verdict = judge(scores, claim.figure, *measure);
  } else {
    finding.ours += ", against " + figureOf(rival, *measure);
    finding.verdict = judge(scores, rival.scores(*measure), *measure);
  }
  return finding;
}

std::string Finding::verdictText() const {
  return verdict == Verdict::Holding ? "holding" : verdict == Verdict::NotHolding ? "not holding" : "undecided";
}

}  // namespace pilotage
