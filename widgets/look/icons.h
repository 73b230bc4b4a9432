#pragma once

#include <QIcon>

#include "widgets/look/theme.h"

namespace pilotage {

/// An icon from resources/icons, drawn sharp at any size, in a colour of whichever theme is current.
QIcon icon(const QString& name, QColor Theme::*colour = &Theme::muted);

}  // namespace pilotage
