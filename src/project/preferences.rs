//! Every setting by name, as text. Links, project files, pinned runs and reports all use these names,
//! which are the command line's flags; one that serves a single command has that command before it.

use std::fmt::Display;

use strum::VariantArray;

use super::{DateSource, Dating, Settings};
use crate::classify::{FactorShape, Method};
use crate::drift::FactorForm;
use crate::error::{Error, Result};
use crate::evaluate::Protocol;
use crate::events::{EventSettings, Stories};
use crate::similarity::{Combination, Similarity};
use crate::simulate::Simulation;
use crate::text::{Language, TextOptions, Weighting};
use crate::time::Unit;

pub type NamedValues = Vec<(String, String)>;

#[derive(Clone, Debug, PartialEq)]
pub struct Preferences {
    pub text: TextOptions,
    pub dating: Dating,
    pub settings: Settings,
    pub protocol: Protocol,
    /// Those that are evaluated.
    pub methods: Vec<Method>,
    /// The one that labels.
    pub method: Method,
    pub events: EventSettings,
    pub simulation: Simulation,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            text: TextOptions::default(),
            dating: Dating::default(),
            settings: Settings::default(),
            protocol: Protocol::default(),
            methods: Method::classifiers().collect(),
            method: Method::default(),
            events: EventSettings::default(),
            simulation: Simulation::default(),
        }
    }
}

trait Value {
    fn written(&self) -> String;
    /// `None` if the text is no such value.
    fn read(&mut self, text: &str) -> Option<()>;
}

fn variant<T: VariantArray + Display + Copy>(name: &str) -> Option<T> {
    T::VARIANTS.iter().copied().find(|variant| variant.to_string() == name)
}

macro_rules! values {
    ($read:expr => $($kind:ty),*) => {$(
        impl Value for $kind {
            fn written(&self) -> String {
                self.to_string()
            }

            fn read(&mut self, text: &str) -> Option<()> {
                $read(text).map(|value| *self = value)
            }
        }
    )*};
}
values!(|text: &str| text.parse().ok() => u32, usize, f32, f64);
values!(variant => Combination, DateSource, FactorForm, FactorShape, Method, Protocol, Stories, Weighting);

macro_rules! automatic_values {
    ($($kind:ty: $write:expr, $read:expr;)*) => {$(
        impl Value for Option<$kind> {
            fn written(&self) -> String {
                self.map_or("auto".into(), $write)
            }

            fn read(&mut self, text: &str) -> Option<()> {
                *self = if text == "auto" { None } else { Some($read(text)?) };
                Some(())
            }
        }
    )*};
}
automatic_values! {
    usize: |k| k.to_string(), |text: &str| text.parse().ok();
    Unit: |unit| unit.to_string(), variant;
    Similarity: |similarity| similarity.to_string(), variant;
    Language: |language| language.code().into(), |code| Language::VARIANTS.iter().copied().find(|language| language.code() == code);
    bool: |is_day_first| if is_day_first { "day-first" } else { "month-first" }.into(), |order| ["month-first", "day-first"].iter().position(|known| *known == order).map(|place| place == 1);
}

/// The two switches are named for what turns them off.
impl Value for bool {
    fn written(&self) -> String {
        (!self).to_string()
    }

    fn read(&mut self, text: &str) -> Option<()> {
        text.parse().ok().map(|is_off: bool| *self = !is_off)
    }
}

impl Value for Vec<Method> {
    fn written(&self) -> String {
        self.iter().map(Method::to_string).collect::<Vec<_>>().join(",")
    }

    fn read(&mut self, text: &str) -> Option<()> {
        let named: Vec<Method> = text.split_terminator(',').map(variant).collect::<Option<_>>()?;
        *self = Method::VARIANTS.iter().copied().filter(|method| named.contains(method)).collect();
        Some(())
    }
}

impl Preferences {
    fn fields(&mut self) -> Vec<(&'static str, &mut dyn Value)> {
        let Self { text, dating, settings, protocol, methods, method, events, simulation } = self;
        vec![
            ("simulate-documents", &mut simulation.documents),
            ("simulate-words", &mut simulation.words),
            ("simulate-class-drift", &mut simulation.class_drift),
            ("simulate-term-drift", &mut simulation.term_drift),
            ("simulate-similarity-drift", &mut simulation.similarity_drift),
            ("simulate-seed", &mut simulation.seed),
            ("language", &mut text.language),
            ("keep-stop-words", &mut text.drop_stop_words),
            ("no-stemming", &mut text.stem),
            ("dates-from", &mut dating.source),
            ("text-date-order", &mut dating.day_first),
            ("threshold", &mut dating.event.threshold),
            ("gap", &mut dating.event.gap),
            ("maxdist", &mut dating.event.max_distance),
            ("unit", &mut settings.unit),
            ("weighting", &mut settings.weighting),
            ("alpha", &mut settings.factor.alpha),
            ("factor", &mut settings.factor.form),
            ("factor-shape", &mut settings.shape),
            ("k", &mut settings.k),
            ("protocol", protocol),
            ("folds", &mut settings.folds),
            ("seed", &mut settings.seed),
            ("evaluate-method", methods),
            ("label-method", method),
            ("events-similarity", &mut events.similarity),
            ("events-stories", &mut events.stories),
            ("events-tightness", &mut events.tightness),
            ("events-window", &mut events.window),
            ("events-weighting", &mut events.measure.weighting),
            ("events-term-threshold", &mut events.measure.term_threshold),
            ("events-time-threshold", &mut events.measure.time_threshold),
            ("events-event-threshold", &mut events.measure.event_threshold),
            ("events-term-weight", &mut events.measure.term_weight),
            ("events-time-weight", &mut events.measure.time_weight),
            ("events-combination", &mut events.measure.combination),
            ("events-rho", &mut events.measure.rho),
        ]
    }

    pub fn named(&self) -> NamedValues {
        self.clone().fields().into_iter().map(|(name, value)| (name.into(), value.written())).collect()
    }

    /// Those that are not the defaults.
    pub fn changed(&self) -> NamedValues {
        let defaults = Self::default().named();
        self.named().into_iter().filter(|setting| !defaults.contains(setting)).collect()
    }

    /// Those on which an evaluation's figures depend.
    pub fn of_evaluation(&self, is_simulated: bool) -> NamedValues {
        let matters = |name: &str| match name.split('-').next() {
            Some("simulate") => is_simulated,
            Some("evaluate" | "label" | "events") => false,
            _ => true,
        };
        self.named().into_iter().filter(|(name, _)| matters(name)).collect()
    }

    /// The defaults, changed by these. Other names are passed over, since mail programs add some to links.
    pub fn from_named(named: &[(String, String)]) -> Result<Self> {
        let mut preferences = Self::default();
        for (name, field) in preferences.fields() {
            for (_, value) in named.iter().filter(|(given, _)| given == name) {
                field.read(value).ok_or_else(|| Error::BadSetting {
                    setting: format!("The setting “{name}”"),
                    allowed: format!("a value such as {}", field.written()),
                    value: format!("“{}”", super::documents::excerpt(value, 40)),
                })?;
            }
        }
        Ok(preferences)
    }
}
