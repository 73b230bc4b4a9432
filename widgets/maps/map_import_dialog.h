#pragma once

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QPushButton>

#include "formats/map_import.h"
#include "widgets/maps/map_preview.h"

namespace pilotage {

/// Shows a ROS map, lets the user click the region to drive, and saves the scenario.
class MapImportDialog : public QDialog {
  Q_OBJECT

 public:
  /// Throws InputError if the map cannot be read.
  MapImportDialog(const fs::path& description, QWidget* parent);

 Q_SIGNALS:
  void saved(const QString& file);

 private:
  void listScenarios();
  /// Returns its place in the list.
  int listFile(const QString& file);
  void askForScenario();
  Node chosenScenario() const;
  void tryImport();
  void askWhereToSave();
  void refuseToOverwrite(const fs::path& file) const;
  void save(const QString& file);

  RosMap map_;
  MapRegions regions_;
  std::optional<Vec2> start_;
  std::optional<ImportedMap> imported_;
  MapPreview* preview_;
  QComboBox* into_ = new QComboBox;
  QLabel* status_;
  QLabel* notes_;
  QPushButton* save_ = nullptr;
};

}  // namespace pilotage
