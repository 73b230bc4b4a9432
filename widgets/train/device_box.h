#pragma once

#include <QComboBox>
#include <QCoreApplication>

#include "learn/device.h"

namespace pilotage {

/// Chooses where the networks learn.
class DeviceBox : public QComboBox {
 public:
  DeviceBox() {
    for (const std::string& name : availableDevices()) addItem(QString::fromStdString(name));
    const auto text = [](const char* source) { return QCoreApplication::translate("DeviceBox", source); };
    setAccessibleName(text("Device"));
    setToolTip(count() > 1 ? text("Where the networks learn. A GPU pays only for wide ones.")
                           : text("Where the networks learn. This build finds no GPU on this computer."));
  }

  std::string device() const { return currentText().toStdString(); }
};

}  // namespace pilotage
