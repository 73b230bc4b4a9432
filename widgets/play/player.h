#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include "sim/interference.h"
#include "train/subject.h"
#include "train/take.h"
#include "widgets/world/keyboard_driver.h"

namespace pilotage {

/// What the Play workspace shows: one episode, played by a lead and any ghosts, and the time within it.
class Player : public QObject {
  Q_OBJECT

 public:
  struct Performer {
    QString label;
    std::string policy;  ///< as `Subject::find` takes it
    Subject subject;
    std::shared_ptr<const Stage> stage;
    std::optional<Take> take;
    Problems differences;  ///< from what it was trained on
  };

  explicit Player(QObject* parent = nullptr);

  /// These throw InputError, and then change nothing. With no `document`, the lead plays its own scenario.
  void open(const std::string& policy, const QString& label, const std::optional<Node>& document,
            const std::string& stage = {});
  void addGhost(const std::string& policy, const QString& label);
  void clearGhosts();

  /// `seed` is as in the rows of `eval --out`.
  void showEpisode(uint64_t seed);
  void setPlaying(bool playing);
  /// In multiples of real time.
  void setSpeed(double speed) { speed_ = speed; }
  /// In steps.
  void seek(double time);

  /// Changes the episode at the present step, for the lead and the ghosts alike, and drops what followed.
  void interfere(const std::function<void(WorldState&)>& change, bool leadOnly = false);
  void setHandicap(const Handicap& handicap);
  /// While the user has the controls, the lead is played as time passes and not ahead of it.
  void setManual(bool manual);
  KeyboardDriver& keyboard() { return keyboard_; }

  /// The first is the lead. Empty until something is opened.
  const std::vector<Performer>& cast() const { return cast_; }
  const Take& lead() const { return *cast_[0].take; }
  uint64_t seed() const { return seed_; }
  double time() const { return time_; }
  /// Of the longest take.
  int length() const;
  bool playing() const { return timer_.isActive(); }
  bool manual() const { return manual_; }

 Q_SIGNALS:
  void opened();
  /// The cast, the episode or its future has changed.
  void changed();
  void moved();
  void failed(const QString& why);

 private:
  Performer makePerformer(const std::string& policy, const QString& label, const std::optional<Node>& document,
                          const std::string& stage) const;
  void playAhead();
  void tick();

  std::vector<Performer> cast_;
  uint64_t seed_ = 0;
  double time_ = 0;
  double speed_ = 1;
  double rested_ = 0;  // s since the end
  bool manual_ = false;
  bool broken_ = false;  // the episode cannot be played further
  Handicap handicap_;
  KeyboardDriver keyboard_;
  QTimer timer_;
  QElapsedTimer clock_;
};

}  // namespace pilotage
