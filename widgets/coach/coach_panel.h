#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>

#include "coach/coach.h"
#include "widgets/train/run_model.h"

namespace pilotage {

/// Says why the open run does not learn. It looks by itself when a run ends, and otherwise when asked.
class CoachPanel : public QScrollArea {
  Q_OBJECT

 public:
  explicit CoachPanel(RunModel& model, QWidget* parent = nullptr);
  ~CoachPanel() override { abandon(); }

  const std::optional<Diagnosis>& diagnosis() const { return diagnosis_; }

 Q_SIGNALS:
  /// It has begun to look because the user asked, or has found something.
  void attentionWanted();
  void editsWanted(const std::vector<std::string>& edits);
  void episodeWanted(const std::string& stage, uint64_t seed);

 private:
  void follow();
  void examine();
  void abandon();
  void present(const QString& summary, std::optional<Diagnosis> diagnosis = {});

  RunModel& model_;
  QAction* ask_;
  QLabel* summary_;
  QVBoxLayout* cards_ = new QVBoxLayout;
  std::optional<Diagnosis> diagnosis_;
  int64_t examinedStep_ = -1;
  bool asked_ = false;  // and waiting for the run's checkpoint
  std::shared_ptr<std::atomic<bool>> abandoned_;
  BackgroundJob job_;
};

}  // namespace pilotage
