#include "widgets/play/recorder.h"

#include <QBuffer>
#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>
#include <QSvgGenerator>
#include <QTemporaryDir>

#include "base/csv.h"
#include "base/files.h"
#include "compare/own_files.h"
#include "widgets/look/text.h"
#include "widgets/look/theme.h"
#include "widgets/world/frame_painter.h"
#include "widgets/world/framing.h"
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

void paintFrame(QPainter& painter, const QSize& size, const ViewFrame& frame, bool whole) {
  const Stage& stage = *frame.state.episode->stage;
  QRectF area({}, size);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(area, theme().panel);
  if (Convoy::of(stage) != nullptr) {
    area.setBottom(area.bottom() - RoutePanel::kHeight);
    RoutePanel::paint(painter, QRectF(area.bottomLeft(), QSizeF(size.width(), RoutePanel::kHeight)), frame);
  }
  const bool follows = needsFollowing(stage) && (!whole || Convoy::of(stage) != nullptr);
  const Camera camera = follows ? followingCamera(frame.state, area)
                                : Camera::fitting(frame.state.episode->terrain->bounds(), area, 8);
  painter.setClipRect(area);
  paintScenery(painter, camera, *frame.state.episode);
  paintFrame(painter, camera, frame);
  paintScaleBar(painter, camera);
  paintOutcome(painter, area, frame.state);
  painter.setFont(uiFont(12, QFont::DemiBold));
  painter.setPen(theme().muted);
  painter.drawText(area.adjusted(0, 0, -18, -14), Qt::AlignRight | Qt::AlignBottom,
                   duration(frame.state.steps * stage.task.step));
}

ViewFrame wholeOf(const Recording& recording) {
  ViewFrame frame = ViewFrame::startOf(recording.frame(recording.length()).state);
  for (int step = 0; step <= recording.length(); ++step) frame.remember(recording.frame(step).state);
  return frame;
}

QByteArray pictureOf(const Recording& recording, bool vector) {
  const ViewFrame frame = wholeOf(recording);
  const QSize size = sizeOf(frame.state, 960);
  QBuffer buffer;
  if (vector) {
    QSvgGenerator drawing;
    drawing.setOutputDevice(&buffer);
    drawing.setSize(size);
    drawing.setViewBox(QRect({}, size));
    QPainter painter(&drawing);
    paintFrame(painter, size, frame, true);
  } else {
    QImage image(size * 2, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    QPainter painter(&image);
    paintFrame(painter, size, frame, true);
    image.save(&buffer, "PNG");
  }
  return buffer.data();
}

std::string tableOf(const Recording& recording) {
  std::string text = csvLine({"step", "time", "vehicle", "x", "y", "yaw", "height", "speed", "reward"});
  for (int step = 0; step <= recording.length(); ++step) {
    const WorldState& state = recording.frame(step).state;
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

std::string videoOf(const Recording& recording, bool gif, const std::function<bool(double)>& progress) {
  const QString ffmpeg = QStandardPaths::findExecutable("ffmpeg");
  if (ffmpeg.isEmpty())
    throw std::runtime_error("a video needs ffmpeg, which is not installed (on Debian: sudo apt install ffmpeg)");
  const int rate = gif ? 20 : 30;
  const QSize size = sizeOf(recording.frame(0).state, gif ? 720 : 960);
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
  const double seconds = std::clamp(recording.length() / kStepsPerSecond, kShortestSeconds, kLongestSeconds);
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
    paintFrame(painter, size, ViewFrame::of(recording, std::min(1.0, 1.0 * frame / moving) * recording.length()),
               false);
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

void record(const Recording& recording, const QString& file, const std::function<bool(double)>& progress) {
  refuseOwnFile(file.toStdString());
  const QString kind = QFileInfo(file).suffix().toLower();
  if (kind == "csv") return writeFile(file.toStdString(), tableOf(recording));
  if (kind == "png" || kind == "svg")
    return writeFile(file.toStdString(), pictureOf(recording, kind == "svg").toStdString());
  if (kind != "mp4" && kind != "gif")
    throw InputError(file.toStdString() + ": the name must end in .mp4, .gif, .png, .svg or .csv");
  writeFile(file.toStdString(), videoOf(recording, kind == "gif", progress));
}

}  // namespace pilotage
