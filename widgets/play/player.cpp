#include "widgets/play/player.h"

namespace pilotage {
namespace {

constexpr int kPlayFrameMilliseconds = 16;
constexpr int kAheadMilliseconds = 5;  // of each frame, for recording the future
constexpr double kSecondsBetweenEpisodes = 1.5;

}  // namespace

Player::Player(QObject* parent) : QObject(parent) {
  timer_.setTimerType(Qt::PreciseTimer);
  connect(&timer_, &QTimer::timeout, this, &Player::tick);
}

Player::Performer Player::makePerformer(const std::string& policy, const QString& label,
                                        const std::optional<Node>& document, const std::string& stage) const {
  Performer performer{label, policy, Subject::make(policy, document, {})};
  performer.stage = performer.subject.scenario.stage(stage);
  performer.differences = performer.subject.check(performer.stage);
  performer.take.emplace(performer.stage, seed_, performer.subject.drivers(*performer.stage));
  return performer;
}

void Player::open(const std::string& policy, const QString& label, const std::optional<Node>& document,
                  const std::string& stage) {
  Performer performer = makePerformer(policy, label, document, stage);
  cast_.clear();
  cast_.push_back(std::move(performer));
  handicap_ = {};
  manual_ = false;
  Q_EMIT opened();
  showEpisode(seed_);
}

void Player::addGhost(const std::string& policy, const QString& label) {
  cast_.push_back(makePerformer(policy, label, cast_[0].subject.scenario.resolved, cast_[0].stage->name));
  showEpisode(seed_);
}

void Player::clearGhosts() {
  cast_.erase(cast_.begin() + 1, cast_.end());
  Q_EMIT changed();
  seek(time_);
}

void Player::showEpisode(uint64_t seed) {
  seed_ = seed;
  time_ = rested_ = 0;
  broken_ = false;
  try {
    for (Performer& performer : cast_)
      performer.take = Take(performer.stage, seed, performer.subject.drivers(*performer.stage));
  } catch (const std::runtime_error& error) {
    Q_EMIT failed(QString::fromUtf8(error.what()));
  }
  if (handicap_.noise > 0 || handicap_.sensorDelay > 0 || handicap_.actionDelay > 0) setHandicap(handicap_);
  playAhead();
  Q_EMIT changed();
  Q_EMIT moved();
}

int Player::length() const {
  int longest = 0;
  for (const Performer& performer : cast_) longest = std::max(longest, performer.take->length());
  return longest;
}

void Player::playAhead() {
  QElapsedTimer budget;
  budget.start();
  const auto wanting = [this](const Performer& performer) {
    return !performer.take->complete() && !(manual_ && &performer == cast_.data());
  };
  try {
    while (!broken_ && budget.elapsed() < kAheadMilliseconds && std::ranges::any_of(cast_, wanting)) {
      for (Performer& performer : cast_) {
        if (wanting(performer))
          performer.take->playTo(std::max(performer.take->length() + 20, static_cast<int>(time_) + 1));
      }
    }
    if (manual_ && !broken_)
      cast_[0].take->playTo(static_cast<int>(time_) + 1, [this](const World& world, std::span<float> actions) {
        keyboard_.overrule(world, actions);
      });
  } catch (const std::runtime_error& error) {
    broken_ = true;
    setPlaying(false);
    Q_EMIT failed(QString::fromUtf8(error.what()));
  }
  // The rest follows even during a pause, so that the whole timeline can be scrubbed.
  if (!playing() && !broken_ && std::ranges::any_of(cast_, wanting)) {
    QTimer::singleShot(0, this, [this] {
      playAhead();
      Q_EMIT moved();
    });
  }
}

void Player::setPlaying(bool playing) {
  if (cast_.empty()) return;
  clock_.start();
  playing ? timer_.start(kPlayFrameMilliseconds) : timer_.stop();
  if (!playing) playAhead();
  Q_EMIT changed();
}

void Player::seek(double time) {
  if (cast_.empty()) return;
  time_ = std::clamp(time, 0.0, static_cast<double>(length()));
  rested_ = 0;
  Q_EMIT moved();
}

void Player::tick() {
  const double seconds = std::min(0.1, static_cast<double>(clock_.nsecsElapsed()) / 1e9);
  clock_.restart();
  time_ += seconds * speed_ / cast_[0].stage->task.step;
  playAhead();
  time_ = std::min(time_, static_cast<double>(length()));
  if (time_ >= length()) rested_ += seconds;
  if (rested_ > kSecondsBetweenEpisodes) return showEpisode(seed_ + 1);
  Q_EMIT moved();
}

void Player::interfere(const std::function<void(WorldState&)>& change, bool leadOnly) {
  const int step = static_cast<int>(time_);
  try {
    for (Performer& performer : std::span(cast_).first(leadOnly ? 1 : cast_.size())) {
      if (performer.take->frame(step).state.outcome < 0) performer.take->changeAt(step, change);
    }
  } catch (const std::runtime_error& error) {
    Q_EMIT failed(QString::fromUtf8(error.what()));
  }
  time_ = step;
  broken_ = false;
  playAhead();
  Q_EMIT changed();
  Q_EMIT moved();
}

void Player::setHandicap(const Handicap& handicap) {
  handicap_ = handicap;
  if (!cast_.empty())
    interfere([this](WorldState& state) { pilotage::setHandicap(state, *cast_[0].stage, handicap_); });
}

void Player::setManual(bool manual) {
  manual_ = manual && !cast_.empty();
  keyboard_.releaseAll();
  if (!cast_.empty()) interfere([](WorldState&) {}, true);
}

}  // namespace pilotage
