#include "learn/adam.h"

#include <cmath>

#include "base/simd.h"

namespace pilotage {
namespace {

constexpr float kBeta1 = 0.9F;
constexpr float kBeta2 = 0.999F;
constexpr float kEpsilon = 1e-8F;
// The moments of a dead unit decay into denormal numbers, which are slow. This much gradient keeps them out.
constexpr float kFloor = 1e-17F;

PILOTAGE_VECTORISED float squaredLength(std::span<const float> values) {
  const float* data = values.data();
  const size_t count = values.size();
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (size_t i = 0; i < count; ++i) sum += data[i] * data[i];
  return sum;
}

PILOTAGE_VECTORISED void descend(size_t count, float* __restrict parameters, const float* __restrict gradient,
                                 float* __restrict mean, float* __restrict square, float scale, float stepSize,
                                 float squareCorrection) {
  for (size_t i = 0; i < count; ++i) {
    const float value = gradient[i] * scale + kFloor;
    mean[i] += (1 - kBeta1) * (value - mean[i]);
    square[i] += (1 - kBeta2) * (value * value - square[i]);
    parameters[i] -= stepSize * mean[i] / (std::sqrt(square[i] * squareCorrection) + kEpsilon);
  }
}

}  // namespace

Adam::Adam(std::span<float> parameters, double maxNorm)
    : parameters_(parameters), maxNorm_(maxNorm), mean_(parameters.size()), square_(parameters.size()) {}

void Adam::prepare(std::span<const float> gradient, double learningRate) {
  const auto steps = static_cast<double>(++steps_);
  const double norm = maxNorm_ > 0 ? std::sqrt(squaredLength(gradient)) : 0;
  scale_ = static_cast<float>(norm > maxNorm_ ? maxNorm_ / norm : 1);
  stepSize_ = static_cast<float>(learningRate / (1 - std::pow(kBeta1, steps)));
  squareCorrection_ = static_cast<float>(1 / (1 - std::pow(kBeta2, steps)));
}

void Adam::apply(std::span<const float> gradient, size_t first, size_t count) {
  descend(count, &parameters_[first], &gradient[first], &mean_[first], &square_[first], scale_, stepSize_,
          squareCorrection_);
}

void Adam::persist(const StateIo& io) {
  io.value("steps", steps_);
  io.fixed("parameters", parameters_);
  io.fixed("mean", std::span(mean_));
  io.fixed("square", std::span(square_));
}

}  // namespace pilotage
