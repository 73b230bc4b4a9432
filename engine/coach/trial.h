#pragma once

#include <atomic>

#include "base/workers.h"
#include "world/input_ranges.h"

namespace pilotage {

/// One episode, as it went for the vehicle that decided its outcome.
struct WatchedEpisode {
  enum class Behaviour { Succeeds, Fails, StandsStill, Circles, Wanders };  ///< the last three until time is up

  bool succeeded() const { return behaviour == Behaviour::Succeeds; }
  bool timedOut() const { return behaviour > Behaviour::Fails; }
  bool crashed() const { return result.hit.kind != Hit::Kind::Nothing; }
  /// The discounted return.
  double value() const;

  EpisodeResult result;
  Behaviour behaviour = Behaviour::Fails;
  bool arrived = false;         ///< was in its goal at some time
  bool sensedInTime = false;    ///< a sensor showed what it hit, while it could still have turned away
  double distance = 0;          ///< m from its start to its goal; without one, that it travelled
  double travelled = 0;         ///< m
  double stride = 0;            ///< m, its longest step
  std::vector<double> values;   ///< by reward term, discounted; after a timeout, as if it had gone on alike
  std::vector<double> running;  ///< by term: the mean of a step, without the last
  std::vector<double> sizes;    ///< likewise, of its absolute value
  std::vector<double> last;     ///< by term
};

/// The first validation episodes of a stage, under one driver.
struct Trial {
  struct Setup {
    Workers& workers;
    uint32_t series = 0;
    double discount = 1;
    const std::atomic<bool>* abandoned = nullptr;
  };

  static Trial play(const std::shared_ptr<const Stage>& stage, const SharedDriver& driver, int count,
                    const Setup& setup);

  int size() const { return static_cast<int>(episodes.size()); }
  template <class Test>
  Trial where(Test test) const {
    Trial some;
    std::ranges::copy_if(episodes, std::back_inserter(some.episodes), test);
    return some;
  }
  /// 0 if there are no episodes. Of a test, it is the share that pass.
  template <class Figure>
  double mean(Figure figure) const {
    double sum = 0;
    for (const WatchedEpisode& episode : episodes) sum += std::invoke(figure, episode);
    return sum / std::max(1, size());
  }
  double successRate() const { return mean(&WatchedEpisode::succeeded); }
  /// The episodes for which `key` gives what it gives most often.
  template <class Key>
  Trial commonest(Key key) const {
    Trial most;
    for (const WatchedEpisode& one : episodes) {
      Trial alike =
          where([&](const WatchedEpisode& other) { return std::invoke(key, other) == std::invoke(key, one); });
      if (alike.size() > most.size()) most = std::move(alike);
    }
    return most;
  }

  std::vector<WatchedEpisode> episodes;
  InputRanges inputs;  ///< that came up
};

}  // namespace pilotage
