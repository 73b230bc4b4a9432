#pragma once

#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QThreadPool>
#include <QTreeWidget>

#include "judge/evaluation.h"
#include "scenario/recipe.h"
#include "widgets/play/player.h"

namespace pilotage {

/// Plays a thousand test episodes in the background, and lists them by outcome. Clicking one replays it.
class FailurePanel : public QWidget {
  Q_OBJECT

 public:
  explicit FailurePanel(Player& player, QWidget* parent = nullptr);
  ~FailurePanel() override;

  /// Shows the next episode of the last evaluation that ended so, evaluating first if there was none.
  void showNext(bool success);

 Q_SIGNALS:
  /// Null to hide them.
  void tracksChanged(std::shared_ptr<const pilotage::Evaluation> evaluation);
  void trainingWanted(const pilotage::Node& document, const pilotage::Contract& contract);

 private:
  /// Runs `work` in the background, and then what it returns here, unless another policy was opened meanwhile.
  void inBackground(const QString& doing, std::function<std::function<void()>(Workers&)> work);
  void reset();
  void evaluate(const std::function<void()>& then);
  void list();
  void trainOnFailures();

  Player& player_;
  std::shared_ptr<const Evaluation> evaluation_;
  QPushButton* evaluate_;
  QPushButton* train_;
  QCheckBox* tracks_;
  QLabel* summary_;
  QTreeWidget* episodes_ = new QTreeWidget;
  std::shared_ptr<std::atomic<bool>> abandoned_ = std::make_shared<std::atomic<bool>>(false);
  QThreadPool pool_;
};

}  // namespace pilotage
