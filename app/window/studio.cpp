#include "window/studio.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QTimer>
#include <clocale>

#include "judge/deployment.h"
#include "window/bundle.h"
#include "window/main_window.h"
#include "window/stop_signals.h"

namespace pilotage {

void withoutDisplay(const std::function<void()>& work) {
  std::array<std::string, 3> words{"pilotage", "-platform", "offscreen"};
  std::array arguments{words[0].data(), words[1].data(), words[2].data()};
  int count = arguments.size();
  QLoggingCategory::setFilterRules("default.warning=false");  // about a desktop session, which is not needed
  useBundledFiles();
  const QGuiApplication application(count, arguments.data());
  std::setlocale(LC_NUMERIC, "C");
  work();
}

int runStudio(char* program, const std::string& target, const std::vector<std::string>& overrides) {
  if (!target.empty() && !Sweep::isIn(target))
    findDocument(target);  // a mistyped command should not be blamed on the display
  if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
      qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
    throw std::runtime_error(
        "the studio needs a display, and there is none; 'pilotage --help' lists the commands that need none");
  }
  int argumentCount = 1;
  useBundledFiles();
  const QApplication application(argumentCount, &program);
  std::setlocale(LC_NUMERIC, "C");  // Qt has just taken on the user's
  QApplication::setOrganizationName("pilotage");
  QApplication::setApplicationName("pilotage");
  QApplication::setDesktopFileName("pilotage");
  MainWindow window;
  if (!target.empty()) window.open(target, overrides);
  window.show();

  catchStopSignals();
  QTimer watch;
  QObject::connect(&watch, &QTimer::timeout, &window, [] {
    if (stopRequested()) QApplication::exit();
  });
  watch.start(100);
  return QApplication::exec();
}

}  // namespace pilotage
