#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

#include "support/runs.h"

namespace pilotage {

/// The real `pilotage`, run to its end.
struct Program {
  explicit Program(const QStringList& arguments, const std::function<void()>& inChild = {}) {
    QProcess process;
    if (inChild) process.setChildProcessModifier(inChild);
    process.start(PILOTAGE_PROGRAM, arguments);
    process.waitForFinished(120'000);
    status = process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    output = QString::fromUtf8(process.readAllStandardOutput());
    errors = QString::fromUtf8(process.readAllStandardError());
    json = QJsonDocument::fromJson(output.toUtf8()).object();
  }

  int status = 0;
  QString output;
  QString errors;
  QJsonObject json;
};

inline QStringList asOptions(const std::vector<std::string>& overrides) {
  QStringList options;
  for (const std::string& assignment : overrides) options << "--set" << QString::fromStdString(assignment);
  return options;
}

inline QString pathOf(const RunFolder& folder) {
  return QString::fromStdString(folder.path());
}

}  // namespace pilotage
