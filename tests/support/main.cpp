#include "support/suite.h"

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using Application = QApplication;
#else
using Application = QCoreApplication;
#endif

/// Runs the tests of one file. The arguments after the file's name go to QtTest.
int main(int argc, char** argv) {
  const QTemporaryDir home;
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
    qputenv(name, home.path().toUtf8());
  qunsetenv("PILOTAGE_RUNS");
  const Application application(argc, argv);
  Application::setOrganizationName("pilotage");
  const auto suite = pilotage::suites().find(argc > 1 ? argv[1] : "");
  if (suite == pilotage::suites().end()) {
    qWarning("Give the name of a test file, such as %s", pilotage::suites().begin()->first.c_str());
    return 2;
  }
  const std::unique_ptr<QObject> tests(suite->second());
  return QTest::qExec(tests.get(), argc - 1, argv + 1);
}
