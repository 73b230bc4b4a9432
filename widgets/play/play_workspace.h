#pragma once

#include <QComboBox>
#include <QMenu>

#include "widgets/design/scenario_document.h"
#include "widgets/look/notice_bar.h"
#include "widgets/play/failure_panel.h"
#include "widgets/play/play_view.h"
#include "widgets/play/teaching_panel.h"
#include "widgets/play/transport.h"
#include "widgets/train/run_model.h"

namespace pilotage {

/// Shows a policy at work, and helps to understand it.
class PlayWorkspace : public QWidget {
  Q_OBJECT

 public:
  PlayWorkspace(const RunModel& runs, const ScenarioDocument& design, QWidget* parent = nullptr);
  ~PlayWorkspace() override;

  /// Plays a policy, as `Deployment::find` names it, in its own scenario. A baseline stays in the present one.
  void play(const std::string& policy, const QString& label);
  /// One episode of one stage.
  void playEpisode(const std::string& policy, const QString& label, const std::string& stage, uint64_t seed);
  TeachingPanel& teaching() { return *teaching_; }
  Player& player() { return player_; }
  FailurePanel& failures() { return *failures_; }
  QList<QAction*> playActions() const { return transport_->actions() + actions(); }

 Q_SIGNALS:
  /// The window should fill the screen and hide its own furniture, or stop doing so.
  void presenting(bool on);

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void addOwnActions();
  QWidget* makeHead();
  QWidget* makeSide();
  QMenu* makePolicyMenu(const std::function<void(const std::string&, const QString&)>& chosen);
  QMenu* makeScenarioMenu();
  /// Reports what it throws.
  void attempt(const std::function<void()>& action);
  void showOpened();
  void showDifferences();
  void askToRecord();

  const RunModel& runs_;
  const ScenarioDocument& design_;
  Player player_;
  PlayView* view_ = new PlayView(player_);
  Transport* transport_ = new Transport(player_);
  FailurePanel* failures_ = new FailurePanel(player_);
  TeachingPanel* teaching_ = new TeachingPanel(player_);
  QComboBox* stages_ = new QComboBox;
  QComboBox* agents_ = new QComboBox;
  QLabel* title_;
  QLabel* subtitle_;
  NoticeBar* differences_ = new NoticeBar;
  QList<QWidget*> furniture_;  // hidden while presenting
};

}  // namespace pilotage
