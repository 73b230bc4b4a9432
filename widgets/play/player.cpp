#include "widgets/play/player.h"
#include <map>
#include "widgets/background/await.h"

namespace pilotage {
namespace {

constexpr int kPlayFrameMilliseconds = 16;
constexpr int kStepsAhead = 100;  // that are recorded in one go
constexpr double kSecondsBetweenEpisodes = 1.5;

}  // namespace

Player::Player(QObject* parent) : QObject(parent) {
  timer_.setTimerType(Qt::PreciseTimer);
  connect(&timer_, &QTimer::timeout, this, &Player::tick);
}

Player::Participant Player::makeParticipant(const std::string& policy, const QString& label,
                                            const std::optional<Node>& document, const std::string& stage) const {
  return awaitInBackground([&, seed = seed_] {
    Participant participant{label, policy, Deployment::make(policy, document, {})};
    participant.stage = participant.deployment.scenario.stage(stage);
    participant.differences = participant.deployment.check(participant.stage);
    participant.recording.emplace(participant.stage, seed, participant.deployment.driver(*participant.stage));
    return participant;
  });
}

void Player::open(const std::string& policy, const QString& label, const std::optional<Node>& document,
                  const std::string& stage) {
  Participant participant = makeParticipant(policy, label, document, stage);
  participants_.clear();
  participants_.push_back(std::move(participant));
  handicap_ = {};
  manual_ = false;
  Q_EMIT opened();
  showEpisode(seed_);
}

void Player::addGhost(const std::string& policy, const QString& label) {
  participants_.push_back(
      makeParticipant(policy, label, participants_[0].deployment.scenario.resolved, participants_[0].stage->name));
  showEpisode(seed_);
}

void Player::clearGhosts() {
  participants_.erase(participants_.begin() + 1, participants_.end());
  playAfresh();
  Q_EMIT changed();
  seek(time_);
}

void Player::showEpisode(uint64_t seed) {
  seed_ = seed;
  time_ = rested_ = 0;
  try {
    for (Participant& participant : participants_)
      participant.recording = Recording(participant.stage, seed, participant.deployment.driver(*participant.stage));
  } catch (const std::runtime_error& error) {
    Q_EMIT failed(QString::fromUtf8(error.what()));
  }
  if (handicap_.noise > 0 || handicap_.sensorDelay > 0 || handicap_.actionDelay > 0) setHandicap(handicap_);
  playAfresh();
  Q_EMIT changed();
  Q_EMIT moved();
}

int Player::length() const {
  int longest = 0;
  for (const Participant& participant : participants_) longest = std::max(longest, participant.recording->length());
  return longest;
}

void Player::playAhead() {
  if (job_.busy() || broken_ || (manual_ && waitsForKeys_ && lead().length() == 0 && keyboard_.idle())) return;
  std::map<size_t, Recording::Continuation> continuations;
  for (size_t i = 0; i < participants_.size(); ++i) {
    const Recording& recording = *participants_[i].recording;
    const int now = static_cast<int>(time_);
    if (recording.complete()) continue;
    if (i > 0 || !manual_) {
      continuations[i] = recording.continuationTo(std::max(recording.length() + kStepsAhead, now + 1));
    } else if (recording.length() <= now) {
      continuations[i] = recording.continuationTo(now + 1, std::bind_front(&KeyboardDriver::overrule, keyboard_));
    }
  }
  if (continuations.empty()) return;
  job_.start(
      [this, continuations]() -> BackgroundJob::Result {
        std::map<size_t, std::vector<Recording::Frame>> played;
        for (const auto& [index, continuation] : continuations) played[index] = continuation();
        return [this, played = std::move(played)]() mutable {
          for (auto& [index, frames] : played) participants_[index].recording->extend(std::move(frames));
          // The rest follows even during a pause, so that the whole timeline can be scrubbed.
          playAhead();
          if (!playing()) Q_EMIT moved();
        };
      },
      std::bind_front(&Player::fail, this));
}

void Player::playAfresh() {
  job_.abandon();
  broken_ = false;
  playAhead();
}

void Player::fail(const QString& why) {
  broken_ = true;
  setPlaying(false);
  Q_EMIT failed(why);
}

void Player::setPlaying(bool playing) {
  if (participants_.empty()) return;
  clock_.start();
  playing ? timer_.start(kPlayFrameMilliseconds) : timer_.stop();

  Q_EMIT changed();
}

void Player::seek(double time) {
  if (participants_.empty()) return;
  time_ = std::clamp(time, 0.0, static_cast<double>(length()));
  rested_ = 0;
  Q_EMIT moved();
}

void Player::tick() {
  const double seconds = std::min(0.1, static_cast<double>(clock_.nsecsElapsed()) / 1e9);
  clock_.restart();
  time_ += seconds * speed_ / participants_[0].stage->task.step;
  playAhead();
  // Time waits for a recording that is still behind it.
  const auto isComplete = [](const Participant& participant) { return participant.recording->complete(); };
  time_ = std::min(time_, static_cast<double>(length()));
  if (time_ >= length() && std::ranges::all_of(participants_, isComplete)) rested_ += seconds;
  if (rested_ > kSecondsBetweenEpisodes) return showEpisode(seed_ + 1);
  Q_EMIT moved();
}

void Player::interfere(const std::function<void(WorldState&)>& change, bool leadOnly) {
  const int step = static_cast<int>(time_);
  try {
    for (Participant& participant : std::span(participants_).first(leadOnly ? 1 : participants_.size())) {
      if (participant.recording->frame(step).state.outcome < 0) participant.recording->changeAt(step, change);
    }
  } catch (const std::runtime_error& error) {
    Q_EMIT failed(QString::fromUtf8(error.what()));
  }
  time_ = step;
  playAfresh();
  Q_EMIT changed();
  Q_EMIT moved();
}

void Player::setHandicap(const Handicap& handicap) {
  handicap_ = handicap;
  if (!participants_.empty())
    interfere([this](WorldState& state) { pilotage::setHandicap(state, *participants_[0].stage, handicap_); });
}

void Player::setManual(bool manual) {
  manual_ = manual && !participants_.empty();
  keyboard_.releaseAll();
  if (!participants_.empty()) interfere({}, true);
}

}  // namespace pilotage
