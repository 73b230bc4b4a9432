#include <fmt/ranges.h>

#include <numeric>

#include "coach/causes.h"
#include "config/edits.h"

namespace pilotage {
namespace {

using Behaviour = WatchedEpisode::Behaviour;
using Terms = std::vector<double>;  // a figure for each of the task's reward terms

double total(const Terms& terms) {
  return std::accumulate(terms.begin(), terms.end(), 0.0);
}

Terms meanOf(const RunStudy& study, const Trial& trial, Terms WatchedEpisode::*figures) {
  Terms means(study.stage->task.termNames.size());
  for (size_t term = 0; term < means.size(); ++term)
    means[term] = trial.mean([&](const WatchedEpisode& episode) { return (episode.*figures)[term]; });
  return means;
}

std::string termPath(const RunStudy& study, size_t term) {
  const std::string& name = study.stage->task.termNames[term];
  return joinPath(study.rulesPath("rewards"), name.substr(name.rfind('/') + 1));
}

/// Of the vehicle that is being studied.
Trial ownEpisodes(const RunStudy& study, const Trial& trial) {
  return trial.where([&](const WatchedEpisode& episode) {
    return study.stage->kindOfAgent[episode.result.decidedBy] == study.stage->kindOfAgent[study.agent];
  });
}

/// Episodes that do the task, by whichever driver has some.
Trial successes(const RunStudy& study) {
  for (const Trial* trial : {study.planner ? &*study.planner : &study.straight, &study.policy, &study.straight}) {
    if (Trial done = ownEpisodes(study, *trial).where(&WatchedEpisode::succeeded); done.size() > 0) return done;
  }
  return {};
}

/// Terms that pay `size` for the way to the goal and as much for success, and take as much for failing.
Edits plainRewards(const RunStudy& study, double size, bool progress, bool ending) {
  const std::string rewards = study.rulesPath("rewards");
  const double distance = std::max(study.straight.mean(&WatchedEpisode::distance), study.vehicle().reach);
  Edits edits;
  if (progress && (study.vehicle().goal || study.stage->world.placesVehicles())) {
    edits.push_back(fmt::format(
        "{}={:.2g} * ({})", study.freshPath(rewards, "headway"), size / distance,
        study.vehicle().goal ? "prev_goal_distance - goal_distance" : "route_position - prev_route_position"));
  }
  if (ending)
    edits.push_back(fmt::format("{}={:.2g} * (success - failure)", study.freshPath(rewards, "ending"), size));
  return edits;
}

/// Drops terms, and adds what the rest then lack.
Edits rewardsWithout(const RunStudy& study, const std::vector<size_t>& dropped, const Trial& done) {
  Terms onTheWay = meanOf(study, done, &WatchedEpisode::running);
  Terms atTheEnd = meanOf(study, done, &WatchedEpisode::last);
  Terms onFailing = meanOf(study, ownEpisodes(study, study.policy), &WatchedEpisode::last);
  Edits edits;
  for (const size_t term : dropped) {
    edits.push_back(study.edit(termPath(study, term), "none"));
    onTheWay[term] = atTheEnd[term] = onFailing[term] = 0;
  }
  const double way =
      total(onTheWay) * done.mean([](const WatchedEpisode& episode) { return episode.result.steps; });
  const double size = std::max({std::abs(way), std::abs(total(atTheEnd)), std::abs(total(onFailing))});
  std::ranges::copy(plainRewards(study, size > 0 ? size : 1, way < size / 4, total(atTheEnd) < size / 4),
                    std::back_inserter(edits));
  return edits;
}

std::string wordsFor(const WatchedEpisode& episode) {
  switch (episode.behaviour) {
    case Behaviour::StandsStill:
      return "Standing still";
    case Behaviour::Circles:
      return "Circling";
    case Behaviour::Wanders:
      return "Lingering";
    default:
      return episode.crashed() ? "Crashing" : fmt::format("Ending in '{}'", episode.result.outcome().name);
  }
}

/// What the terms would pay for a step that succeeded.
Terms paidForSuccess(const RunStudy& study) {
  World world;
  world.reset(study.stage, study.policy.episodes[0].result.seed);
  std::vector<double> signals = world.state().vehicles[study.agent].signals;
  signals[kSuccess] = signals[kArrived] = signals[kAllArrived] = 1;
  const Rules& rules = study.vehicle().rules;
  Terms paid(study.stage->task.termNames.size());
  std::ranges::copy(rules.terms.evaluate(signals), paid.begin() + rules.firstTerm);
  return paid;
}

/// With no success to go by: what one might be worth, had it come after as many steps as count at all.
Terms valueOfAnImaginedSuccess(const RunStudy& study, const Trial& failures) {
  const double left = std::exp(-1.0);  // of a reward that comes so late
  Terms values = meanOf(study, failures, &WatchedEpisode::running);
  std::ranges::transform(values, paidForSuccess(study), values.begin(), [&](double running, double paid) {
    return running * (1 - left) / (1 - study.setup.discount) + left * paid;
  });
  return values;
}

/// How much a term comes to in an episode, whatever its signs, and how much all others do.
struct Loudness {
  size_t term = 0;
  double size = 0;
  double ofOthers = 0;
};

std::optional<Loudness> drowningTerm(const RunStudy& study, const Trial& done) {
  constexpr double kDrowningRatio = 15;
  // Each term counts in the kind of episode in which it is largest.
  Terms sizes(study.stage->task.termNames.size());
  for (const Trial& trial : {done, ownEpisodes(study, study.policy), ownEpisodes(study, study.straight)}) {
    for (size_t term = 0; term < sizes.size(); ++term) {
      const auto size = [&](const WatchedEpisode& episode) {
        return episode.sizes[term] * (episode.result.steps - 1) + std::abs(episode.last[term]);
      };
      sizes[term] = std::max(sizes[term], trial.mean(size));
    }
  }
  if (sizes.size() < 2) return std::nullopt;
  if (done.size() == 0)
    std::ranges::transform(sizes, paidForSuccess(study), sizes.begin(),
                           [](double size, double paid) { return std::max(size, std::abs(paid)); });
  const size_t loudest = std::ranges::max_element(sizes) - sizes.begin();
  const double others = total(sizes) - sizes[loudest];
  // One that is large because it pays for the task does no harm.
  const bool paysForTheTask = done.size() > 0 ? done.mean([&](const WatchedEpisode& episode) {
    return episode.result.terms[loudest];
  }) > 0.8 * sizes[loudest]
                                              : paidForSuccess(study)[loudest] > 0.8 * sizes[loudest];
  if (others == 0 || sizes[loudest] < kDrowningRatio * others || paysForTheTask) return std::nullopt;
  return Loudness{loudest, sizes[loudest], others};
}

bool swingsBothWays(const RunStudy& study, const Trial& trial, size_t term) {
  return std::abs(meanOf(study, trial, &WatchedEpisode::running)[term]) <
         meanOf(study, trial, &WatchedEpisode::sizes)[term] / 3;
}

}  // namespace

MaybeAdvice failingPaysBetter(const RunStudy& study) {
  const Trial failures = ownEpisodes(study, study.policy)
                             .where(std::not_fn(&WatchedEpisode::succeeded))
                             .commonest(&WatchedEpisode::behaviour);
  if (failures.size() == 0 || study.vehicle().rules.terms.size() == 0) return std::nullopt;
  const Trial done = successes(study);
  if (done.size() == 0 && study.planner) return std::nullopt;
  const Terms ofTheTask =
      done.size() > 0 ? meanOf(study, done, &WatchedEpisode::values) : valueOfAnImaginedSuccess(study, failures);
  Terms lead = meanOf(study, failures, &WatchedEpisode::values);
  const double ofFailing = total(lead);
  // An imagined success is a rough guide, so it must lose clearly.
  if (ofFailing <= total(ofTheTask) + (done.size() > 0 ? 0 : std::abs(total(ofTheTask)) / 4)) return std::nullopt;

  std::ranges::transform(lead, ofTheTask, lead.begin(), std::minus());
  const double forTheTask = -std::transform_reduce(lead.begin(), lead.end(), 0.0, std::plus(),
                                                   [](double gap) { return std::min(gap, 0.0); });
  std::vector<size_t> culprits;
  std::vector<std::string> names;
  while (total(lead) > -forTheTask / 2 && std::ranges::max(lead) > 0) {
    const size_t term = culprits.emplace_back(std::ranges::max_element(lead) - lead.begin());
    names.push_back(study.stage->task.termNames[term]);
    lead[term] = 0;
  }
  if (culprits.empty()) return std::nullopt;
  const std::optional<Loudness> drowning = drowningTerm(study, done);
  const bool drowns = drowning && drowning->term == culprits[0];
  // A term that swings both ways favours no behaviour, and its lead is chance.
  if (drowns && swingsBothWays(study, failures, culprits[0])) return std::nullopt;
  const Edits edits = rewardsWithout(study, culprits, done);
  const std::string behaviour = wordsFor(failures.episodes[0]);
  return Advice{"failing_pays",
                fmt::format("{} pays better than the task, because of the reward term '{}'{}. {}", behaviour,
                            fmt::join(names, "' and '"), drowns ? ", which drowns the others" : "",
                            edits.size() > culprits.size() ? "Replace that with terms that pay for the task."
                                                           : "Remove that."),
                fmt::format("{} is what the best policy does in {} episodes. Its discounted return is {:.3g}, and "
                            "that of a success {}{:.3g}.",
                            behaviour, countOf(failures, study.policy), ofFailing,
                            done.size() > 0 ? "" : "would be about ", total(ofTheTask)),
                edits, failures.episodes[0].result.seed};
}

MaybeAdvice oneTermDrownsTheOthers(const RunStudy& study) {
  const std::optional<Loudness> loud = drowningTerm(study, successes(study));
  if (!loud) return std::nullopt;
  const std::string path = termPath(study, loud->term);
  const bool isOneOff = meanOf(study, study.policy, &WatchedEpisode::sizes)[loud->term] == 0;
  return Advice{"drowning_term",
                fmt::format("The reward term '{}' drowns the others. Scale it down.", lastKey(path)),
                fmt::format("It comes to {:.3g} in an episode, and all others together to {:.3g}.", loud->size,
                            loud->ofOthers),
                {study.edit(path, fmt::format("{:.1g} * ({})", (isOneOff ? 1 : 0.1) * loud->ofOthers / loud->size,
                                              study.find(path)->text()))}};
}

MaybeAdvice nothingPays(const RunStudy& study) {
  constexpr double kRare = 0.02;
  const auto rates = study.series("success_rate");
  double mean = 0;
  for (const auto& point : rates) mean += point.second / static_cast<double>(rates.size());
  const auto hasPaid = [](const WatchedEpisode& episode) { return std::ranges::max(episode.result.terms) > 0; };
  const bool hasTerms = study.vehicle().rules.terms.size() > 0;
  const Trial done = successes(study);
  const Terms onTheWay = meanOf(study, done, &WatchedEpisode::running);
  const bool guides =
      study.rewardShowsTheWay() && (done.size() == 0 || total(meanOf(study, done, &WatchedEpisode::sizes)) > 0);
  const bool paysOnTheWay =
      hasTerms && (guides || (done.size() > 0 ? std::ranges::max(onTheWay) : study.straight.mean(hasPaid)) > 0);
  const bool paysAtTheEnd = hasTerms && (done.size() == 0 || total(meanOf(study, done, &WatchedEpisode::last)) > 0);
  if (paysOnTheWay || (paysAtTheEnd && (mean > kRare || study.policy.successRate() > 10 * kRare)))
    return std::nullopt;
  const double size = study.best[study.vehicle().group]->rewardUnit;
  Edits edits = plainRewards(study, size, true, !paysAtTheEnd);
  std::ranges::copy(study.unpin({"head_starts"}), std::back_inserter(edits));
  return Advice{
      "nothing_pays",
      paysAtTheEnd ? "The goal is never reached, so nothing pays. Reward progress towards it."
                   : "Nothing pays for reaching the goal. Reward success, and progress towards it.",
      fmt::format("{} of the training episodes succeeded, and no reward comes on the way.", asPercent(mean)), edits,
      study.policy.episodes[0].result.seed};
}

}  // namespace pilotage
