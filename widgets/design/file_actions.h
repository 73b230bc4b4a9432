#pragma once

#include <QLabel>
#include <QPushButton>
#include <QWidget>

#include "widgets/design/scenario_file.h"

namespace pilotage {

/// The dialogs around a scenario's file, and a notice for when it changes on disk or can be recovered.
class FileActions : public QWidget {
  Q_OBJECT

 public:
  FileActions(ScenarioDocument& document, ScenarioFile& file, QWidget* parent = nullptr);

  /// Calls `then` once nothing unsaved would be lost, asking the user if need be.
  void whenSafe(const std::function<void()>& then);
  /// Asks for a name if it has none, or if `renaming`. Calls `then` only if it was saved.
  void save(bool renaming, const std::function<void()>& then = {});
  /// Dismissing the offer keeps the work, and the next start offers it again.
  void offerRecovery();
  /// Shows a message until the next change.
  void notify(const QString& message);

 private:
  void recover(const QString& copy);
  void write(const QString& path, const std::function<void()>& then);
  void offer(const QString& message, const QString& choice, std::function<void()> accept,
             std::function<void()> discard = {});

  ScenarioDocument& document_;
  ScenarioFile& file_;
  QLabel* message_;
  QPushButton* accept_;
  QPushButton* discard_;
  std::function<void()> onAccept_;
  std::function<void()> onDiscard_;
  bool offersReload_ = false;
};

}  // namespace pilotage
