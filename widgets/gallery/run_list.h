#pragma once

#include <QLabel>
#include <QTreeWidget>

#include "train/run_folder.h"

namespace pilotage {

/// The user's runs, newest first: those in the runs folder, and those opened from elsewhere.
class RunList : public QWidget {
  Q_OBJECT

 public:
  explicit RunList(QWidget* parent = nullptr);

  void reload();

 Q_SIGNALS:
  void openRequested(const QString& folder);
  void removed(const QString& folder);

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void addRunActions();
  void addRow(const RunFolder& folder);
  void edit(int column);
  void saveLabel(QTreeWidgetItem* row);
  void confirmRemoval();

  QTreeWidget* table_ = new QTreeWidget;
  QLabel* empty_;
};

}  // namespace pilotage
