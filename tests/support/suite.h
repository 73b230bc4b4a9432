#pragma once

#include <QtTest>
#include <filesystem>
#include <functional>
#include <map>

namespace pilotage {

/// A sanitizer multiplies time and memory, so neither is judged under one.
#ifdef PILOTAGE_SANITIZED
constexpr bool kSanitized = true;
#else
constexpr bool kSanitized = false;
#endif

/// The test classes of this program, by the name of their file.
inline std::map<std::string, std::function<QObject*()>>& suites() {
  static std::map<std::string, std::function<QObject*()>> all;
  return all;
}

template <class Suite>
bool addSuite(const char* file) {
  return suites().emplace(std::filesystem::path(file).stem(), [] { return new Suite; }).second;
}

/// The message of the exception that `action` throws; empty if it throws none.
inline QString errorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    return QString::fromUtf8(error.what());
  }
  return {};
}

}  // namespace pilotage

#define PILOTAGE_SUITE(Suite) const bool k##Suite##Added = pilotage::addSuite<Suite>(__FILE__);

#define VERIFY_NEAR(actual, expected, tolerance)                                                             \
  do {                                                                                                       \
    const double measured = (actual);                                                                        \
    QVERIFY2(std::abs(measured - (expected)) <= (tolerance),                                                 \
             qPrintable(QString("%1, not %2").arg(measured, 0, 'g', 10).arg(double(expected), 0, 'g', 10))); \
  } while (false)

#define VERIFY_CONTAINS(text, part)                                       \
  do {                                                                    \
    const QString& whole = (text);                                        \
    QVERIFY2(whole.contains(part), qPrintable("the text was: " + whole)); \
  } while (false)
