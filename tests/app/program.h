#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>

#include "support/runs.h"

namespace pilotage {

/// The real `pilotage`, run to its end. If it hangs or cannot start, the current test fails.
struct Program {
  explicit Program(const QStringList& arguments, const std::function<void()>& inChild = {}) {
    QProcess process;
    if (inChild) process.setChildProcessModifier(inChild);
    process.start(PILOTAGE_PROGRAM, arguments);
    // After a timeout, QProcess still reports a normal exit with the code 0.
    QVERIFY2(process.waitForFinished(120'000), qPrintable(arguments.join(' ') + ": " + process.errorString()));
    if (process.exitStatus() == QProcess::NormalExit) status = process.exitCode();
    output = QString::fromUtf8(process.readAllStandardOutput());
    errors = QString::fromUtf8(process.readAllStandardError());
    json = QJsonDocument::fromJson(output.toUtf8()).object();
  }

  int status = -1;  ///< unless it exited by itself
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
