#include <fmt/format.h>
#include "config/shipped.h"
#include "support/runs.h"
#include "support/suite.h"
#include "widgets/design/part_edits.h"
#include "window_driver.h"

namespace pilotage {

/// Not a test: it prints what the window costs. Run it on a real display, with nothing else at work:
///   build/bin/app_tests window_bench
class WindowBench : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  /// Set PILOTAGE_BENCH_SCENARIO to time a file of your own, such as an imported map, in place of 5,000 obstacles.
  void whileDragging() {
    std::string text = "extend: rover\nworld:\n  size: [400, 260]\n  obstacles:\n";
    for (int i = 0; i < 5000; ++i)
      text += fmt::format("    post_{}: {{type: circle, x: {}, y: {}, radius: 1}}\n", i, 20 + i % 100 * 3.7,
                          12 + std::floor(i / 100.0) * 4.8);
    const QString file = qEnvironmentVariable("PILOTAGE_BENCH_SCENARIO");
    for (const std::string& scenario :
         {file.isEmpty() ? text : readFile(file.toStdString()), std::string(shippedScenarios().at("mine"))}) {
      WindowDriver ui;
      ui.press(Qt::CTRL | Qt::Key_2);
      ui.window.design().file().openText(scenario, "bench");
      ui.settle();
      auto& canvas = ui.find<Canvas>();
      const Canvas::Item item = canvas.items()[canvas.items().size() / 2];
      ui.window.design().document().select({item->id()});
      QTest::qWait(4000);
      QPoint mouse = ui.pixelOf(item->handles()[0]);
      QTest::mousePress(&canvas, Qt::LeftButton, {}, mouse);
      QElapsedTimer clock;
      clock.start();
      for (int frame = 0; frame < 60; ++frame) {
        QTest::mouseMove(&canvas, mouse += QPoint(frame % 4 == 0 ? 1 : 0, 0));
        canvas.repaint();
      }
      const double frame = static_cast<double>(clock.restart()) / 60;
      ScenarioDocument& document = ui.window.design().document();
      const auto untilShown = [&](const std::function<void()>& edit) {
        clock.restart();
        edit();
        while (document.compiling()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::processEvents();
        canvas.repaint();
        const qint64 taken = clock.elapsed();
        QTest::qWait(3000);
        return taken;
      };
      const qint64 dragged = untilShown([&] { QTest::mouseRelease(&canvas, Qt::LeftButton, {}, mouse); });
      QVERIFY(ui.window.design().file().modified());
      const qint64 duplicated = untilShown([&] { pasteParts(document, copyOfSelection(document), {1, 1}); });
      const qint64 deleted = untilShown([&] { document.apply({}, {{item->path(), std::nullopt}}); });
      const qint64 undone = untilShown([&] { document.history().undo(); });
      qInfo(
          "%zu items: %.1f ms a frame while dragging; shown after %lld ms, a copy after %lld, a deletion after "
          "%lld, its undoing after %lld",
          canvas.items().size(), frame, dragged, duplicated, deleted, undone);
    }
  }

  void whilePlaying() {
    QElapsedTimer clock;
    WindowDriver ui;
    clock.start();
    for (const char* study : {"uuv", "mine", "swarm", "search", "convoy"}) {
      ui.press(Qt::CTRL | Qt::Key_1);
      clock.restart();
      QTest::mouseClick(&ui.at<QToolButton>(QString("play ") + study), Qt::LeftButton);
      auto& view = ui.find<PlayView>();
      view.repaint();
      const qint64 opening = clock.restart();
      const int before = view.framesPainted();
      QEventLoop loop;
      QTimer::singleShot(3000, &loop, &QEventLoop::quit);
      loop.exec();
      const double rate = (view.framesPainted() - before) * 1000.0 / static_cast<double>(clock.elapsed());
      Player& player = ui.window.play().player();
      player.setPlaying(false);
      qint64 slowest = 0;
      for (int tenth = 10; tenth > 0; --tenth) {
        clock.restart();
        player.seek(player.length() * tenth / 10.0);
        ui.window.repaint();
        slowest = std::max(slowest, clock.elapsed());
      }
      qInfo("%s: moving after %lld ms, %.1f frames/s, scrubbing %d steps takes at most %lld ms", study, opening,
            rate, player.length(), slowest);
    }
  }

  /// It logs every round, so that in a minute the charts get as many rows as in an hour.
  void overALongRun() {
    WindowDriver ui;
    ui.window.open("uuv", {"training={steps: 1e10, log_every: 64}"});
    ui.click("Train");
    for (int quarter = 1; quarter <= 4; ++quarter) {
      QEventLoop loop;
      QTimer::singleShot(15'000, &loop, &QEventLoop::quit);
      loop.exec();
      QElapsedTimer clock;
      clock.start();
      for (int frame = 0; frame < 10; ++frame) ui.window.repaint();
      QFile memory("/proc/self/statm");
      QVERIFY(memory.open(QIODevice::ReadOnly));
      qInfo("%lld rows: %.1f ms to paint the whole window, %d MB",
            static_cast<long long>(ui.window.model().status()->steps / 64),
            static_cast<double>(clock.elapsed()) / 10, memory.readAll().split(' ')[1].toInt() / 256);
    }
  }

  void whileTraining_data() {
    QTest::addColumn<QString>("scenario");
    QTest::addColumn<int>("steps");
    for (const auto& [name, steps] : {std::pair{"uuv", 1'200'000},
                                      {"mine", 500'000},
                                      {"swarm", 400'000},
                                      {"convoy", 800'000},
                                      {"search", 2'000'000}}) {
      QTest::newRow(name) << name << steps;
    }
  }

  void whileTraining() {
    QFETCH(QString, scenario);
    QFETCH(int, steps);
    const std::vector<std::string> overrides{"training.steps=" + std::to_string(steps)};
    const double alone = ScratchRuns().trained(scenario.toStdString(), overrides, 0).readStatus().seconds;
    WindowDriver ui;
    ui.window.open(scenario.toStdString(), overrides);
    ui.click("Train");
    QVERIFY(ui.reaches(Session::Phase::Training));
    const WorldView& view = ui.find<WorldView>();
    const int framesBefore = view.framesPainted();
    QElapsedTimer clock;
    clock.start();
    // A click waits, at most, for as long as the event loop is ever away.
    qint64 previous = 0;
    qint64 longestWait = 0;
    QEventLoop loop;
    QTimer probe;
    probe.setTimerType(Qt::PreciseTimer);
    connect(&probe, &QTimer::timeout, &loop, [&] {
      const qint64 now = clock.elapsed();
      longestWait = std::max(longestWait, now - std::exchange(previous, now));
      if (!ui.window.model().active()) loop.quit();
    });
    probe.start(20);
    loop.exec();
    qInfo("%.1f frames/s, longest wait %lld ms, training %.1f s against %.1f s alone (%+.0f%%)",
          (view.framesPainted() - framesBefore) * 1000.0 / static_cast<double>(clock.elapsed()), longestWait,
          ui.window.model().status()->seconds, alone, 100 * (ui.window.model().status()->seconds / alone - 1));
  }
};

PILOTAGE_SUITE(WindowBench)

}  // namespace pilotage

#include "window_bench.moc"
