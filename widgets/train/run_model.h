#pragma once

#include <QObject>
#include <QTimer>
#include <memory>
#include <optional>

#include "judge/contract.h"
#include "train/session.h"
#include "widgets/background/background_job.h"

namespace pilotage {

/// The scenario or run that the Train workspace shows, and the session that trains it.
class RunModel : public QObject {
  Q_OBJECT

 public:
  /// What the user chooses before training.
  struct Choices {
    uint32_t seed = 0;
    int64_t steps = 0;  ///< 0: as the scenario or the run has it
    int threads = 0;
    std::string device;      ///< empty: the CPU, or a run's own
    bool untilDone = false;  ///< a new run stops by itself, whatever the scenario says
  };

  explicit RunModel(QObject* parent = nullptr);

  /// Both stop any training first. They throw InputError, and then change nothing.
  void openScenario(const Node& document);
  void openRun(const RunFolder& folder);
  /// Leaves the run as it is on disk, and offers its scenario for a new one.
  void startOver() { openScenario(document_); }

  /// Sets up a new run of this variation on the open scenario. Throws InputError.
  void amend(const Node& document, const QString& notice = {});
  /// While `opened` is emitted: whether that is the cause.
  bool amended() const { return amending_; }
  /// Sets up a new run that learns first from this teacher; see `training.teacher.source`. Throws InputError.
  void learnFrom(const std::string& source);

  /// Starts a run, resumes one, or ends a pause. With `oneRound`, it pauses after a single round.
  void train(const Choices& choices, bool oneRound);
  void pause();
  void stop();
  /// Stops, and returns once the checkpoint is written.
  void stopAndWait();

  /// Promotes, demotes, holds or releases. On a stopped run, it resumes for one round.
  void steer(JournalEntry::Event event);
  /// Goes on with another world, task or curriculum. The recipe must pass `whyNotLive`.
  void applyEdit(const Recipe& recipe);
  /// Opens a copy of the run as it now stands. Throws.
  void fork();
  /// Sets up a new run that starts with this policy's weights, in the given stage. Throws InputError.
  void startFrom(const Contract& contract, const std::string& stage);

  bool steerable() const { return status_ && !status_->finished(); }
  const Recipe* recipe() const { return recipe_ ? &*recipe_ : nullptr; }
  /// As it was opened, with its settings left open; of a stored or an edited run, the resolved one.
  const Node& document() const { return document_; }
  const std::optional<RunFolder>& folder() const { return folder_; }
  const RunStatus* status() const { return status_ ? &*status_ : nullptr; }
  const Policies& policies() const { return policies_; }
  Session::Phase phase() const { return phase_; }
  bool shows(const fs::path& run) const {
    return folder_ && fs::weakly_canonical(folder_->path()) == fs::weakly_canonical(run);
  }
  bool active() const { return session_ != nullptr; }
  const QString& error() const { return error_; }
  /// What the user should know of the last start or edit, though the run goes on.
  QStringList notices() const { return warnings_ + notices_; }
  /// Over the last seconds of training.
  double stepsPerSecond() const { return rate_; }

 Q_SIGNALS:
  void opened();
  void edited();
  void changed();
  void tableReset(const pilotage::MetricTable& table);
  void rowAdded(const pilotage::MetricRow& row);
  void journalled(const pilotage::JournalEntry& entry);

 private:
  void adopt(Node document, std::optional<RunFolder> folder, std::optional<RunStatus> status, Policies policies);
  void startSession(const Choices& choices, bool oneRound);
  void send(JournalEntry entry);
  void measureRate(const RunStatus& status);
  void drain();

  void lookForWarnings();

  Node document_;
  std::optional<Recipe> recipe_;
  std::optional<RunFolder> folder_;
  std::optional<RunStatus> status_;
  Policies policies_;
  Run::Start start_;  // of the next new run
  Journal steering_;  // for the next session
  std::unique_ptr<Session> session_;
  Session::Phase phase_ = Session::Phase::Stopped;
  QString error_;
  QStringList notices_;
  bool amending_ = false;
  QStringList warnings_;  // as Design gives them
  BackgroundJob checker_;
  double rate_ = 0;
  QTimer timer_;
};

}  // namespace pilotage
