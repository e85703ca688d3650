use gloo::utils::{document, document_element, window};
use plotters::style::RGBColor;

/// As many as people with any colour vision can tell apart.
pub const CLASS_COLOURS: usize = 9;

/// A colour of style/tokens.css, which has a light and a dark value for each.
#[derive(Clone, Copy, PartialEq)]
pub enum Colour {
    Class(usize),
    Accent,
    Contrast,
    Muted,
    Faint,
    Ink,
    SoftInk,
    Rule,
    Paper,
}

impl Colour {
    fn token(self) -> String {
        match self {
            Self::Class(rank) => return format!("--class-{}", rank + 1),
            Self::Accent => "--accent",
            Self::Contrast => "--contrast",
            Self::Muted => "--muted",
            Self::Faint => "--faint",
            Self::Ink => "--ink",
            Self::SoftInk => "--soft-ink",
            Self::Rule => "--rule",
            Self::Paper => "--paper",
        }
        .into()
    }

    pub fn css(self) -> String {
        format!("var({})", self.token())
    }

    /// Its value under the current colour scheme.
    pub(super) fn rgb(self) -> RGBColor {
        // A report is for paper, and is light whatever the page is.
        let themed = document().get_element_by_id("report").unwrap_or_else(document_element);
        let style = window().get_computed_style(&themed).ok().flatten();
        let value = style.and_then(|style| style.get_property_value(&self.token()).ok()).unwrap_or_default();
        let [_, red, green, blue] =
            u32::from_str_radix(value.trim().trim_start_matches('#'), 16).unwrap_or(0x808080).to_be_bytes();
        RGBColor(red, green, blue)
    }
}
