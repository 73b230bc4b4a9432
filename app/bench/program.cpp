#include <fmt/format.h>

#include <QCoreApplication>
#include <QProcess>
#include <QTemporaryDir>

#include "bench/bench.h"
#include "train/run.h"
#include "widgets/world/frame_painter.h"
#include "widgets/world/scenery_painter.h"

namespace pilotage {
namespace {

double timeCheckpoint(int replaySize, bool reading) {
  const QTemporaryDir scratch;
  const RunFolder folder(scratch.path().toStdString());
  auto run =
      Run::start(benchRecipe("uuv", {fmt::format("training.replay={{size: {}, warmup_steps: 1e12}}", replaySize)}),
                 folder, {});
  while (run->status().steps < replaySize) run->advance();
  const auto write = [&] {
    run->advance();
    run->checkpoint();
  };
  if (!reading) return microsecondsOf(write) / 1000;
  write();
  run.reset();
  return microsecondsOf([&] { Run::resume(folder, {}); }) / 1000;
}

/// A whole frame, with none of the scenery kept from the one before.
double timeDrawing(const std::string& scenario, QSize size) {
  const ViewFrame frame = ViewFrame::startOf(benchStates(benchRecipe(scenario).scenario.stage(), 1)[0]);
  const Camera camera = Camera::fitting(frame.state.episode->terrain->bounds(), QRectF({}, size), 8);
  QImage image(size, QImage::Format_RGB32);
  return microsecondsOf([&] {
           QPainter painter(&image);
           painter.setRenderHint(QPainter::Antialiasing);
           paintScenery(painter, camera, *frame.state.episode);
           paintFrame(painter, camera, frame);
         }) /
         1000;
}

double timeCommand(const QStringList& arguments) {
  return microsecondsOf(
             [&] {
               QProcess process;
               process.start(QCoreApplication::applicationFilePath(), arguments);
               if (!process.waitForFinished(-1) || process.exitCode() != 0)
                 throw std::runtime_error("the program did not start");
             },
             0.5) /
         1000;
}

}  // namespace

void benchProgram(const Bench& bench) {
  for (const int size : {10'000, 1'000'000}) {
    bench.run(fmt::format("checkpoint/writing {} steps", size), "ms", [=] { return timeCheckpoint(size, false); });
    bench.run(fmt::format("checkpoint/resuming {} steps", size), "ms", [=] { return timeCheckpoint(size, true); });
  }
  for (const std::string scenario : {"uuv", "mine", "swarm", "search", "convoy"}) {
    for (const QSize size : {QSize(640, 360), QSize(2560, 1440)})
      bench.run(fmt::format("drawing/{}, {} pixels wide", scenario, size.width()), "ms",
                [&] { return timeDrawing(scenario, size); });
  }
  bench.run("start-up/version", "ms", [] { return timeCommand({"--version"}); });
  bench.run("start-up/check mine", "ms", [] { return timeCommand({"check", "mine"}); });
}

}  // namespace pilotage
