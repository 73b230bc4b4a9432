#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include "drive/recording.h"
#include "judge/deployment.h"
#include "widgets/background/background_job.h"
#include "widgets/world/keyboard_driver.h"
#include "world/interference.h"

namespace pilotage {

/// What the Play workspace shows: one episode, played by a lead and any ghosts, and the time within it.
class Player : public QObject {
  Q_OBJECT

 public:
  struct Participant {
    QString label;
    std::string policy;  ///< as `Deployment::find` takes it
    Deployment deployment;
    std::shared_ptr<const Stage> stage;
    std::optional<Recording> recording;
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
  /// Whether an episode that the user drives stands at its start until a key is pressed.
  void waitForKeys(bool waiting) { waitsForKeys_ = waiting; }
  KeyboardDriver& keyboard() { return keyboard_; }

  /// The first is the lead. Empty until something is opened.
  const std::vector<Participant>& participants() const { return participants_; }
  const Recording& lead() const { return *participants_[0].recording; }
  uint64_t seed() const { return seed_; }
  double time() const { return time_; }
  /// Of the longest recording.
  int length() const;
  bool playing() const { return timer_.isActive(); }
  bool manual() const { return manual_; }

 Q_SIGNALS:
  void opened();
  /// The participants, the episode or its future has changed.
  void changed();
  void moved();
  void failed(const QString& why);

 private:
  Participant makeParticipant(const std::string& policy, const QString& label, const std::optional<Node>& document,
                              const std::string& stage) const;
  /// Records a little more of each episode that wants it, on the other thread.
  void playAhead();
  /// For a change to the recordings, after which what the other thread is playing no longer holds.
  void playAfresh();
  void fail(const QString& why);
  void tick();

  std::vector<Participant> participants_;
  uint64_t seed_ = 0;
  double time_ = 0;
  double speed_ = 1;
  double rested_ = 0;  // s since the end
  bool manual_ = false;
  bool waitsForKeys_ = false;
  bool broken_ = false;  // the episode cannot be played further
  Handicap handicap_;
  KeyboardDriver keyboard_;
  QTimer timer_;
  QElapsedTimer clock_;
  BackgroundJob job_;
};

}  // namespace pilotage
