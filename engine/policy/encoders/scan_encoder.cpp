#include "policy/encoders/scan_encoder.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/simd.h"

namespace pilotage {
namespace {

struct GroupReading {
  float sum;
  float nearest;
};

PILOTAGE_VECTORISED GroupReading readGroup(const float* ranges, int count, float reach) {
  float sum = 0;
  float nearest = reach;
#pragma omp simd reduction(+ : sum) reduction(min : nearest) simdlen(8)
  for (int i = 0; i < count; ++i) {
    sum += ranges[i];
    nearest = ranges[i] < nearest ? ranges[i] : nearest;
  }
  return {sum, nearest};
}

std::vector<Segment> segmentsOfScan(const ScanEncoder::Settings& settings) {
  const double reach = settings.fan.reach();
  std::vector<Segment> segments(settings.minima ? 2 : 1, {settings.name, settings.fan.beams() / settings.group, "m",
                                                          0, reach, settings.scaling, Mirror::Reversed, reach});
  if (settings.minima) segments[1].name += ".minima";
  return segments;
}

/// The scan's beam that is nearest to an angle, and how far off it is.
std::pair<size_t, double> nearestBeam(const Scan& scan, double angle) {
  const auto last = static_cast<double>(scan.ranges.size() - 1);
  const double middle = scan.angleMin + scan.angleIncrement * last / 2;
  const double place = last == 0 ? 0 : last / 2 + wrapAngle(angle - middle) / scan.angleIncrement;
  const double beam = std::clamp(std::round(place), 0.0, last);
  return {static_cast<size_t>(beam), std::abs(wrapAngle(scan.angleMin + beam * scan.angleIncrement - angle))};
}

}  // namespace

float shortestOf(std::span<const float> ranges, float reach) {
  return readGroup(ranges.data(), static_cast<int>(ranges.size()), reach).nearest;
}

ScanEncoder::ScanEncoder(Settings settings, int shortestSlot)
    : Encoder(segmentsOfScan(settings), settings.turns ? std::vector<int>() : std::vector<int>{kHeading},
              {shortestSlot}),
      settings_(std::move(settings)) {}

std::span<const float> ScanEncoder::resampled(const Scan& scan, double heading) const {
  constexpr double kWidestGap = 3 * kPi / 180;  // beyond a scan's last beam
  thread_local std::vector<float> ranges;
  const BeamFan& fan = settings_.fan;
  const auto reach = static_cast<float>(fan.reach());
  ranges.resize(fan.beams());
  for (int beam = 0; beam < fan.beams(); ++beam) {
    const double angle = fan.angle(beam) - (settings_.turns ? 0 : heading);
    const auto [source, gap] = nearestBeam(scan, angle);
    if (gap > std::max(kWidestGap, std::abs(scan.angleIncrement))) {
      throw InputError(fmt::format("the scan has no beam near {:.3f} rad, and '{}' looks from {:.3f} to {:.3f} rad",
                                   angle, settings_.name, fan.angle(0), fan.angle(fan.beams() - 1)));
    }
    ranges[beam] = scan.ranges[source] == 0 ? reach : withinReach(scan.ranges[source], reach);
  }
  return ranges;
}

void ScanEncoder::encode(const Reading& reading, const EncoderContext& /*context*/, ObservationState& state,
                         std::span<float> values) const {
  const Scan& scan = std::get<Scan>(reading);
  const auto reach = static_cast<float>(settings_.fan.reach());
  // A simulated scan has the fan's own beams, all within reach.
  const std::span<const float> ranges =
      scan.trueShortest ? std::span(scan.ranges) : resampled(scan, state.signals[kHeading]);
  state.signals[writes()[0]] = scan.trueShortest ? *scan.trueShortest : shortestOf(ranges, reach);
  const int size = settings_.group;
  const size_t groups = segments()[0].size;
  for (size_t i = 0; i < groups; ++i) {
    const GroupReading group =
        size == 1 ? GroupReading{ranges[i], ranges[i]} : readGroup(&ranges[i * size], size, reach);
    values[i] = std::min(group.sum / static_cast<float>(size), reach);
    if (settings_.minima) values[groups + i] = group.nearest;
  }
}

}  // namespace pilotage
