//! One chart component, drawn by plotters, with tooltips, legend toggles, click-through and downloads.

mod backend;
mod chart;
mod colour;
mod draw;
mod export;
mod heat;
mod histogram;
mod plot;
mod spec;

pub use chart::Chart;
pub use colour::{CLASS_COLOURS, Colour};
pub use histogram::histogram;
pub use spec::{ChartSpec, Series, Shape};
