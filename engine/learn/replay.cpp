#include "learn/replay.h"

#include <array>

namespace pilotage {
namespace {

constexpr int kLongestWindow = 64 + 100 + 1;  // the limits on frames and on n_step

}  // namespace

/// The rows around a transition, which is at offset 0.
struct Replay::Window {
  const float* at(int offset) const { return rows[offset + before]; }

  std::array<const float*, kLongestWindow> rows;
  int before = 0;                     // rows of the same episode before it
  int horizon = 0;                    // the offset of the next observation
  bool ended = false;                 // the episode did, at `horizon`
  const float* lastFrames = nullptr;  // if it was cut short there
};

Replay::Replay(const Spaces& spaces, const LearnerSettings& settings)
    : spaces_(spaces),
      shape_(spaces, settings.team),
      scaler_(spaces),
      layout_(spaces),
      worlds_(settings.worlds),
      nStep_(settings.replay.nStep),
      discount_(static_cast<float>(settings.discount)),
      length_(std::max<int64_t>(settings.replay.capacity / worlds_, spaces.stack + nStep_ + 1)),
      rows_(worlds_),
      ages_(worlds_) {
  for (std::vector<float>& rows : rows_) rows.reserve(length_ * layout_.size);
  for (int i = 0; i < std::ssize(spaces.actions); ++i)
    mirroredActions_.push_back(static_cast<float>(spaces.mirroredAction(i)));
}

void Replay::record(std::span<const float> inputs, std::span<const float> actions, const StepBatch& step) {
  const size_t stacked = size_t(spaces_.stack) * layout_.frameSize;
  for (int world = 0; world < worlds_; ++world) {
    if (rounds_ < length_) rows_[world].resize((rounds_ + 1) * layout_.size);
    float* stored = &rows_[world][(rounds_ % length_) * layout_.size];
    stored[ReplayRow::kAge] = static_cast<float>(std::min(ages_[world], spaces_.stack));
    ages_[world] = step.ended[world] != 0 ? 0 : ages_[world] + 1;
    const size_t firstAgent = size_t(world) * spaces_.agents;
    bool cutShort = false;
    for (int agent = 0; agent < spaces_.agents; ++agent) {
      const size_t source = firstAgent + agent;
      const std::span<const float> newestFrame = inputs.subspan(source * stacked, stacked).last(layout_.frameSize);
      std::ranges::copy(newestFrame, &stored[layout_.frame(agent)]);
      std::copy_n(&actions[source * layout_.actionSize], layout_.actionSize, &stored[layout_.action(agent)]);
      stored[layout_.reward(agent)] = step.rewards[source];
      stored[layout_.status(agent)] = static_cast<float>(step.status[source]);
      cutShort = cutShort || step.status[source] == Status::Truncated;
    }
    if (!cutShort) continue;
    std::vector<float>& frames = lastFrames_[rounds_ * worlds_ + world];
    frames.resize(size_t(spaces_.agents) * layout_.frameSize);
    for (size_t agent = 0; agent < size_t(spaces_.agents); ++agent) {
      const size_t newest = (firstAgent + agent + 1) * stacked - layout_.frameSize;
      scaler_.scale(std::span(step.lastObservations).subspan(newest, layout_.frameSize),
                    &frames[agent * layout_.frameSize]);
    }
  }
  ++rounds_;
  lastFrames_.erase(lastFrames_.begin(), lastFrames_.lower_bound(first()));
}

void Replay::prefetch(int64_t id) const {
  const std::vector<float>& rows = rows_[id % worlds_];
  const int64_t centre = id / worlds_ % length_;
  const int64_t stop = std::min(std::ssize(rows), (centre + nStep_ + 1) * layout_.size);
  for (int64_t i = std::max<int64_t>(0, centre - spaces_.stack + 1) * layout_.size; i < stop; i += 16)
    __builtin_prefetch(&rows[i]);
}

void Replay::writeStack(const Window& window, int newest, int agent, bool mirrored, float* out) const {
  for (int offset = newest - spaces_.stack + 1; offset <= newest; ++offset, out += layout_.frameSize) {
    const float* frame = offset == window.horizon && window.lastFrames != nullptr
                             ? window.lastFrames + size_t(agent) * layout_.frameSize
                             : &window.at(std::max(offset, -window.before))[layout_.frame(agent)];
    if (mirrored) {
      scaler_.mirror(frame, out);
    } else {
      std::copy_n(frame, layout_.frameSize, out);
    }
  }
}

void Replay::writeAction(const float* stored, bool mirrored, float* out) const {
  if (spaces_.discrete()) {
    out[0] = mirrored ? mirroredActions_[static_cast<size_t>(stored[0])] : stored[0];
    return;
  }
  for (size_t i = 0; i < spaces_.controls.size(); ++i) {
    out[i] = mirrored && spaces_.controls[i].mirror == Mirror::Negated ? -stored[i] : stored[i];
  }
}

Replay::Window Replay::windowAround(int64_t id) const {
  const int world = static_cast<int>(id % worlds_);
  const int64_t round = id / worlds_;
  Window window;  // NOLINT(cppcoreguidelines-pro-type-member-init): only the rows in use are written.
  window.before = std::min(static_cast<int>(row(world, round)[ReplayRow::kAge]), spaces_.stack - 1);
  const float* ringStart = rows_[world].data();
  const float* cursor = row(world, round - window.before);
  for (int offset = -window.before; offset <= nStep_ && !window.ended; ++offset) {
    window.rows[offset + window.before] = cursor;
    window.horizon = offset;
    window.ended = offset > 0 && cursor[ReplayRow::kAge] == 0;
    cursor = cursor + layout_.size == ringStart + length_ * layout_.size ? ringStart : cursor + layout_.size;
  }
  if (window.ended) {
    const auto last = lastFrames_.find(id + int64_t{window.horizon - 1} * worlds_);
    // After a termination the next observation counts for nothing; the frame before stands in for it.
    window.rows[window.horizon + window.before] = window.at(window.horizon - 1);
    if (last != lastFrames_.end()) window.lastFrames = last->second.data();
  }

  return window;
}

void Replay::writeReturn(const Window& window, int group, size_t sample, const SampleArrays& out) const {
  float sum = 0;
  float discount = 1;
  bool present = false;
  bool continues = false;
  for (int offset = 0; offset < window.horizon; ++offset, discount *= discount_) {
    const float* stored = window.at(offset);
    const bool isLast = offset + 1 == window.horizon;
    for (int agent = group * shape_.members; agent < (group + 1) * shape_.members; ++agent) {
      const auto status = static_cast<Status>(stored[layout_.status(agent)]);
      sum += discount * stored[layout_.reward(agent)];
      present = present || status != Status::Absent;
      continues = continues || (isLast && (status == Status::Running || status == Status::Truncated));
    }
  }
  out.returns[sample] = sum / static_cast<float>(shape_.members);
  out.discounts[sample] = continues ? discount : 0;
  out.present[sample] = present ? 1 : 0;
  out.nextPresent[sample] = continues ? 1 : 0;
}

void Replay::gather(int64_t id, bool mirrored, int index, const SampleArrays& out) const {
  const Window window = windowAround(id);
  const size_t stacked = size_t(spaces_.stack) * layout_.frameSize;
  for (int group = 0; group < shape_.groups; ++group) {
    const size_t sample = size_t(group) * out.samples + index;
    writeReturn(window, group, sample, out);
    for (int member = 0; member < shape_.members; ++member) {
      const int agent = group * shape_.members + member;
      const size_t place = sample * shape_.members + member;
      writeStack(window, 0, agent, mirrored, out.observations + place * stacked);
      writeStack(window, window.horizon, agent, mirrored, out.next + place * stacked);
      writeAction(&window.at(0)[layout_.action(agent)], mirrored, out.actions + place * layout_.actionSize);
    }
  }
}

void Replay::gather(std::span<const int64_t> ids, int first, int end, bool mirror, const SampleArrays& out) const {
  constexpr int kPrefetchAhead = 6;
  for (int i = first - kPrefetchAhead; i < end; ++i) {
    if (i + kPrefetchAhead < end) prefetch(ids[i + kPrefetchAhead]);
    if (i >= first) gather(ids[i], mirror && i % 2 == 1, i, out);
  }
}

void Replay::persist(const StateIo& io) {
  io.value("rounds", rounds_);
  io.value("retired", retired_);
  io.fixed("ages", std::span(ages_));
  for (size_t world = 0; world < rows_.size(); ++world) {
    rows_[world].resize(std::min(rounds_, length_) * layout_.size);
    io.scope("world", world).fixed("rows", std::span(rows_[world]));
  }
  std::vector<int64_t> ids;
  std::vector<float> frames;
  for (const auto& [id, last] : lastFrames_) {
    ids.push_back(id);
    frames.insert(frames.end(), last.begin(), last.end());
  }
  io.values("last_ids", ids);
  io.values("last_frames", frames);
  const int64_t size = int64_t{spaces_.agents} * layout_.frameSize;
  for (int64_t i = 0; io.loading() && i < std::ssize(ids); ++i) {
    lastFrames_[ids[i]].assign(frames.begin() + i * size, frames.begin() + (i + 1) * size);
  }
}

}  // namespace pilotage
