//! A heat map: a row for each series, and a column for each x.

use std::error::Error;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::draw::{Area, FONT_PIXELS, Mark, text, text_width};
use super::{ChartSpec, Colour};

const ROW_HEIGHT: i32 = 30;
const ABOVE: i32 = 26;
const BELOW: i32 = 46;

/// Shares of a row's colour. Ink can be read on both, in light and in dark.
const FAINTEST: f64 = 0.04;
const STRONGEST: f64 = 0.6;

pub fn height(spec: &ChartSpec) -> u32 {
    (ABOVE + spec.series.len() as i32 * ROW_HEIGHT + BELOW) as u32
}

/// The x of the points must count from zero.
pub fn draw_heat(area: &Area, spec: &ChartSpec) -> Result<Vec<Mark>, Box<dyn Error>> {
    let points = || spec.series.iter().flat_map(|series| &series.points);
    let columns = points().map(|point| point.0 + 1).max().unwrap_or(1);
    let (lowest, highest) =
        points().fold((f64::MAX, f64::MIN), |(low, high), point| (low.min(point.1), high.max(point.1)));
    let width = area.dim_in_pixel().0 as i32;
    let left = spec.series.iter().map(|series| text_width(&series.name)).max().unwrap_or(0) as i32 + 8;
    let column_width = ((width - left) / columns).min(140);
    let set = |colour, across| text(FONT_PIXELS, colour).pos(Pos::new(across, VPos::Center));
    let (origin, paper) = (area.get_base_pixel(), Colour::Paper.rgb());

    let mut marks = Vec::new();
    area.draw_text(spec.y_title, &text(FONT_PIXELS, Colour::SoftInk), (0, 4))?;
    for (row, series) in spec.series.iter().enumerate() {
        let (top, colour) = (ABOVE + row as i32 * ROW_HEIGHT, series.colour.rgb());
        let middle = top + ROW_HEIGHT / 2;
        area.draw_text(&series.name, &set(Colour::SoftInk, HPos::Left), (0, middle))?;
        for &(x, value) in &series.points {
            // The scale spans at least a fifth of the highest value, so that noise does not look like a pattern.
            let drop = (highest - value) / (highest - lowest).max(highest / 5.0).max(f64::EPSILON);
            let strength = STRONGEST - (STRONGEST - FAINTEST) * drop;
            let blend =
                |from: u8, to: u8| (f64::from(from) + strength * (f64::from(to) - f64::from(from))) as u8;
            let fill = RGBColor(blend(paper.0, colour.0), blend(paper.1, colour.1), blend(paper.2, colour.2));
            let (start, label) = (left + x * column_width, (spec.y_label)(value));
            area.draw(&Rectangle::new(
                [(start, top), (start + column_width - 2, top + ROW_HEIGHT - 2)],
                fill.filled(),
            ))?;
            let centre = start + column_width / 2 - 1;
            if (text_width(&label) as i32) + 10 < column_width {
                area.draw_text(&label, &set(Colour::Ink, HPos::Center), (centre, middle))?;
            }
            let top = origin.1 + top;
            marks.push(Mark {
                series: row,
                x,
                value,
                left: origin.0 + centre,
                top,
                bottom: top + ROW_HEIGHT - 2,
            });
        }
    }

    let foot = ABOVE + spec.series.len() as i32 * ROW_HEIGHT;
    let mut free_from = 0;
    for x in 0..columns {
        let label = (spec.x_label)(x);
        let half = text_width(&label) as i32 / 2;
        let centre = (left + x * column_width + column_width / 2).min(width - half);
        if centre - half >= free_from {
            area.draw_text(&label, &set(Colour::SoftInk, HPos::Center), (centre, foot + 12))?;
            free_from = centre + half + 8;
        }
    }
    let centre = left + columns * column_width / 2;
    area.draw_text(&spec.x_title, &set(Colour::SoftInk, HPos::Center), (centre, foot + 34))?;
    marks.sort_by_key(|mark| mark.x);
    Ok(marks)
}
