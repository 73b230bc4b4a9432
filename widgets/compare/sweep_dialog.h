#pragma once

#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <array>

#include "compare/sweep.h"
#include "widgets/train/device_box.h"

namespace pilotage {

/// Asks for a sweep, and makes its folder among the user's runs.
class SweepDialog : public QDialog {
  Q_OBJECT

 public:
  /// `designed` is the document that Design holds.
  SweepDialog(Node designed, QWidget* parent);

  void accept() override;

 Q_SIGNALS:
  void prepared(const QString& folder, const QString& device);

 private:
  struct Variation {
    QLineEdit* path = new QLineEdit;
    QLineEdit* values = new QLineEdit;
  };

  Node document() const;
  /// Throws InputError.
  SweepPlan plan() const;
  void offerPaths();
  void showSize();

  Node designed_;
  QComboBox* scenario_ = new QComboBox;
  QSpinBox* seeds_ = new QSpinBox;
  QLineEdit* steps_ = new QLineEdit;
  std::array<Variation, 3> variations_;
  DeviceBox* device_ = new DeviceBox;
  QLabel* note_;
};

}  // namespace pilotage
