//! Numbers and lists in words.

use tidemark::extract::LANGUAGES;

/// "12,626".
pub fn grouped(number: impl TryInto<u32>) -> String {
    let number = number.try_into().unwrap_or(u32::MAX);
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// "1 class", "15 classes".
pub fn counted(number: impl TryInto<u32> + Copy, noun: &str) -> String {
    let ending = match number.try_into() {
        Ok(1) => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(number))
}

pub fn one_decimal(value: f64) -> String {
    format!("{value:.1}")
}

pub fn two_decimals(value: f64) -> String {
    format!("{value:.2}")
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

pub fn fine_percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// No prediction is certain, so this stops at 99%.
pub fn short_of_certain(chance: f64) -> String {
    percent(chance.min(0.99))
}

pub fn capitalised(text: impl ToString) -> String {
    let mut text = text.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// The languages whose time expressions are read, with a word before the last.
pub fn language_names(conjunction: &str) -> String {
    let mut names: Vec<String> = LANGUAGES.iter().map(ToString::to_string).collect();
    let last = names.pop().unwrap_or_default();
    format!("{} {conjunction} {last}", names.join(", "))
}
