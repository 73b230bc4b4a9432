#include "judge/evaluation.h"

#include <utility>

#include "base/csv.h"
#include "base/machine.h"
#include "drive/episode_stepper.h"

namespace pilotage {
namespace {

class Tracker {
 public:
  void note(const WorldState& state) {
    constexpr int kMostPoints = 400;
    if (state.outcome < 0 && (state.steps - 1) % (state.episode->stage->task.maxSteps / kMostPoints + 1) != 0)
      return;
    tracks_.resize(state.vehicles.size());
    for (size_t agent = 0; agent < tracks_.size(); ++agent)
      tracks_[agent].push_back(state.vehicles[agent].pose.position);
  }

  std::vector<Vec2> take(const WorldState& state) {
    return std::exchange(
        tracks_,
        {})[std::ranges::find(state.vehicles, state.outcome, &VehicleState::outcome) - state.vehicles.begin()];
  }

 private:
  std::vector<std::vector<Vec2>> tracks_;
};

/// Keeps a few worlds busy with the next unclaimed episodes until there are none.
void playShare(const EpisodeSet& episodes, const Driver& driver, size_t lanes, std::atomic<int>& next,
               Evaluation& evaluation) {
  std::vector<int> indices(lanes);
  std::vector<Tracker> trackers(lanes);
  const auto claim = [&](size_t lane) -> std::optional<EpisodeChoice> {
    indices[lane] = next++;
    if (indices[lane] >= episodes.count) return std::nullopt;
    return EpisodeChoice{episodes.stage, episodeSeed(episodes.use, episodes.series, indices[lane])};
  };
  const auto note = [&](size_t lane, const World& world) {
    if (episodes.abandoned && *episodes.abandoned) throw std::runtime_error("the evaluation was abandoned");
    if (episodes.keepTracks) trackers[lane].note(world.state());
    if (!world.ended()) return;
    evaluation.results[indices[lane]] = world.result();
    if (episodes.keepTracks) evaluation.tracks[indices[lane]] = trackers[lane].take(world.state());
  };
  EpisodeStepper(lanes, claim, {.stepped = note}).playAll(driver);
}

template <class Measure>
double meanOf(const std::vector<EpisodeResult>& results, Measure measure) {
  double sum = 0;
  for (const EpisodeResult& result : results) sum += std::invoke(measure, result);
  return sum / static_cast<double>(results.size());
}

}  // namespace

Evaluation Evaluation::run(const EpisodeSet& episodes, const SharedDriver& driver, Workers& workers) {
  Evaluation evaluation{episodes, std::vector<EpisodeResult>(episodes.count),
                        std::vector<std::vector<Vec2>>(episodes.keepTracks ? episodes.count : 0)};
  const size_t lanes =
      std::min<size_t>(Driver::kMostTurns, (episodes.count + workers.threads() - 1) / workers.threads());
  std::atomic<int> next{0};
  workers.run(workers.threads(), [&](int) { playShare(episodes, *driver, lanes, next, evaluation); });
  return evaluation;
}

int Evaluation::helpfulThreads(int episodes) {
  return std::clamp(episodes / static_cast<int>(Driver::kMostTurns), 1, availableCores());
}

double Evaluation::successRate() const {
  return meanOf(results, [](const EpisodeResult& result) { return result.outcome().success ? 1 : 0; });
}

std::array<double, 2> Evaluation::successInterval() const {
  constexpr double kZ = 1.959963984540054;
  const double rate = successRate();
  const auto count = static_cast<double>(results.size());
  const double pull = kZ * kZ / count;
  const double centre = (rate + pull / 2) / (1 + pull);
  const double half = kZ * std::sqrt((rate * (1 - rate) + pull / 4) / count) / (1 + pull);
  return {rate == 0 ? 0 : centre - half, rate == 1 ? 1 : centre + half};
}

double Evaluation::meanReturn() const {
  return meanOf(results, &EpisodeResult::episodeReturn);
}

double Evaluation::meanSteps() const {
  return meanOf(results, &EpisodeResult::steps);
}

std::map<std::string, int> Evaluation::outcomeCounts() const {
  std::map<std::string, int> counts;
  for (const EpisodeResult& result : results) ++counts[result.outcome().name];
  return counts;
}

std::map<std::string, int> Evaluation::endingCounts() const {
  std::map<std::string, int> counts;
  for (const EpisodeResult& result : results) ++counts[result.describe()];
  return counts;
}

std::map<std::string, int> Evaluation::hitCounts() const {
  std::map<std::string, int> counts;
  for (const EpisodeResult& result : results) {
    if (result.hit.kind != Hit::Kind::Nothing) ++counts[result.hit.name(*result.stage)];
  }
  return counts;
}

std::map<std::string, double> Evaluation::meanFigures() const {
  std::map<std::string, double> means;
  for (const std::string& name : episodes.stage->task.figureNames) {
    const size_t index = means.size();
    means[name] = meanOf(results, [index](const EpisodeResult& result) { return result.figures[index]; });
  }
  return means;
}

std::string Evaluation::toCsv() const {
  std::vector<std::string> header{"episode", "seed", "outcome", "success", "steps", "return"};
  for (const std::string& term : episodes.stage->task.termNames) header.push_back(csvText("reward/" + term));
  for (const std::string& name : episodes.stage->task.figureNames) header.push_back(csvText("report/" + name));
  header.emplace_back("hit");
  std::string text = csvLine(header);
  for (size_t index = 0; index < results.size(); ++index) {
    const EpisodeResult& result = results[index];
    std::vector<std::string> cells{std::to_string(index),          std::to_string(result.seed),
                                   csvText(result.outcome().name), result.outcome().success ? "1" : "0",
                                   std::to_string(result.steps),   csvNumber(result.episodeReturn)};
    for (const double term : result.terms) cells.push_back(csvNumber(term));
    for (const double figure : result.figures) cells.push_back(csvNumber(figure));
    cells.push_back(csvText(result.hit.name(*result.stage)));
    text += csvLine(cells);
  }
  return text;
}

}  // namespace pilotage
