#include "widgets/design/text_encoding.h"

#include <QString>

#include "base/error.h"

namespace pilotage {

std::string TextEncoding::decode(const std::string& bytes, const std::string& file) {
  const auto mark = QStringConverter::encodingForData(QByteArrayView(bytes));
  QStringDecoder decoder(mark.value_or(QStringConverter::Utf8));
  QString text = decoder(QByteArrayView(bytes));
  if (decoder.hasError()) throw InputError(file + " is not UTF-8 text; save it as UTF-8 and open it again");
  *this = {mark, text.contains("\r\n")};
  return text.replace("\r\n", "\n").replace('\r', '\n').toStdString();
}

std::string TextEncoding::encode(const std::string& text) const {
  const QString lines = QString::fromStdString(text).replace("\n", crlf ? "\r\n" : "\n");
  return marked ? QByteArray(QStringEncoder(*marked, QStringEncoder::Flag::WriteBom)(lines)).toStdString()
                : lines.toStdString();
}

}  // namespace pilotage
