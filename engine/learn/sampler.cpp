#include "learn/sampler.h"

namespace pilotage {

std::unique_ptr<Sampler> makeRecentSampler(const ReplaySettings& settings);
std::unique_ptr<Sampler> makePrioritisedSampler(const ReplaySettings& settings, int64_t capacity);

namespace {

class UniformSampler : public Sampler {
  void draw(int64_t first, int64_t end, Random& random, std::span<int64_t> ids, std::span<float> weights) override {
    for (int64_t& id : ids) id = first + static_cast<int64_t>(random.uniform() * static_cast<double>(end - first));
    std::ranges::fill(weights, 1.0F);
  }
};

}  // namespace

std::unique_ptr<Sampler> Sampler::make(const ReplaySettings& settings, int64_t capacity) {
  if (settings.kind == ReplayKind::Uniform) return std::make_unique<UniformSampler>();
  return settings.kind == ReplayKind::Prioritised ? makePrioritisedSampler(settings, capacity)
                                                  : makeRecentSampler(settings);
}

}  // namespace pilotage
