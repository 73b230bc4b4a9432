#pragma once

#include <span>

#include "base/spaces.h"
#include "formulas/signals.h"
#include "policy/readings.h"

namespace pilotage {

/// What a vehicle knows and remembers from step to step.
struct ObservationState {
  std::vector<double> signals;  ///< by slot; a dynamics model keeps its own state among them
  std::vector<float> frames;    ///< observed frames, oldest first; the sensor delay hides the newest
  std::vector<int64_t> visits;  ///< cells entered, in order of their keys; see `VisitsEncoder`
};

struct EncoderContext {
  double step = 0;  ///< s since the last frame
  Pose gridOrigin;  ///< from which cells are laid out
};

/// Turns one sensor's reading, and the vehicle's signals, into its part of a frame. It knows no world, and is
/// immutable and shared.
class Encoder {
 public:
  virtual ~Encoder() = default;

  const std::vector<Segment>& segments() const { return segments_; }
  /// The slots of the signals that it needs, and of those that it sets.
  const std::vector<int>& reads() const { return reads_; }
  const std::vector<int>& writes() const { return writes_; }
  /// An empty one of the kind that it needs.
  virtual Reading blankReading() const { return {}; }

  /// Called once a step, and once at the start.
  virtual void encode(const Reading& reading, const EncoderContext& context, ObservationState& state,
                      std::span<float> values) const = 0;

 protected:
  Encoder(std::vector<Segment> segments, std::vector<int> reads, std::vector<int> writes)
      : segments_(std::move(segments)), reads_(std::move(reads)), writes_(std::move(writes)) {}

 private:
  std::vector<Segment> segments_;
  std::vector<int> reads_;
  std::vector<int> writes_;
};

}  // namespace pilotage
