#pragma once

#include "widgets/look/theme.h"
#include "world/world_spec.h"

namespace pilotage {

struct GroundColours {
  static GroundColours of(Ground ground) {
    const Theme& t = theme();
    switch (ground) {
      case Ground::Water:
        return {t.pick(0xE3F1FA, 0x0C2438), t.pick(0xCFE4F3, 0x14334C), t.pick(0xB9B4A8, 0x4A5560),
                t.pick(0x7C7A72, 0x7B8894), t.pick(0xD9D4C5, 0x1C2329)};
      case Ground::Mine:
        return {t.pick(0xFAF5EA, 0x3D3833), t.pick(0xEFE8D8, 0x46413B), t.pick(0x9A9186, 0x8C8378),
                t.pick(0x57514A, 0xB0A698), t.pick(0xB5ADA1, 0x151417)};
      case Ground::Field:
        return {t.pick(0xEDF4E6, 0x16261E), t.pick(0xDDE9D3, 0x1F3429), t.pick(0xAEB8A6, 0x44544B),
                t.pick(0x717D69, 0x76897D), t.pick(0xC9D2C0, 0x0E1712)};
      case Ground::Indoor:
      case Ground::Plain:
        break;
    }
    return {t.pick(0xFAFBFD, 0x253040), t.pick(0xE9EEF4, 0x2D394B), t.pick(0xBCC5D1, 0x56657F),
            t.pick(0x66748A, 0x8E9DB4), t.pick(0xD6DDE6, 0x10161E)};
  }

  QColor floor;
  QColor lines;
  QColor rock;  ///< obstacles
  QColor outline;
  QColor solid;  ///< all around a layout
};

}  // namespace pilotage
