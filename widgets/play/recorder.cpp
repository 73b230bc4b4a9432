#include "widgets/play/recorder.h"

#include <QBuffer>
#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>
#include <QSvgGenerator>
#include <QTemporaryDir>

#include "base/files.h"
#include "compare/own_files.h"
#include "formats/csv.h"
#include "widgets/look/text.h"
#include "widgets/look/theme.h"
#include "widgets/world/framing.h"
#include "widgets/world/moment_painter.h"
#include "widgets/world/route_panel.h"
#include "widgets/world/scenery_painter.h"

namespace pilotage {
namespace {

constexpr double kShortestSeconds = 6;  // of video, however long the episode is
constexpr double kLongestSeconds = 24;
constexpr double kStepsPerSecond = 30;
constexpr double kHoldSeconds = 1;  // on the last frame

/// Even on both sides, as H.264 needs.
QSize sizeOf(const WorldState& state, int width) {
  const Vec2 world = state.episode->terrain->bounds().size();
  const double aspect = needsFollowing(*state.episode->stage) ? 9.0 / 16 : std::clamp(world.y / world.x, 0.4, 1.0);
  return {width, static_cast<int>(width * aspect / 2) * 2};
}

void paintFrame(QPainter& painter, const QSize& size, const Moment& moment, bool whole) {
  const Stage& stage = *moment.state.episode->stage;
  QRectF area({}, size);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(area, theme().panel);
  if (stage.column) {
    area.setBottom(area.bottom() - RoutePanel::kHeight);
    RoutePanel::paint(painter, QRectF(area.bottomLeft(), QSizeF(size.width(), RoutePanel::kHeight)), moment);
  }
  const bool follows = needsFollowing(stage) && (!whole || stage.column);
  const Camera camera = follows ? followingCamera(moment.state, area)
                                : Camera::fitting(moment.state.episode->terrain->bounds(), area, 8);
  painter.setClipRect(area);
  paintScenery(painter, camera, *moment.state.episode);
  paintMoment(painter, camera, moment);
  paintScaleBar(painter, camera);
  paintOutcome(painter, area, moment.state);
  painter.setFont(uiFont(12, QFont::DemiBold));
  painter.setPen(theme().muted);
  painter.drawText(area.adjusted(0, 0, -18, -14), Qt::AlignRight | Qt::AlignBottom,
                   duration(moment.state.steps * stage.task.step));
}

Moment wholeOf(const Take& take) {
  Moment moment = Moment::startOf(take.frame(take.length()).state);
  for (int step = 0; step <= take.length(); ++step) moment.remember(take.frame(step).state);
  return moment;
}

QByteArray pictureOf(const Take& take, bool vector) {
  const Moment moment = wholeOf(take);
  const QSize size = sizeOf(moment.state, 960);
  QBuffer buffer;
  if (vector) {
    QSvgGenerator drawing;
    drawing.setOutputDevice(&buffer);
    drawing.setSize(size);
    drawing.setViewBox(QRect({}, size));
    QPainter painter(&drawing);
    paintFrame(painter, size, moment, true);
  } else {
    QImage image(size * 2, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    QPainter painter(&image);
    paintFrame(painter, size, moment, true);
    image.save(&buffer, "PNG");
  }
  return buffer.data();
}

std::string tableOf(const Take& take) {
  std::string text = csvLine({"step", "time", "vehicle", "x", "y", "yaw", "height", "speed", "reward"});
  for (int step = 0; step <= take.length(); ++step) {
    const WorldState& state = take.frame(step).state;
    for (size_t agent = 0; agent < state.vehicles.size(); ++agent) {
      const VehicleState& v = state.vehicles[agent];
      if (v.status == Status::Absent) continue;
      text += csvLine({std::to_string(step), csvNumber(step * state.episode->stage->task.step),
                       std::to_string(agent), QString::number(v.pose.position.x, 'f', 4).toStdString(),
                       QString::number(v.pose.position.y, 'f', 4).toStdString(), csvNumber(v.pose.yaw),
                       csvNumber(v.height), csvNumber(v.signals[kSpeed]), csvNumber(v.reward)});
    }
  }
  return text;
}

std::string videoOf(const Take& take, bool gif, const std::function<bool(double)>& progress) {
  const QString ffmpeg = QStandardPaths::findExecutable("ffmpeg");
  if (ffmpeg.isEmpty())
    throw std::runtime_error("a video needs ffmpeg, which is not installed (on Debian: sudo apt install ffmpeg)");
  const int rate = gif ? 20 : 30;
  const QSize size = sizeOf(take.frame(0).state, gif ? 720 : 960);
  const QTemporaryDir folder;
  const QString file = folder.filePath(gif ? "video.gif" : "video.mp4");
  const QString encoding = gif ? "-filter_complex split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"
                               : "-pix_fmt yuv420p -preset veryfast -crf 19";
  QProcess encoder;
  encoder.start(ffmpeg, QString("-v error -f rawvideo -pix_fmt bgr0 -s %1x%2 -r %3 -i - %4")
                                .arg(size.width())
                                .arg(size.height())
                                .arg(rate)
                                .arg(encoding)
                                .split(' ')
                            << file);
  const double seconds = std::clamp(take.length() / kStepsPerSecond, kShortestSeconds, kLongestSeconds);
  const int moving = static_cast<int>(seconds * rate);
  const int frames = moving + static_cast<int>(kHoldSeconds * rate);
  QImage image(size, QImage::Format_RGB32);
  for (int frame = 0; frame < frames && encoder.state() != QProcess::NotRunning; ++frame) {
    if (!progress(1.0 * frame / frames)) {
      encoder.kill();
      encoder.waitForFinished();
      throw std::runtime_error("the recording was cancelled, and no file was written");
    }
    QPainter painter(&image);
    paintFrame(painter, size, Moment::of(take, std::min(1.0, 1.0 * frame / moving) * take.length()), false);
    encoder.write(reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes());
    while (encoder.bytesToWrite() > 0 && encoder.waitForBytesWritten()) {
    }
  }
  encoder.closeWriteChannel();
  encoder.waitForFinished(-1);
  if (!progress(1)) throw std::runtime_error("the recording was cancelled, and no file was written");
  if (encoder.exitStatus() != QProcess::NormalExit || encoder.exitCode() != 0 || !QFileInfo::exists(file)) {
    throw std::runtime_error("ffmpeg failed: " + encoder.readAllStandardError().trimmed().toStdString());
  }
  return readFile(file.toStdString());
}

}  // namespace

void record(const Take& take, const QString& file, const std::function<bool(double)>& progress) {
  refuseOwnFile(file.toStdString());
  const QString kind = QFileInfo(file).suffix().toLower();
  if (kind == "csv") return writeFile(file.toStdString(), tableOf(take));
  if (kind == "png" || kind == "svg")
    return writeFile(file.toStdString(), pictureOf(take, kind == "svg").toStdString());
  if (kind != "mp4" && kind != "gif")
    throw InputError(file.toStdString() + ": the name must end in .mp4, .gif, .png, .svg or .csv");
  writeFile(file.toStdString(), videoOf(take, kind == "gif", progress));
}

}  // namespace pilotage
