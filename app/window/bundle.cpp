#include "window/bundle.h"

#include <QByteArray>
#include <filesystem>

namespace pilotage {

void useBundledFiles() {
  std::error_code unknown;
  const std::filesystem::path top =
      std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path().parent_path();
  const std::filesystem::path fonts = top / "share/pilotage/fonts.conf";
  if (!std::filesystem::exists(fonts, unknown)) return;
  qputenv("FONTCONFIG_FILE", fonts.c_str());
  qputenv("XKB_CONFIG_ROOT", (top / "share/X11/xkb").c_str());
  qputenv("XLOCALEDIR", (top / "share/X11/locale").c_str());
  qputenv("PATH", QByteArray((top / "bin").c_str()) + ':' + qgetenv("PATH"));
  qunsetenv("QT_PLUGIN_PATH");  // another Qt's, as ROS and conda set it
}

}  // namespace pilotage
