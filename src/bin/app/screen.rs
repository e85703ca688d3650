use gloo::utils::window;
use strum::{Display, VariantArray};

#[derive(Clone, Copy, PartialEq, Eq, Display, VariantArray)]
pub enum Screen {
    Start,
    Collection,
    Dates,
    Drift,
    Evaluate,
    Label,
    Events,
    Search,
    Project,
    #[strum(to_string = "How it works")]
    Lesson,
}

impl Screen {
    /// Routes live in the hash, so that the site works on any host and under any path.
    pub fn href(self) -> String {
        format!("#/{}", self.to_string().to_ascii_lowercase().replace(' ', "-"))
    }

    pub fn current() -> Self {
        let hash = window().location().hash().unwrap_or_default();
        Self::VARIANTS
            .iter()
            .copied()
            .find(|screen| hash.split('?').next() == Some(&screen.href()))
            .unwrap_or(Self::Start)
    }

    pub fn open(self) {
        window().location().set_hash(&self.href()).ok();
    }
}
