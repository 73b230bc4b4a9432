#include <cmath>

#include "learn/sampler.h"

namespace pilotage {
namespace {

/// Numbered entries, each drawn with a probability proportional to decay ^ age.
///
/// Entries born together form a cohort, and a draw is a binary search over the cohorts' running totals. Weights are
/// kept as logarithms of decay ^ -birth, which no longer change once written.
class RecencyPool {
 public:
  struct Pick {
    int64_t position;
    double probability;
  };

  explicit RecencyPool(double decay) : growth_(-std::log(decay)) {}

  int64_t size() const { return size_; }

  void append(int64_t birth) {
    const double logWeight = static_cast<double>(birth) * growth_;
    if (starts_.empty() || logWeight != logWeights_.back()) {
      logBefore_.push_back(starts_.empty() ? -kHuge : logTotalBefore(size_));
      starts_.push_back(size_);
      logWeights_.push_back(logWeight);
    }
    ++size_;
  }

  /// Calls `visit(i, pick)` for `count` draws among the positions [first, end).
  template <class Visit>
  void draw(int64_t first, int64_t end, size_t count, Random& random, Visit visit) {
    forgetBefore(first);
    const double logTotal = logTotalBefore(end);
    const double gone = std::exp(logTotalBefore(first) - logTotal);
    for (size_t i = 0; i < count; ++i) {
      const double logTarget = logTotal + std::log(1 - random.uniform() * (1 - gone));
      const size_t cohort =
          std::max<ptrdiff_t>(std::ranges::lower_bound(logBefore_, logTarget) - logBefore_.begin(), 1) - 1;
      const double within =
          std::exp(logTarget - logWeights_[cohort]) - std::exp(logBefore_[cohort] - logWeights_[cohort]);
      visit(i, Pick{std::clamp(starts_[cohort] + static_cast<int64_t>(within), first, end - 1),
                    std::exp(logWeights_[cohort] - logTotal) / (1 - gone)});
    }
  }

  void persist(const StateIo& io) {
    io.value("size", size_);
    io.values("starts", starts_);
    io.values("log_weights", logWeights_);
    io.values("log_before", logBefore_);
  }

 private:
  static constexpr double kHuge = 1e300;

  size_t cohortOf(int64_t position) const {
    return std::ranges::upper_bound(starts_, position) - starts_.begin() - 1;
  }

  double logTotalBefore(int64_t position) const {
    const size_t cohort = cohortOf(position);
    if (position == starts_[cohort]) return logBefore_[cohort];
    const auto inCohort = static_cast<double>(position - starts_[cohort]);
    return logWeights_[cohort] + std::log(inCohort + std::exp(logBefore_[cohort] - logWeights_[cohort]));
  }

  void forgetBefore(int64_t position) {
    const auto stale = static_cast<ptrdiff_t>(cohortOf(position));
    if (2 * stale < std::ssize(starts_)) return;
    starts_.erase(starts_.begin(), starts_.begin() + stale);
    logWeights_.erase(logWeights_.begin(), logWeights_.begin() + stale);
    logBefore_.erase(logBefore_.begin(), logBefore_.begin() + stale);
  }

  double growth_;
  int64_t size_ = 0;
  std::vector<int64_t> starts_;
  std::vector<double> logWeights_;
  std::vector<double> logBefore_;
};

/// Recent replay and recent dual replay (Li et al., 2023). The dual kind keeps a small second pool of chosen
/// transitions, and draws a share of each batch from it.
class RecentSampler : public Sampler {
 public:
  explicit RecentSampler(const ReplaySettings& settings)
      : own_(settings.recent),
        dual_(settings.kind == ReplayKind::RecentDual),
        all_(own_.decay),
        chosen_(own_.decay) {}

  void add(const Arrival& arrival) override {
    const int64_t id = all_.size();
    const int64_t birth = own_.ageInSteps ? id : episodes_;
    all_.append(birth);
    if (dual_ && ((own_.admitsAgreeing && arrival.agrees) || (own_.admitsEmergencies && arrival.emergency))) {
      chosen_.append(birth);
      chosenIds_.push_back(id);
    }
    episodes_ += arrival.endsEpisode ? 1 : 0;
  }

  void draw(int64_t first, int64_t end, Random& random, std::span<int64_t> ids, std::span<float> weights) override {
    if (std::ssize(chosenIds_) > 4 * own_.poolSize)
      chosenIds_.erase(chosenIds_.begin(), chosenIds_.end() - 2 * own_.poolSize);
    const int64_t dropped = chosen_.size() - std::ssize(chosenIds_);
    const auto positionOf = [&](int64_t id) {
      return dropped + (std::ranges::lower_bound(chosenIds_, id) - chosenIds_.begin());
    };
    const int64_t chosenEnd = positionOf(end);
    const int64_t chosenFirst = std::max(positionOf(first), chosen_.size() - own_.poolSize);
    const auto fromChosen =
        static_cast<size_t>(chosenFirst < chosenEnd ? own_.poolShare * static_cast<double>(ids.size()) : 0);
    if (fromChosen > 0) {
      chosen_.draw(chosenFirst, chosenEnd, fromChosen, random, [&](size_t i, RecencyPool::Pick pick) {
        ids[i] = chosenIds_[pick.position - dropped];
        weights[i] = weightOf(pick.probability, chosenEnd - chosenFirst);
      });
    }
    all_.draw(first, end, ids.size() - fromChosen, random, [&](size_t i, RecencyPool::Pick pick) {
      ids[fromChosen + i] = pick.position;
      weights[fromChosen + i] = weightOf(pick.probability, end - first);
    });
  }

  void persist(const StateIo& io) override {
    io.value("episodes", episodes_);
    io.values("chosen_ids", chosenIds_);
    all_.persist(io.scope("all"));
    chosen_.persist(io.scope("chosen"));
  }

 private:
  /// (1 / (N P)) ^ t, or 0 outside (1 / c, c).
  float weightOf(double probability, int64_t fill) const {
    const double weight = std::pow(static_cast<double>(fill) * probability, -own_.exponent);
    return weight > 1 / own_.limit && weight < own_.limit ? static_cast<float>(weight) : 0;
  }

  RecentSettings own_;
  bool dual_;
  int64_t episodes_ = 0;
  RecencyPool all_;
  RecencyPool chosen_;
  std::vector<int64_t> chosenIds_;  // of the latest entries of `chosen_`
};

}  // namespace

std::unique_ptr<Sampler> makeRecentSampler(const ReplaySettings& settings) {
  return std::make_unique<RecentSampler>(settings);
}

}  // namespace pilotage
