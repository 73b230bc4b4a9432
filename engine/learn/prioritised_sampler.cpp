#include <bit>
#include <cmath>

#include "learn/sampler.h"

namespace pilotage {
namespace {

/// Proportional prioritised replay (Schaul et al., 2016), on a tree of sums.
class PrioritisedSampler : public Sampler {
 public:
  PrioritisedSampler(const PrioritySettings& settings, int64_t capacity)
      : own_(settings),
        leaves_(static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(capacity)))),
        sums_(2 * leaves_) {}

  void draw(int64_t first, int64_t end, Random& random, std::span<int64_t> ids, std::span<float> weights) override {
    for (; first_ < std::min(first, end_); ++first_) set(first_, 0);
    first_ = first;
    for (end_ = std::max(end_, first); end_ < end; ++end_) set(end_, highest_);
    for (size_t i = 0; i < ids.size(); ++i) {
      const int64_t leaf = find(random.uniform() * sums_[1]);
      ids[i] = first + ((leaf - first) & (leaves_ - 1));
      weights[i] =
          static_cast<float>(std::pow(static_cast<double>(end - first) * sums_[leaf] / sums_[1], -own_.correction));
    }
    const float largest = std::ranges::max(weights);
    for (float& weight : weights) weight /= largest;
  }

  bool wantsErrors() const override { return true; }

  void feedBack(std::span<const int64_t> ids, std::span<const float> errors) override {
    constexpr double kLeastError = 1e-4;  // so that every transition can be drawn again
    for (size_t i = 0; i < ids.size(); ++i) {
      const double priority = std::pow(errors[i] + kLeastError, own_.exponent);
      highest_ = std::max(highest_, priority);
      set(ids[i], priority);
    }
  }

  void persist(const StateIo& io) override {
    io.value("first", first_);
    io.value("end", end_);
    io.value("highest", highest_);
    io.fixed("priorities", std::span(sums_).subspan(leaves_));
    for (int64_t node = leaves_ - 1; io.loading() && node > 0; --node)
      sums_[node] = sums_[2 * node] + sums_[2 * node + 1];
  }

 private:
  void set(int64_t id, double priority) {
    int64_t node = leaves_ + (id & (leaves_ - 1));
    for (sums_[node] = priority; node > 1; node /= 2) sums_[node / 2] = sums_[node] + sums_[node ^ 1];
  }

  int64_t find(double mass) const {
    int64_t node = 1;
    while (node < leaves_) {
      node *= 2;
      if (mass >= sums_[node] && sums_[node + 1] > 0) mass -= sums_[node++];
    }
    return node;
  }

  PrioritySettings own_;
  int64_t leaves_;
  std::vector<double> sums_;
  int64_t first_ = 0;  // the ids in the tree
  int64_t end_ = 0;
  double highest_ = 1;
};

}  // namespace

std::unique_ptr<Sampler> makePrioritisedSampler(const ReplaySettings& settings, int64_t capacity) {
  return std::make_unique<PrioritisedSampler>(settings.priority, capacity);
}

}  // namespace pilotage
