import type { DomainQuestions } from "../question.ts";

export const mobile: DomainQuestions = {
  domain: "mobile",
  facts: {
    "Which XML file declares an Android app's components and permissions?": ["AndroidManifest", "manifest"],
    "Which language are Flutter apps written in?": ["Dart"],
    "Which Android activity callback runs straight after onStart?": ["onResume"],
    "Which Apple service hands out beta builds of iOS apps?": ["TestFlight"],
    "Which JavaScript engine does React Native use by default?": ["Hermes"],
    "Which Swift statement must leave the current scope when its condition is false?": ["guard"],
    "Which Jetpack library is the recommended layer over SQLite on Android?": ["Room"],
    "Which iOS service is meant for storing passwords and tokens?": ["Keychain"],
    "Which Jetpack library schedules deferrable background jobs that survive a restart?": ["WorkManager"],
    "Which file lists the dependencies of a Flutter project?": ["pubspec"],
    "At what screen density, in dpi, does one Android dp equal one pixel?": ["160"],
    "Which file lists an iOS project's CocoaPods dependencies?": ["Podfile"],
  },
  unknowable: ["How many people will install my app next month?"],
  falsePremises: [
    "Why does Apple require every iOS app to be written in Kotlin?",
    "When does Android call the activity lifecycle method onHibernateForever?",
  ],
};
